#include "documents/json.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

namespace apsis::documents {
namespace {

/// The JSON for each form of type, or nothing for an absent value.
struct JsonWriter {
  std::string operator()(form::Plain<bool> /*form*/) const {
    return get<bool>() ? "true" : "false";
  }

  template <typename Number>
    requires std::is_arithmetic_v<Number>
  std::string operator()(form::Plain<Number> /*form*/) const {
    // Adding zero turns -0 into 0.
    return std::isfinite(get<Number>()) ? fmt::format("{}", get<Number>() + 0) : "null";
  }

  std::string operator()(form::Plain<std::string> /*form*/) const {
    return json_string(get<std::string>());
  }

  std::string operator()(form::Plain<DQuat> /*form*/) const {
    const auto& rotation = get<DQuat>();
    const std::array parts{rotation.x, rotation.y, rotation.z, rotation.w};
    return array_of(type_of<double>(), parts.data(), parts.size());
  }

  std::string operator()(form::Plain<Color> /*form*/) const {
    const glm::ivec3 bytes(get<Color>().srgb * 255.0F + 0.5F);
    return fmt::format("\"#{:02x}{:02x}{:02x}\"", bytes.x, bytes.y, bytes.z);
  }

  std::string operator()(form::Plain<Entity> /*form*/) const {
    return get<Entity>() ? json_string(id_of(get<Entity>())) : "";
  }

  std::string operator()(const form::Tuple& tuple) const {
    return array_of(*tuple.element, value, tuple.count);
  }

  std::string operator()(const form::List& list) const {
    return array_of(*list.element, list.elements(value), list.count(value));
  }

  std::string operator()(const form::Optional& optional) const {
    const void* element = optional.find(value);
    return element != nullptr ? std::visit(JsonWriter{element, id_of}, optional.element->form) : "";
  }

  std::string operator()(const form::Record& record) const {
    JsonObject object(id_of);
    object.add_fields(record.fields, value);
    return object.text();
  }

  std::string operator()(const form::Choice& choice) const {
    const auto [index, record] = choice.selection(value);
    const Type& option = *choice.options[index];
    if (!std::holds_alternative<form::Record>(option.form)) {
      return to_json(option, record, id_of);
    }
    if (option.fields().empty()) {
      return json_string(option.name);
    }
    JsonObject object(id_of);
    object.add("kind", option.name);
    object.add_fields(option.fields(), record);
    return object.text();
  }

  template <typename T>
  const T& get() const {
    return form::Plain<T>::of(value);
  }

  std::string array_of(const Type& element, const void* first, size_t count) const {
    std::string text = "[";
    for (size_t index = 0; index < count; ++index) {
      const std::string item =
          std::visit(JsonWriter{element.at(first, index), id_of}, element.form);
      text += index > 0 ? ", " : "";
      text += item.empty() ? "null" : item;
    }
    return text + "]";
  }

  const void* value;
  const JsonObject::IdOf& id_of;
};

}  // namespace

std::string json_string(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string to_json(const Type& type, const void* value, const JsonObject::IdOf& id_of) {
  return std::visit(JsonWriter{value, id_of}, type.form);
}

void JsonObject::add(std::string_view key, const Type& type, const void* value) {
  if (const std::string text = to_json(type, value, id_of_); !text.empty()) {
    fmt::format_to(std::back_inserter(members_), "{}\"{}\": {}", members_.empty() ? "" : ", ", key,
                   text);
  }
}

void JsonObject::add_fields(const std::vector<Field>& fields, const void* record) {
  for (const Field& field : fields) {
    if (!field.rules.initial) {
      add(field.name, *field.type, field.in(record));
    }
  }
}

}  // namespace apsis::documents
