#pragma once

#include <vector>

#include "physics/shapes/definitions.h"
#include "physics/shapes/part_tree.h"
#include "physics/shapes/triangle.h"

namespace apsis::physics {

/// A cooked mesh or height field. It stays in the coordinates that it was given in, where its boxes
/// fit best. Each item of its tree is a leaf of a few triangles.
class TriangleMesh {
 public:
  static constexpr uint32_t leaf_size = 8;

  /// Whole, so that one fetch from memory gives all that a query needs.
  struct alignas(64) Leaf {
    void set(uint32_t lane, uint32_t index, const Triangle& triangle) {
      indices[lane] = index;
      for (size_t corner = 0; corner < 3; ++corner) {
        for (int axis = 0; axis < 3; ++axis) {
          corners[corner][axis][lane] = triangle.corners[corner][axis];
        }
      }
    }

    Triangle triangle(uint32_t lane) const {
      const auto corner = [&](size_t at) {
        return Vec3(corners[at][0][lane], corners[at][1][lane], corners[at][2][lane]);
      };
      return {{corner(0), corner(1), corner(2)}};
    }

    /// By corner, then axis, then triangle.
    std::array<std::array<std::array<float, leaf_size>, 3>, 3> corners{};

    /// Those that the triangles had in the definition. Spare lanes come last, with `no_index`.
    std::array<uint32_t, leaf_size> indices{no_index, no_index, no_index, no_index,
                                            no_index, no_index, no_index, no_index};
  };

  /// The definition must have passed its checks. The mesh has no leaves if no triangle has area.
  explicit TriangleMesh(const MeshDefinition& definition);
  explicit TriangleMesh(const HeightFieldDefinition& definition);

  /// With each vertex multiplied by `matrix`, which for a height field must be diagonal.
  TriangleMesh stretched(const DMat3& matrix) const;

  /// Works out the mass and extents, and gives the shape that holds `mesh`.
  static Geometry geometry_of(TriangleMesh mesh);

  /// Calls `visit(index, triangle)` for each triangle of a leaf.
  template <typename Visit>
  void for_each_in(uint32_t leaf, const Visit& visit) const {
    if (is_grid()) {
      for_each_in_cells(leaf, visit);
      return;
    }
    const Leaf& stored = leaves_[leaf];
    for (uint32_t lane = 0; lane < leaf_size && stored.indices[lane] != no_index; ++lane) {
      visit(stored.indices[lane], stored.triangle(lane));
    }
  }

  /// Calls `visit(leaf)` once.
  template <typename Visit>
  void with_leaf(uint32_t leaf, const Visit& visit) const {
    if (is_grid()) {
      visit(leaf_of_cells(leaf));
    } else {
      visit(leaves_[leaf]);
    }
  }

  template <typename Visit>
  void for_each(const Visit& visit) const {
    for (uint32_t leaf = 0; leaf < leaf_count_; ++leaf) {
      for_each_in(leaf, visit);
    }
  }

  Bounds bounds_of_leaf(uint32_t leaf) const;

  /// Starts to fetch a leaf and the one beside it, which this query or the next may well need.
  void fetch(uint32_t leaf) const;

  /// That of a triangle, or `otherwise` if the triangles have none.
  const Material* material_or(uint32_t index, const Material* otherwise) const {
    return materials_.empty() ? otherwise
                              : &materials_[material_indices_[is_grid() ? index / 2 : index]];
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
        const uint32_t index = 2 * (z * (columns_ - 1) + x);
        visit(index, Triangle{{node(x, z), node(x, z + 1), node(x + 1, z + 1)}});
        visit(index + 1, Triangle{{node(x, z), node(x + 1, z + 1), node(x + 1, z)}});
      }
    }
  }

  Leaf leaf_of_cells(uint32_t leaf) const;

  Vec3 node(uint32_t x, uint32_t z) const {
    const Vec2 place = (Vec2(x, z) - Vec2(columns_ - 1, rows_ - 1) * 0.5F) * spacing_;
    return {place.x, heights_[z * columns_ + x], place.y};
  }

  /// Makes the tree, the bounds and the hash.
  void finish();

  bool is_closed() const;

  // Of a mesh.
  std::vector<Leaf> leaves_;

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
