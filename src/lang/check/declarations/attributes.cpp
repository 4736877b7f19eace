#include <algorithm>

#include "lang/check/declarations/declarations.h"
#include "lang/syntax/literals.h"

namespace apsis::lang {

Attributes::Attributes(Context& context, Syntax declaration) : context_(context) {
  for (const Syntax attribute : declaration[0]) {
    if (attribute.is(NodeKind::attribute)) {
      left_.push_back(attribute);
    }
  }
}

Syntax Attributes::take(std::string_view name) {
  if (left_.empty()) {
    return {};
  }
  known_.push_back(name);
  const auto found = std::ranges::find(left_, name, &Syntax::token_text);
  if (found == left_.end()) {
    return {};
  }
  const Syntax attribute = *found;
  left_.erase(found);
  return attribute;
}

bool Attributes::take_flag(std::string_view name) {
  const Syntax attribute = take(name);
  if (attribute && attribute.size() > 0) {
    context_.diagnostics.error(attribute.span(), "`@{}` takes no arguments", name);
  }
  return static_cast<bool>(attribute);
}

std::string Attributes::take_text(std::string_view name) {
  const Syntax attribute = take(name);
  if (!attribute || attribute.has(NodeFlag::damaged)) {
    return {};
  }
  if (attribute.size() != 1 || !attribute[0][0].is(NodeKind::string)) {
    context_.diagnostics.error(attribute.span(), "`@{}` takes one string", name);
    return {};
  }
  return plain_text(context_, attribute[0][0]);
}

void Attributes::refuse_the_rest() {
  for (const Syntax attribute : left_) {
    const std::string_view name = attribute.token_text();
    if (std::ranges::count(known_, name) > 0) {
      context_.diagnostics.error(attribute.span(), "`@{}` is given twice", name);
    } else {
      context_.suggest(
          context_.diagnostics.error(attribute.span(), "there is no attribute `@{}` here", name),
          name, known_);
    }
  }
}

std::string plain_text(Context& context, Syntax string) {
  std::string text;
  if (!string.is(NodeKind::string)) {
    return text;
  }
  for (const Syntax part : string) {
    if (part.is(NodeKind::string_text)) {
      text += text_value(part);
    } else if (part.is(NodeKind::string_insert)) {
      context.diagnostics.error(part.span(), "this string cannot have values inserted")
          .help("write `\\{` for a brace");
    }
  }
  return text;
}

}  // namespace apsis::lang
