#include <array>
#include <bit>

#include "lang/check/program.h"

namespace apsis::lang {
namespace {

constexpr std::array<std::string_view, static_cast<size_t>(Form::unreachable) + 1> form_names{
    "error",   "integer", "real",       "text",  "local",  "constant",   "make",
    "closure", "field",   "payload",    "item",  "apart",  "is_variant", "operation",
    "convert", "call",    "call_value", "block", "define", "lend",       "assign",
    "branch",  "loop",    "labelled",   "leave", "give",   "unreachable"};

constexpr std::array<std::string_view, static_cast<size_t>(Operation::invert) + 1> operation_names{
    "+",  "-",  "*",  "/",  "%", "&+", "&-", "&*", "&", "|", "^",
    "<<", ">>", "==", "!=", "<", "<=", ">",  ">=", "-", "~"};

std::string detail_of(const Program& program, const Body& body, const Expression& expression) {
  switch (expression.form) {
    case Form::integer:
      return fmt::format(" {}", static_cast<int64_t>(expression.number));
    case Form::real:
      return fmt::format(" {}", std::bit_cast<double>(expression.number));
    case Form::text:
      return fmt::format(" {:?}", program.texts[expression.id]);
    case Form::local:
    case Form::define:
    case Form::lend:
    case Form::apart:
      return fmt::format(" {}#{}", body.locals[{expression.id}].name, expression.id);
    case Form::constant:
    case Form::closure:
    case Form::call:
      return " " + program[{expression.id}].name;
    case Form::operation:
      return fmt::format(" {}", operation_names[expression.id]);
    case Form::payload:
      return fmt::format(" {}.{}", expression.id, expression.number);
    case Form::make:
    case Form::field:
    case Form::is_variant:
    case Form::labelled:
    case Form::leave:
      return fmt::format(" {}", expression.id);
    default:
      return {};
  }
}

void write(const Program& program, const Body& body, ExpressionId id, size_t depth,
           std::string& text) {
  const Expression& expression = body.expressions[id];
  text += fmt::format("{:{}}{}{}: {}\n", "", 2 * depth,
                      form_names[static_cast<size_t>(expression.form)],
                      detail_of(program, body, expression), name_of(program, expression.type));
  for (const ExpressionId operand : expression.operands) {
    write(program, body, operand, depth + 1, text);
  }
}

}  // namespace

std::string dump(const Program& program, const Workspace& workspace) {
  std::string text;
  for (const Function& function : program.functions) {
    if (function.body.root && !workspace.modules[function.module].is_standard) {
      text += fmt::format("{} -> {}\n", function.name, name_of(program, function.result));
      write(program, function.body, function.body.root, 1, text);
    }
  }
  return text;
}

}  // namespace apsis::lang
