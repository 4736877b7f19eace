#pragma once

#include <span>
#include <string_view>

#include "physics/body.h"

// Checks of the numbers that shapes are made from. `name` is the subject of the message.

namespace apsis::physics {

Result<> check_extent(std::string_view name, float value, float least = smallest_extent);
Result<> check_points(std::string_view name, std::span<const Vec3> points);
Result<> check_material(const Material& material);

/// `indices` must pick one of `palette` for each of `count` things called `name`, or both be empty.
Result<> check_palette(std::string_view name, size_t count, std::span<const Material> palette,
                       std::span<const uint8_t> indices);

}  // namespace apsis::physics
