#pragma once

#include <string>
#include <string_view>

#include "documents/errors.h"
#include "world/world.h"

namespace apsis::world {

inline constexpr size_t most_entities = 1'000'000;

/// Makes the world that a scene's TOML describes. `file` is the name that errors give.
Checked<World> load_scene(std::string_view text, const std::string& file);

}  // namespace apsis::world
