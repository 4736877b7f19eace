#include "physics/shapes/checks.h"

namespace apsis::physics {

Result<> check_extent(std::string_view name, float value, float least) {
  if (value >= least && value <= largest_extent) {
    return {};
  }
  return failure("{} must be from {} to {} m, not {}", name, least, largest_extent, value);
}

Result<> check_points(std::string_view name, std::span<const Vec3> points) {
  for (const Vec3& point : points) {
    if (!all(lessThanEqual(abs(point), Vec3(largest_extent)))) {
      return failure("{} must be within {} m of its origin, not at [{}, {}, {}]", name,
                     largest_extent, point.x, point.y, point.z);
    }
  }
  return {};
}

Result<> check_material(const Material& material) {
  if (!std::isfinite(material.friction) || material.friction < 0) {
    return failure("friction must be 0 or more, not {}", material.friction);
  }
  if (std::isnan(material.restitution) || material.restitution < 0 || material.restitution > 1) {
    return failure("restitution must be from 0 to 1, not {}", material.restitution);
  }
  if (!std::isfinite(material.rolling_resistance) || material.rolling_resistance < 0) {
    return failure("rolling resistance must be 0 or more, not {}", material.rolling_resistance);
  }
  return {};
}

Result<> check_palette(std::string_view name, size_t count, std::span<const Material> palette,
                       std::span<const uint8_t> indices) {
  if (palette.empty() && indices.empty()) {
    return {};
  }
  if (palette.size() > most_mesh_materials) {
    return failure("a shape may have at most {} materials, not {}", most_mesh_materials,
                   palette.size());
  }
  if (indices.size() != count) {
    return failure("each {} needs the index of a material: {} in all, not {}", name, count,
                   indices.size());
  }
  for (size_t index = 0; index < count; ++index) {
    if (indices[index] >= palette.size()) {
      return failure("{} {} uses material {}, but there are only {}, counted from 0", name, index,
                     indices[index], palette.size());
    }
  }
  for (size_t index = 0; index < palette.size(); ++index) {
    if (const auto checked = check_material(palette[index]); !checked) {
      return failure("material {}: {}", index, checked.error().message);
    }
  }
  return {};
}

}  // namespace apsis::physics
