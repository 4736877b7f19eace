#pragma once

#include <string>
#include <vector>

#include "base/description_builder.h"

namespace apsis::world {

struct Labels {
  std::string id;
  std::string name;
  std::vector<std::string> tags;
};

inline Type describe(Of<Labels> /*type*/) {
  return Record<Labels>("labels", "What an entity is called.")
      .field("id", &Labels::id, "What other entities refer to it by; unique in the scene.",
             {.required = true})
      .field("name", &Labels::name, "A label for people, which need not be unique.")
      .field("tags", &Labels::tags, "Labels that group entities.");
}

}  // namespace apsis::world
