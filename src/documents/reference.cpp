#include "documents/reference.h"

#include <fmt/format.h>

#include <algorithm>

#include "documents/json.h"

namespace apsis::documents {
namespace {

class Reference {
 public:
  explicit Reference(std::span<const Type* const> records)
      : sections_(records.begin(), records.end()) {}

  std::string write() {
    std::string text;
    // Writing a section may add more.
    for (size_t written = 0; written < sections_.size();) {
      text += section(*sections_[written++]);
    }
    return text;
  }

 private:
  std::string section(const Type& type) {
    std::string text = fmt::format(
        "\n## `{}`\n\n{}\n\n| Field | Type | Default | Range | Meaning |\n|---|---|---|---|---|\n",
        type.name, type.doc);
    const auto& record = std::get<form::Record>(type.form);
    for (const Field& field : record.fields) {
      text += fmt::format("| `{}` | {} | {} | {} | {}{} |\n", field.name, type_text(*field.type),
                          default_text(field, record), range_text(field.rules), field.doc,
                          option_docs(*field.type));
    }
    return text;
  }

  std::string type_text(const Type& type) {
    if (const auto* tuple = std::get_if<form::Tuple>(&type.form)) {
      return fmt::format("{} {}s", tuple->count, type_text(*tuple->element));
    }
    if (const auto* list = std::get_if<form::List>(&type.form)) {
      return "array of " + type_text(*list->element);
    }
    if (const auto* optional = std::get_if<form::Optional>(&type.form)) {
      return type_text(*optional->element);
    }
    if (const auto* choice = std::get_if<form::Choice>(&type.form)) {
      std::vector<std::string> options;
      options.reserve(choice->options.size());
      for (const auto& option : choice->options) {
        options.push_back(type_text(*option));
      }
      return fmt::format("{}", fmt::join(options, ", "));
    }
    return std::holds_alternative<form::Record>(type.form) ? link_to(type) : type.name;
  }

  std::string link_to(const Type& record) {
    if (record.fields().empty()) {
      return fmt::format("`\"{}\"`", record.name);
    }
    if (std::ranges::count(sections_, record.name, &Type::name) == 0) {
      sections_.push_back(&record);
    }
    return fmt::format("[`{0}`](#{0})", record.name);
  }

  /// Explains the options that have no section of their own.
  static std::string option_docs(const Type& type) {
    if (const auto* optional = std::get_if<form::Optional>(&type.form)) {
      return option_docs(*optional->element);
    }
    std::string text;
    if (const auto* choice = std::get_if<form::Choice>(&type.form)) {
      for (const auto& option : choice->options) {
        if (!option->doc.empty() && option->fields().empty()) {
          text += fmt::format(" `{}`: {}", option->name, option->doc);
        }
      }
    }
    return text;
  }

  static std::string default_text(const Field& field, const form::Record& record) {
    if (field.rules.required) {
      return "required";
    }
    if (std::holds_alternative<form::Record>(field.type->form)) {
      return "";
    }
    const std::string json = to_json(*field.type, field.in(record.defaults.get()));
    return json.empty() ? "none" : fmt::format("`{}`", json);
  }

  static std::string range_text(const Rules& rules) {
    const std::string unit = rules.unit.empty() ? "" : " " + rules.unit;
    if (std::isfinite(rules.least) && std::isfinite(rules.most)) {
      return fmt::format("{:g} to {:g}{}", rules.least, rules.most, unit);
    }
    if (std::isfinite(rules.least)) {
      return fmt::format("at least {:g}{}", rules.least, unit);
    }
    return std::isfinite(rules.most) ? fmt::format("at most {:g}{}", rules.most, unit) : rules.unit;
  }

  std::vector<const Type*> sections_;
};

}  // namespace

std::string reference_markdown(std::span<const Type* const> records) {
  return Reference(records).write();
}

}  // namespace apsis::documents
