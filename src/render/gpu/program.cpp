#include "render/gpu/program.h"

#include <array>
#include <map>

#include "base/assert.h"

namespace apsis::render {
namespace {

/// The text of a shader file, with its includes pasted in.
std::string source_of(std::string_view file) {
  static const std::map<std::string_view, std::string_view> files{
#include "shader_files.inc"
  };
  APSIS_ASSERT(files.contains(file));
  std::string source(files.at(file));

  constexpr std::string_view directive = "#include \"";
  for (size_t start = 0; (start = source.find(directive, start)) != std::string::npos;) {
    const size_t name = start + directive.size();
    const size_t end = source.find('"', name);
    source.replace(start, end + 1 - start, source_of(source.substr(name, end - name)));
  }
  return source;
}

using Log = std::array<char, 2048>;

}  // namespace

Program::Program(std::string_view vertex_file, std::string_view fragment_file,
                 std::initializer_list<Define> defines) {
  std::string preamble = "#version 450 core\n";
  for (const auto& [name, value] : defines) {
    preamble += fmt::format("#define {} {}\n", name, value);
  }
  attach(GL_VERTEX_SHADER, vertex_file, preamble);
  attach(GL_FRAGMENT_SHADER, fragment_file, preamble);
  glLinkProgram(program_.name());

  GLint linked = GL_FALSE;
  glGetProgramiv(program_.name(), GL_LINK_STATUS, &linked);
  if (linked == GL_FALSE && errors_.empty()) {
    Log log{};
    glGetProgramInfoLog(program_.name(), sizeof log, nullptr, log.data());
    errors_ = fmt::format("{} with {}: {}", vertex_file, fragment_file, log.data());
  }
}

Result<> Program::check() const {
  if (!errors_.empty()) {
    return failure("the graphics driver refused the shader {}", errors_);
  }
  return {};
}

void Program::attach(GLenum stage, std::string_view file, const std::string& preamble) {
  const std::string source = preamble + source_of(file);
  const char* text = source.c_str();
  const Resource shader = Resource::shader(stage);
  glShaderSource(shader.name(), 1, &text, nullptr);
  glCompileShader(shader.name());
  glAttachShader(program_.name(), shader.name());

  GLint compiled = GL_FALSE;
  glGetShaderiv(shader.name(), GL_COMPILE_STATUS, &compiled);
  if (compiled == GL_FALSE) {
    Log log{};
    glGetShaderInfoLog(shader.name(), sizeof log, nullptr, log.data());
    errors_ += fmt::format("{}: {}", file, log.data());
  }
}

}  // namespace apsis::render
