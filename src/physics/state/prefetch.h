#pragma once

#include <cstddef>

namespace apsis::physics {

/// Starts to bring a record into the processor's cache.
template <typename Record>
void prefetch(const Record& record) {
  for (size_t offset = 0; offset < sizeof(Record); offset += 64) {
    __builtin_prefetch(reinterpret_cast<const char*>(&record) + offset);
  }
}

}  // namespace apsis::physics
