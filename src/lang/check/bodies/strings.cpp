// Strings, with the values inserted in them.

#include "lang/check/bodies/calls.h"
#include "lang/source/characters.h"
#include "lang/syntax/literals.h"

namespace apsis::lang {
namespace {

constexpr uint64_t widest_format = 1000;

/// Reads `[[fill]<^>][+][0][width][.precision][x|X|b|e]` as the fields of a `Format`.
class FormatReader {
 public:
  explicit FormatReader(std::string_view text) : rest_(text) {
    constexpr std::string_view alignments = "<^>";
    if (const Character fill = rest_.empty() ? Character{} : first_character(rest_);
        rest_.size() > fill.size && alignments.find(rest_[fill.size]) != std::string_view::npos) {
      fields["fill"] = fill.code;
      rest_.remove_prefix(fill.size);
    }
    take_one_of("align", alignments);
    take_one_of("plus", "+");
    take_one_of("zero", "0");
    take_number("width");
    if (rest_.size() > 1 && rest_[0] == '.') {
      rest_.remove_prefix(1);
      is_valid_ = take_number("precision") && is_valid_;
    }
    take_one_of("style", "xXbe");
  }

  bool is_valid() const { return is_valid_ && rest_.empty(); }

  std::map<std::string_view, uint64_t> fields;

 private:
  void take_one_of(std::string_view field, std::string_view letters) {
    if (!rest_.empty() && letters.find(rest_[0]) != std::string_view::npos) {
      fields[field] = static_cast<unsigned char>(rest_[0]);
      rest_.remove_prefix(1);
    }
  }

  bool take_number(std::string_view field) {
    for (; is_valid_ && !rest_.empty() && rest_[0] >= '0' && rest_[0] <= '9';
         rest_.remove_prefix(1)) {
      uint64_t& value = fields[field];
      value = 10 * value + static_cast<uint64_t>(rest_[0] - '0');
      is_valid_ = value <= widest_format;
    }
    return fields.contains(field);
  }

  std::string_view rest_;
  bool is_valid_ = true;
};

ExpressionId check_format(Frame& frame, Syntax insert, TypeId id) {
  const Span span = insert.token_span();
  const FormatReader reader(insert.token_text());
  if (!reader.is_valid()) {
    frame.error(span, "`{}` is not a format", insert.token_text())
        .help(fmt::format("a format is like `.2`, `>8`, `+08.3` or `x`, with numbers up to {}",
                          widest_format));
    return frame.failed(span);
  }
  const Type& type = frame.context[id];
  const auto style = reader.fields.find("style");
  const bool has_style = style != reader.fields.end();
  if (type.is_integer() &&
      (reader.fields.contains("precision") || (has_style && style->second == 'e'))) {
    frame.error(span, "this format is for a `float`, not `{}`", frame.context.name(id))
        .help("convert it with `float(...)`");
  } else if ((type.is_real() || id == string_type) && has_style && style->second != 'e') {
    frame.error(span, "this format is for an integer, not `{}`", frame.context.name(id));
  }
  const TypeId format = frame.context.record_of({frame.context.core("Format")}, {});
  std::vector<Argument> arguments;
  for (const Field& field : frame.context.record(format)->variants[0].fields) {
    if (const auto found = reader.fields.find(field.name); found != reader.fields.end()) {
      const uint64_t value = field.type == bool_type ? 1 : found->second;
      arguments.push_back(
          {.value = frame.integer(value, span, field.type), .label = field.name, .span = span});
    }
  }
  return construct(frame, format, 0, std::move(arguments), format, span);
}

ExpressionId check_insert(Frame& frame, Syntax insert, ExpressionId value, LocalId out) {
  const TypeId type = frame.type_of(value);
  if (type == never_type) {
    return value;
  }
  const ExpressionId target = frame.read(out, insert.span());
  if (insert.token().kind != TokenKind::insert_format) {
    return frame.call_core("interpolate", {type}, {target, value}, insert.span());
  }
  return frame.call_core("interpolate_as", {type},
                         {target, value, check_format(frame, insert, type)}, insert.span());
}

}  // namespace

ExpressionId check_string(Frame& frame, Syntax syntax) {
  const Span span = syntax.span();
  uint32_t next = 0;
  const auto take_text = [&] {
    std::string text;
    for (; next < syntax.size() && syntax[next].is(NodeKind::string_text); ++next) {
      text += text_value(syntax[next]);
    }
    return text;
  };
  const std::string start = take_text();
  if (next == syntax.size()) {
    return frame.text(start, span);
  }
  Expressions statements;
  LocalId out;
  while (next < syntax.size()) {
    const Syntax part = syntax[next++];
    const ExpressionId value = infer(frame, part.is(NodeKind::string_insert) ? part[0] : part);
    // So that `log = "{log}more"` adds to the string and does not copy it.
    if (!out && start.empty() && frame.type_of(value) == string_type &&
        part.token().kind != TokenKind::insert_format) {
      out = frame.hold(value, statements, true);
    } else {
      out = out ? out : frame.hold(frame.text(start, span), statements, true);
      statements.push_back(check_insert(frame, part, value, out));
    }
    if (std::string text = take_text(); !text.empty()) {
      const ExpressionId append =
          call_method(frame, frame.read(out, span), "append",
                      {argument_of(frame, frame.text(std::move(text), span))}, span);
      statements.push_back(append ? append : frame.failed(span));
    }
  }
  return frame.then(std::move(statements), frame.read(out, span));
}

}  // namespace apsis::lang
