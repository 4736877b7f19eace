#include "base/hash.h"

#include <xxhash.h>

#include "base/assert.h"

namespace apsis {

Hasher::Hasher() : state_(XXH3_createState(), [](XXH3_state_t* state) { XXH3_freeState(state); }) {
  APSIS_ASSERT(state_ != nullptr);
  XXH3_64bits_reset(state_.get());
}

void Hasher::add_bytes(std::span<const std::byte> bytes) {
  XXH3_64bits_update(state_.get(), bytes.data(), bytes.size());
}

uint64_t Hasher::value() const {
  return XXH3_64bits_digest(state_.get());
}

}  // namespace apsis
