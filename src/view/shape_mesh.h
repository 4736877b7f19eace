#pragma once

#include "physics/shapes/shape.h"
#include "render/mesh.h"

namespace apsis::view {

/// The surface of a shape of any kind, in the shape's coordinates. Triangles that meet at a slight
/// angle are shaded as one curve, and a mesh that is not closed gets a back.
render::Mesh mesh_of_shape(const physics::Shape& shape);

}  // namespace apsis::view
