#pragma once

#include <vector>

#include "physics/shapes/definitions.h"
#include "physics/shapes/part_tree.h"
#include "physics/shapes/triangle.h"

namespace apsis::physics {

/// A cooked mesh or height field. It stays in the coordinates that it was given in, where its boxes
/// fit best. Its triangles lie in numbered slots, and each item of its tree is a leaf of a few.
class TriangleMesh {
 public:
  static constexpr uint32_t leaf_size = 8;

  /// The definition must have passed its checks. The mesh has no leaves if no triangle has area.
  explicit TriangleMesh(const MeshDefinition& definition);
  explicit TriangleMesh(const HeightFieldDefinition& definition);

  /// With each vertex multiplied by `matrix`, which for a height field must be diagonal.
  TriangleMesh stretched(const DMat3& matrix) const;

  /// Works out the mass and extents, and gives the shape that holds `mesh`.
  static Geometry geometry_of(TriangleMesh mesh);

  /// Calls `visit(slot, triangle)` for each triangle of a leaf.
  template <typename Visit>
  void for_each_in(uint32_t leaf, const Visit& visit) const {
    if (is_grid()) {
      for_each_in_cells(leaf, visit);
      return;
    }
    const auto end = std::min((leaf + 1) * leaf_size, static_cast<uint32_t>(triangles_.size()));
    for (uint32_t slot = leaf * leaf_size; slot < end; ++slot) {
      const auto [a, b, c] = triangles_[slot];
      visit(slot, Triangle{{vertices_[a], vertices_[b], vertices_[c]}});
    }
  }

  template <typename Visit>
  void for_each(const Visit& visit) const {
    for (uint32_t leaf = 0; leaf < leaf_count_; ++leaf) {
      for_each_in(leaf, visit);
    }
  }

  Bounds bounds_of_leaf(uint32_t leaf) const;

  /// Starts to bring a leaf, and those beside it, into the cache.
  void prefetch(uint32_t leaf) const;

  /// The index that a slot's triangle had in the definition.
  uint32_t index_of(uint32_t slot) const { return is_grid() ? slot : indices_[slot]; }

  /// That of a slot's triangle, or `otherwise` if the triangles have none.
  const Material* material_or(uint32_t slot, const Material* otherwise) const {
    return materials_.empty()
               ? otherwise
               : &materials_[material_indices_[is_grid() ? slot / 2 : index_of(slot)]];
  }

  bool encloses(const DVec3& point) const;

  bool is_grid() const { return columns_ > 0; }
  uint32_t leaf_count() const { return leaf_count_; }
  const Tree& tree() const { return tree_; }
  const Bounds& bounds() const { return bounds_; }

  /// Whether it is closed, and wound anticlockwise seen from outside.
  bool is_solid() const { return sheet_thickness_ == 0; }

  /// What a mesh that is not solid is taken to have, in metres.
  float sheet_thickness() const { return sheet_thickness_; }

  /// Where its coordinates lie in the principal frame.
  const Pose& pose() const { return pose_; }

  uint64_t hash() const { return hash_; }

 private:
  /// A grid's leaf is two cells by two.
  template <typename Visit>
  void for_each_in_cells(uint32_t leaf, const Visit& visit) const {
    const uint32_t first_x = leaf % (columns_ / 2) * 2;
    const uint32_t first_z = leaf / (columns_ / 2) * 2;
    for (uint32_t z = first_z; z < std::min(first_z + 2, rows_ - 1); ++z) {
      for (uint32_t x = first_x; x < std::min(first_x + 2, columns_ - 1); ++x) {
        const uint32_t slot = 2 * (z * (columns_ - 1) + x);
        visit(slot, Triangle{{node(x, z), node(x, z + 1), node(x + 1, z + 1)}});
        visit(slot + 1, Triangle{{node(x, z), node(x + 1, z + 1), node(x + 1, z)}});
      }
    }
  }

  Vec3 node(uint32_t x, uint32_t z) const {
    const Vec2 place = (Vec2(x, z) - Vec2(columns_ - 1, rows_ - 1) * 0.5F) * spacing_;
    return {place.x, heights_[z * columns_ + x], place.y};
  }

  /// Makes the tree, the bounds and the hash.
  void finish();

  bool is_closed() const;

  // Of a mesh. Vertices are in the order of their first use, so a leaf's lie close together.
  std::vector<Vec3> vertices_;
  std::vector<IndexedTriangle> triangles_;
  std::vector<uint32_t> indices_;

  // Of a height field.
  std::vector<float> heights_;
  uint32_t columns_ = 0;
  uint32_t rows_ = 0;
  Vec2 spacing_{0};

  std::vector<Material> materials_;
  std::vector<uint8_t> material_indices_;

  uint32_t leaf_count_ = 0;
  Tree tree_;
  Bounds bounds_;
  Pose pose_;
  float sheet_thickness_ = 0;
  uint64_t hash_ = 0;
};

}  // namespace apsis::physics
