// Checks the definitions of meshes and height fields, and makes shapes of them.

#include "physics/shapes/checks.h"
#include "physics/shapes/triangle_mesh.h"

namespace apsis::physics {
namespace {

Result<> check(const MeshDefinition& mesh) {
  if (mesh.triangles.size() > most_triangles) {
    return failure("a mesh may have at most {} triangles, not {}", most_triangles,
                   mesh.triangles.size());
  }
  for (size_t index = 0; index < mesh.triangles.size(); ++index) {
    for (const uint32_t vertex : mesh.triangles[index]) {
      if (vertex >= mesh.vertices.size()) {
        return failure("triangle {} uses vertex {}, but there are only {}, counted from 0", index,
                       vertex, mesh.vertices.size());
      }
    }
  }
  return check_points("a mesh's vertices", mesh.vertices).and_then([&] {
    return check_palette("triangle", mesh.triangles.size(), mesh.materials,
                         mesh.triangle_materials);
  });
}

Result<> check(const HeightFieldDefinition& field) {
  const size_t columns = field.columns;
  if (columns < 2 || field.heights.size() < 2 * columns || field.heights.size() % columns != 0) {
    return failure(
        "a height field needs two or more whole rows of two or more heights, not {} in rows of {}",
        field.heights.size(), columns);
  }
  const size_t rows = field.heights.size() / columns;
  const size_t cells = (columns - 1) * (rows - 1);
  if (cells > most_triangles / 2) {
    return failure("a height field may have at most {} cells, not {}", most_triangles / 2, cells);
  }
  for (const float height : field.heights) {
    if (auto checked = check_extent("a height", height, -largest_extent); !checked) {
      return checked;
    }
  }
  const Vec2 half = field.spacing * Vec2(columns - 1, rows - 1) / 2.0F;
  return check_extent("a height field's spacing", field.spacing.x)
      .and_then([&] { return check_extent("a height field's spacing", field.spacing.y); })
      .and_then([&] { return check_extent("half its width", std::max(half.x, half.y), 0); })
      .and_then(
          [&] { return check_palette("cell", cells, field.materials, field.cell_materials); });
}

}  // namespace

Result<Shape> Shape::mesh(const MeshDefinition& definition) {
  return check(definition).and_then([&]() -> Result<Shape> {
    TriangleMesh cooked(definition);
    if (cooked.leaf_count() == 0) {
      return failure("a mesh needs at least one triangle that has an area");
    }
    return check_extent("the size of a mesh", std::min(length(cooked.bounds().size()), 1.0F))
        .map([&] { return Shape(TriangleMesh::geometry_of(std::move(cooked))); });
  });
}

Result<Shape> Shape::heightfield(const HeightFieldDefinition& definition) {
  return check(definition).map([&] {
    return Shape(TriangleMesh::geometry_of(TriangleMesh(definition)));
  });
}

}  // namespace apsis::physics
