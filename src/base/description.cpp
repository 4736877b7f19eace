#include "base/description.h"

#include "base/description_builder.h"
#include "base/hash.h"

namespace apsis {
namespace {

template <typename T>
Type plain(const char* name) {
  return {name, "", sizeof(T), form::Plain<T>{}};
}

struct ValueHasher {
  template <typename T>
  void operator()(form::Plain<T> plain) const {
    hasher.add(plain.of(value));
  }

  void operator()(form::Plain<std::string> /*text*/) const {
    hasher.add_array(form::Plain<std::string>::of(value));
  }

  void operator()(const form::Tuple& tuple) const { add_each(*tuple.element, value, tuple.count); }

  void operator()(const form::List& list) const {
    add_counted(*list.element, list.elements(value), list.count(value));
  }

  void operator()(const form::Optional& optional) const {
    const void* element = optional.find(value);
    add_counted(*optional.element, element, element != nullptr ? 1 : 0);
  }

  void operator()(const form::Record& record) const {
    for (const Field& field : record.fields) {
      hash_value(*field.type, field.in(value), hasher);
    }
  }

  void operator()(const form::Choice& choice) const {
    const auto [index, record] = choice.selection(value);
    hasher.add(static_cast<uint64_t>(index));
    hash_value(*choice.options[index], record, hasher);
  }

  void add_counted(const Type& element, const void* first, uint64_t count) const {
    hasher.add(count);
    add_each(element, first, count);
  }

  void add_each(const Type& element, const void* first, size_t count) const {
    for (size_t index = 0; index < count; ++index) {
      hash_value(element, element.at(first, index), hasher);
    }
  }

  const void* value;
  Hasher& hasher;
};

}  // namespace

void hash_value(const Type& type, const void* value, Hasher& hasher) {
  std::visit(ValueHasher{value, hasher}, type.form);
}

Type describe(Of<bool> /*type*/) {
  return plain<bool>("boolean");
}

Type describe(Of<int32_t> /*type*/) {
  return plain<int32_t>("whole number");
}

Type describe(Of<float> /*type*/) {
  return plain<float>("number");
}

Type describe(Of<double> /*type*/) {
  return plain<double>("number");
}

Type describe(Of<std::string> /*type*/) {
  return plain<std::string>("string");
}

Type describe(Of<DQuat> /*type*/) {
  return plain<DQuat>("rotation");
}

Type describe(Of<Color> /*type*/) {
  return plain<Color>("colour");
}

Type describe(Of<Entity> /*type*/) {
  return plain<Entity>("entity id");
}

}  // namespace apsis
