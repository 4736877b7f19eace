#pragma once

#include <vector>

#include "render/gpu/resource.h"
#include "render/mesh.h"
#include "render/object.h"

namespace apsis::render {

/// A mesh on the graphics card.
struct StoredMesh {
  Resource vertices;
  Resource indices;
  GLsizei index_count = 0;

  /// Of a box and of a sphere about the origin that hold it.
  Vec3 half_extents{0};
  float radius = 0;
};

/// How to draw a form: a mesh, scaled, with its halves then pulled `stretch` each way along y.
struct Fit {
  MeshId mesh;
  Vec3 scale{1};
  float stretch = 0;
};

/// The meshes that objects are drawn with: the primitives, at several levels of detail, and users'.
class MeshStore {
 public:
  MeshStore();

  MeshId add(const Mesh& mesh);
  void remove(MeshId mesh);
  const StoredMesh& operator[](MeshId mesh) const;

  /// Of a sphere about the origin that holds `form`.
  double bounding_radius(const Form& form) const;

  /// The coarsest fit that looks round at this scale. A sphere's is a flat disc.
  Fit fit(const Form& form, double pixels_per_metre) const;

 private:
  struct Level {
    /// The largest radius, in pixels, that it looks round at.
    double largest_radius = 0;
    MeshId disc;
    MeshId capsule;
    MeshId cylinder;
  };

  const Level& level_for(double radius_in_pixels) const;

  HandlePool<MeshTag> ids_;
  std::vector<StoredMesh> meshes_;
  MeshId box_;
  std::vector<Level> levels_;
};

}  // namespace apsis::render
