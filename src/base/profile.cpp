#include "base/profile.h"

#include <algorithm>

namespace apsis {

void Profile::add(std::string_view name, double seconds) {
  auto entry = std::ranges::find(entries_, name, &Entry::name);
  if (entry == entries_.end()) {
    entry = entries_.insert(entry, {.name = name});
  }
  entry->seconds += seconds;
  ++entry->calls;
}

}  // namespace apsis
