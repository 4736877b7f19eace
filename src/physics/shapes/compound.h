#pragma once

#include <optional>
#include <vector>

#include "physics/body.h"
#include "physics/broadphase/tree.h"

namespace apsis::physics {

/// A cooked compound, in its principal frame.
struct Compound {
  /// A convex shape or a mesh. A part that is itself a compound becomes several pieces.
  struct Piece {
    /// Its own material, or else `otherwise`.
    const Material* material_or(const Material* otherwise) const {
      return material ? &*material : otherwise;
    }

    Shape shape;

    /// Of the piece's principal frame.
    Pose pose;
    std::optional<Material> material;

    /// The index of the part that it came from.
    uint32_t part;
  };

  std::vector<Piece> pieces;
  Tree tree;
  uint64_t hash = 0;
};

}  // namespace apsis::physics
