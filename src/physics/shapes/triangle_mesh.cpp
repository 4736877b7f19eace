#include "physics/shapes/triangle_mesh.h"

#include <algorithm>
#include <bit>

#include "base/hash.h"
#include "base/random.h"
#include "physics/shapes/mass.h"
#include "physics/state/prefetch.h"

namespace apsis::physics {
namespace {

struct Entry {
  Vec3 center;
  uint32_t index;
};

float greatest(const Vec3& values) {
  return std::max({values.x, values.y, values.z});
}

/// Whether it is wider than the rounding of its corners.
bool has_area(const Triangle& triangle) {
  const Bounds bounds = triangle.bounds();
  const double rounding = 1e-7 * greatest(max(-bounds.low, bounds.high));
  const double least = rounding * greatest(bounds.size());
  return length_squared(triangle.area_normal()) > least * least;
}

/// Orders `entries` so that each run of a leaf's size is compact, as are runs of 2, 4, 8... leaves.
void sort_into_leaves(std::span<Entry> entries) {
  if (entries.size() <= TriangleMesh::leaf_size) {
    std::ranges::sort(entries, {}, &Entry::index);
    return;
  }
  Bounds centers;
  for (const Entry& entry : entries) {
    centers = centers.merged({entry.center, entry.center});
  }
  const int axis = greatest_axis(centers.size());
  const size_t count = (entries.size() + TriangleMesh::leaf_size) / 2 / TriangleMesh::leaf_size *
                       TriangleMesh::leaf_size;
  std::ranges::nth_element(entries, entries.begin() + static_cast<ptrdiff_t>(count),
                           [axis](const Entry& a, const Entry& b) {
                             const float first = a.center[axis];
                             const float second = b.center[axis];
                             return first < second || (first == second && a.index < b.index);
                           });
  sort_into_leaves(entries.first(count));
  sort_into_leaves(entries.subspan(count));
}

uint64_t scrambled(const Vec3& point) {
  // Adding zero makes the two zeros one.
  const auto bits = [&](int axis) { return uint64_t{std::bit_cast<uint32_t>(point[axis] + 0.0F)}; };
  return Random(Random(bits(0) << 32U | bits(1)).bits() ^ bits(2)).bits();
}

}  // namespace

TriangleMesh::TriangleMesh(const MeshDefinition& definition)
    : materials_(definition.materials.begin(), definition.materials.end()),
      material_indices_(definition.triangle_materials.begin(),
                        definition.triangle_materials.end()) {
  const std::span<const Vec3> given = definition.vertices;
  std::vector<Entry> entries;
  entries.reserve(definition.triangles.size());
  for (uint32_t index = 0; index < definition.triangles.size(); ++index) {
    const auto [a, b, c] = definition.triangles[index];
    if (const Triangle triangle{{given[a], given[b], given[c]}}; has_area(triangle)) {
      entries.push_back({triangle.bounds().center(), index});
    }
  }
  sort_into_leaves(entries);

  leaf_count_ = static_cast<uint32_t>((entries.size() + leaf_size - 1) / leaf_size);
  leaves_.resize(leaf_count_);
  for (uint32_t place = 0; place < entries.size(); ++place) {
    const uint32_t index = entries[place].index;
    const auto [a, b, c] = definition.triangles[index];
    leaves_[place / leaf_size].set(place % leaf_size, index, {{given[a], given[b], given[c]}});
  }
  finish();
}

TriangleMesh::TriangleMesh(const HeightFieldDefinition& definition)
    : heights_(definition.heights.begin(), definition.heights.end()),
      columns_(definition.columns),
      rows_(static_cast<uint32_t>(heights_.size() / columns_)),
      spacing_(definition.spacing),
      materials_(definition.materials.begin(), definition.materials.end()),
      material_indices_(definition.cell_materials.begin(), definition.cell_materials.end()),
      leaf_count_((columns_ / 2) * (rows_ / 2)) {
  finish();
}

TriangleMesh TriangleMesh::stretched(const DMat3& matrix) const {
  TriangleMesh other = *this;
  for (Leaf& leaf : other.leaves_) {
    for (uint32_t lane = 0; lane < leaf_size; ++lane) {
      Triangle triangle = leaf.triangle(lane);
      for (Vec3& corner : triangle.corners) {
        corner = Vec3(matrix * DVec3(corner));
      }
      leaf.set(lane, leaf.indices[lane], triangle);
    }
  }
  for (float& height : other.heights_) {
    height = static_cast<float>(height * matrix[1][1]);
  }
  other.spacing_ *= Vec2(matrix[0][0], matrix[2][2]);
  other.finish();
  return other;
}

Geometry TriangleMesh::geometry_of(TriangleMesh mesh) {
  const DVec3 origin(mesh.bounds_.center());
  const auto moments_with = [&](const auto& add) {
    Moments moments;
    mesh.for_each([&](uint32_t /*index*/, const Triangle& triangle) {
      add(moments, triangle.corner(0) - origin, triangle.corner(1) - origin,
          triangle.corner(2) - origin);
    });
    return moments;
  };
  const float thickness = std::min(0.01F, 0.01F * greatest(mesh.bounds_.size()));
  const Moments sheet = moments_with(
      [&](Moments& sum, const auto&... corners) { sum.add_sheet(corners..., thickness); });
  const Moments solid = mesh.is_grid() || !mesh.is_closed()
                            ? Moments{}
                            : moments_with([](Moments& sum, const auto&... corners) {
                                sum.add_triangle(corners...);
                              });
  // Half the thickness of a plate with the same volume and area.
  const auto depth = static_cast<float>(solid.volume / sheet.volume * thickness);
  mesh.sheet_thickness_ = depth > 1e-3F * thickness ? 0 : thickness;

  Geometry geometry{.kind = ShapeKind::mesh};
  set_mass(geometry, mesh.is_solid() ? solid : sheet, origin);
  mesh.pose_ = to_doubles(geometry.principal).inverse();
  const DMat3 axes = mat3_cast(mesh.pose_.rotation);
  DVec3 extents(0);
  double squared = 0;
  mesh.for_each([&](uint32_t /*index*/, const Triangle& triangle) {
    for (const Vec3& corner : triangle.corners) {
      const DVec3 point = mesh.pose_.position + axes * DVec3(corner);
      extents = max(extents, abs(point));
      squared = std::max(squared, length_squared(point));
    }
  });
  geometry.half_extents = Vec3(extents) + mesh.sheet_thickness_ / 2;
  geometry.core_radius = static_cast<float>(std::sqrt(squared)) + mesh.sheet_thickness_ / 2;
  geometry.inner_radius = mesh.is_solid() ? depth : 0.1F * geometry.core_radius;
  geometry.mesh = std::make_shared<const TriangleMesh>(std::move(mesh));
  return geometry;
}

Bounds TriangleMesh::bounds_of_leaf(uint32_t leaf) const {
  Bounds bounds;
  for_each_in(leaf, [&](uint32_t /*index*/, const Triangle& triangle) {
    bounds = bounds.merged(triangle.bounds());
  });
  return bounds;
}

TriangleMesh::Leaf TriangleMesh::leaf_of_cells(uint32_t leaf) const {
  Leaf made;
  uint32_t lane = 0;
  for_each_in_cells(
      leaf, [&](uint32_t index, const Triangle& triangle) { made.set(lane++, index, triangle); });
  return made;
}

void TriangleMesh::fetch(uint32_t leaf) const {
  if (!is_grid()) {
    prefetch(leaves_[leaf]);
    prefetch(leaves_[std::min(leaf ^ 1U, leaf_count_ - 1)]);
  }
}

bool TriangleMesh::encloses(const DVec3& point) const {
  const Bounds start = Bounds::around(point, Vec3(0));
  if (!is_solid() || !bounds_.overlaps(start)) {
    return false;
  }
  // A way out that is unlikely to pass exactly through an edge.
  // NOLINTNEXTLINE(modernize-use-std-numbers): any direction that lies along nothing will do.
  const DVec3 path = DVec3(0.5377, 0.8338, -0.3188) * (2.0 * length(bounds_.size()));
  const Line line(point, path);
  int exits = 0;
  for_each_met(tree_, start, path, [&](uint32_t leaf) {
    for_each_in(leaf, [&](uint32_t /*index*/, const Triangle& triangle) {
      if (line.crossing(triangle) >= 0) {
        exits += dot(triangle.area_normal(), path) > 0 ? 1 : -1;
      }
    });
  });
  return exits > 0;
}

void TriangleMesh::finish() {
  std::vector<Bounds> boxes(leaf_count_);
  bounds_ = {};
  for (uint32_t leaf = 0; leaf < leaf_count_; ++leaf) {
    boxes[leaf] = bounds_of_leaf(leaf);
    bounds_ = bounds_.merged(boxes[leaf]);
  }
  tree_ = tree_of(boxes);

  Hasher hasher;
  hasher.add(columns_, spacing_);
  const auto add = [&](const auto&... arrays) { (hasher.add_array(arrays), ...); };
  add(leaves_, heights_, materials_, material_indices_);
  hash_ = hasher.value();
}

// In a closed mesh each side is run along as often one way as the other, so any sum over the sides
// that changes sign with the direction comes to nothing. That holds with vertices unshared too.
bool TriangleMesh::is_closed() const {
  uint64_t sum = 0;
  for_each([&](uint32_t /*index*/, const Triangle& triangle) {
    uint64_t tail = scrambled(triangle.corners[2]);
    for (const Vec3& corner : triangle.corners) {
      const uint64_t head = scrambled(corner);
      sum += tail * std::rotl(head, 32) - head * std::rotl(tail, 32);
      tail = head;
    }
  });
  return sum == 0;
}

}  // namespace apsis::physics
