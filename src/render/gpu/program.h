#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "base/result.h"
#include "render/gpu/resource.h"

namespace apsis::render {

/// A macro that a program's shaders see.
struct Define {
  std::string_view name;
  int value;
};

/// A pair of shaders, named by their files in render/shaders. They may `#include` others there.
class Program {
 public:
  Program(std::string_view vertex_file, std::string_view fragment_file,
          std::initializer_list<Define> defines = {});

  /// Fails with the driver's messages if it did not compile.
  Result<> check() const;

  void use() const { glUseProgram(program_.name()); }

 private:
  void attach(GLenum stage, std::string_view file, const std::string& preamble);

  Resource program_ = Resource::program();
  std::string errors_;
};

}  // namespace apsis::render
