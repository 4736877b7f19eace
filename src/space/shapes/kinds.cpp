#include "space/shapes/kinds.h"

#include "physics/shapes/definitions.h"
#include "space/shapes.h"

namespace apsis::space {
namespace {

using Cooked = Result<physics::Shape>;

Cooked scaled(const Cooked& shape, const Vec3& scale) {
  return shape.and_then([&](const physics::Shape& plain) { return plain.scaled(scale); });
}

/// The rows one after another. Fails unless each has `length` items.
template <typename Item, typename Given>
Result<std::vector<Item>> joined(const std::vector<std::vector<Given>>& rows, size_t length,
                                 std::string_view name) {
  std::vector<Item> items;
  for (size_t row = 0; row < rows.size(); ++row) {
    if (rows[row].size() != length) {
      return failure("row {} of `{}`, counted from 0, has {} numbers; it needs {}", row, name,
                     rows[row].size(), length);
    }
    items.insert(items.end(), rows[row].begin(), rows[row].end());
  }
  return items;
}

Rules place_rules() {
  return extent_rules(-physics::largest_extent);
}

Rules scale_rules() {
  return {.least = 1e-6, .most = 1e6};
}

Rules material_index_rules() {
  return {.least = 0, .most = physics::most_mesh_materials - 1};
}

constexpr std::string_view scale_doc = "Stretches it about its origin, along each axis.";

}  // namespace

Cooked Hull::cook() const {
  return scaled(physics::Shape::hull(points), scale);
}

Cooked Mesh::cook() const {
  if (decompose && !materials.empty()) {
    return failure("a mesh that is decomposed has no triangles to take `materials`");
  }
  std::vector<physics::IndexedTriangle> indices;
  indices.reserve(triangles.size());
  for (const glm::ivec3& triangle : triangles) {
    const glm::uvec3 corners(triangle);
    indices.push_back({corners.x, corners.y, corners.z});
  }
  const std::vector<physics::Material> palette(materials.begin(), materials.end());
  const std::vector<uint8_t> choices(triangle_materials.begin(), triangle_materials.end());
  return scaled(physics::Shape::mesh({vertices, indices, palette, choices}), scale)
      .and_then([&](const physics::Shape& shape) {
        return decompose ? shape.decomposed(decompose->most_hulls, decompose->tolerance) : shape;
      });
}

Cooked HeightField::cook() const {
  const size_t columns = heights.empty() ? 0 : heights[0].size();
  auto values = joined<float>(heights, columns, "heights");
  const auto choices =
      joined<uint8_t>(cell_materials, std::max<size_t>(columns, 1) - 1, "cell_materials");
  if (!values || !choices) {
    return failure(values ? choices.error() : values.error());
  }
  for (float& height : *values) {
    height *= scale.y;
  }
  const std::vector<physics::Material> palette(materials.begin(), materials.end());
  return physics::Shape::heightfield(
      {*values, static_cast<uint32_t>(columns), Vec2(scale.x, scale.z), palette, *choices});
}

Cooked Compound::cook() const {
  std::vector<physics::Part> cooked;
  for (const Part& part : parts) {
    const Cooked shape = std::visit([](const auto& kind) { return kind.cook(); }, part.shape);
    if (!shape) {
      return failure("part {} of the compound: {}", cooked.size(), shape.error().message);
    }
    cooked.push_back({*shape, {part.position, Quat(part.rotation)}, part.material});
  }
  return scaled(physics::Shape::compound(cooked), scale);
}

Type describe(Of<Sphere> /*type*/) {
  return Record<Sphere>("sphere", "A ball about the origin.")
      .field("radius", &Sphere::radius, "Half its width.", extent_rules());
}

Type describe(Of<Box> /*type*/) {
  return Record<Box>("box", "A box about the origin.")
      .field("half_extents", &Box::half_extents, "Half its size along each axis.", extent_rules());
}

Type describe(Of<Capsule> /*type*/) {
  return Record<Capsule>("capsule", "A cylinder with round ends, along y.")
      .field("radius", &Capsule::radius, "Half its width.", extent_rules())
      .field("half_height", &Capsule::half_height, "Half the length of the straight part.",
             extent_rules(0));
}

Type describe(Of<Cylinder> /*type*/) {
  return Record<Cylinder>("cylinder", "A cylinder with flat ends, along y.")
      .field("radius", &Cylinder::radius, "Half its width.", extent_rules())
      .field("half_height", &Cylinder::half_height, "Half its length.", extent_rules());
}

Type describe(Of<Hull> /*type*/) {
  return Record<Hull>("hull", "The smallest convex solid that holds some points.")
      .field("points", &Hull::points, "Four or more, not all in one plane.", place_rules())
      .field("scale", &Hull::scale, scale_doc, scale_rules());
}

Type describe(Of<ShapeMaterial> /*type*/) {
  Record<ShapeMaterial> record("material",
                               "Of a part, triangle or cell, in place of the collider's.");
  return add_material_fields(record);
}

Type describe(Of<Decomposition> /*type*/) {
  return Record<Decomposition>("decomposition", "How a closed mesh is cut into convex hulls.")
      .field("most_hulls", &Decomposition::most_hulls, "Cutting stops at this many.",
             {.least = 1, .most = physics::most_decomposed_hulls})
      .field("tolerance", &Decomposition::tolerance,
             "Cutting stops when the hulls add only this share to the volume.",
             {.least = 0, .most = 1000});
}

Type describe(Of<Mesh> /*type*/) {
  return Record<Mesh>("mesh", "A surface of triangles, solid from both sides.")
      .field("vertices", &Mesh::vertices, "The corners.", place_rules())
      .field("triangles", &Mesh::triangles,
             "Three indices of vertices each, from 0, anticlockwise seen from outside.",
             {.least = 0, .required = true})
      .field("scale", &Mesh::scale, scale_doc, scale_rules())
      .field("materials", &Mesh::materials, "For `triangle_materials` to choose from.")
      .field("triangle_materials", &Mesh::triangle_materials,
             "An index into `materials` for each triangle.", material_index_rules())
      .field("decompose", &Mesh::decompose, "Makes it a compound of hulls. It must be closed.");
}

Type describe(Of<HeightField> /*type*/) {
  return Record<HeightField>("heightfield", "Ground over a grid that is centred on the origin.")
      .field("heights", &HeightField::heights, "Rows along x, from the least z.", place_rules())
      .field("scale", &HeightField::scale,
             "The spacing along x, a factor for the heights, and the spacing along z.",
             scale_rules())
      .field("materials", &HeightField::materials, "For `cell_materials` to choose from.")
      .field("cell_materials", &HeightField::cell_materials,
             "Rows of indices into `materials`, one for each cell between the heights.",
             material_index_rules());
}

Type describe(Of<Part> /*type*/) {
  Rules position = place_rules();
  position.required = false;
  return Record<Part>("part", "One shape of a compound.")
      .field("shape", &Part::shape, "Its form.", {.required = true})
      .field("position", &Part::position, "In the compound.", position)
      .field("rotation", &Part::rotation, "In the compound.")
      .field("material", &Part::material, "The collider's if omitted.");
}

Type describe(Of<Compound> /*type*/) {
  return Record<Compound>("compound", "Shapes that are joined rigidly.")
      .field("parts", &Compound::parts, "One or more.", {.required = true})
      .field("scale", &Compound::scale, scale_doc, scale_rules());
}

}  // namespace apsis::space
