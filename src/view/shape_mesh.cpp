#include "view/shape_mesh.h"

#include <algorithm>
#include <tuple>

#include "physics/shapes/compound.h"
#include "physics/shapes/triangle_mesh.h"

namespace apsis::view {
namespace {

constexpr int round_sides = 32;

/// Triangles that meet more sharply than this cosine, of 35°, show an edge.
constexpr float crease_cosine = 0.82F;

render::Mesh hull_mesh(const physics::Hull& hull) {
  render::Mesh mesh;
  std::vector<Vec3> corners;
  for (const physics::Hull::Face& face : hull.faces) {
    corners.clear();
    for (const uint16_t corner : hull.corners_of(face)) {
      corners.push_back(hull.vertices[corner]);
    }
    mesh.add_face(corners, face.normal);
  }
  return mesh;
}

render::Mesh curved_mesh(const physics::Geometry& geometry) {
  const bool is_round = geometry.is_round();
  render::Mesh mesh =
      is_round ? render::capsule_mesh(round_sides) : render::cylinder_mesh(round_sides);
  for (render::Vertex& vertex : mesh.vertices) {
    const Vec3 end(0, std::copysign(geometry.half_extents.y, vertex.position.y), 0);
    vertex.position = is_round ? vertex.position * geometry.radius + end
                               : vertex.position * geometry.half_extents;
  }
  return mesh;
}

void add_back(render::Mesh& mesh) {
  const auto vertex_count = static_cast<uint32_t>(mesh.vertices.size());
  for (uint32_t index = 0; index < vertex_count; ++index) {
    mesh.vertices.push_back({mesh.vertices[index].position, -mesh.vertices[index].normal});
  }
  for (size_t index = mesh.indices.size(); index-- > 0;) {
    mesh.indices.push_back(mesh.indices[index] + vertex_count);
  }
}

render::Mesh surface_mesh(const physics::TriangleMesh& surface) {
  struct Corner {
    Vec3 position;
    Vec3 normal;
    uint32_t index;
  };
  std::vector<Corner> corners;
  surface.for_each([&](uint32_t /*index*/, const physics::Triangle& triangle) {
    const Vec3 normal(direction_or(triangle.area_normal(), DVec3(0, 1, 0)));
    for (const Vec3& position : triangle.corners) {
      corners.push_back({position, normal, static_cast<uint32_t>(corners.size())});
    }
  });
  std::ranges::sort(corners, {}, [](const Corner& corner) {
    return std::tuple(corner.position.x, corner.position.y, corner.position.z, corner.index);
  });

  // Corners in one place share a vertex, whose normal is their mean, unless a crease parts them.
  const float least_cosine = surface.is_grid() ? -1 : crease_cosine;
  render::Mesh mesh;
  mesh.indices.resize(corners.size());
  ptrdiff_t first_here = 0;
  for (const Corner& corner : corners) {
    if (mesh.vertices.empty() || mesh.vertices.back().position != corner.position) {
      first_here = std::ssize(mesh.vertices);
    }
    auto vertex = std::find_if(
        mesh.vertices.begin() + first_here, mesh.vertices.end(), [&](const render::Vertex& each) {
          return dot(each.normal, corner.normal) >= least_cosine * length(each.normal);
        });
    if (vertex == mesh.vertices.end()) {
      vertex = mesh.vertices.insert(vertex, {corner.position, Vec3(0)});
    }
    vertex->normal += corner.normal;
    mesh.indices[corner.index] = static_cast<uint32_t>(vertex - mesh.vertices.begin());
  }
  for (render::Vertex& vertex : mesh.vertices) {
    vertex.normal = normalize(vertex.normal);
  }
  if (!surface.is_solid()) {
    add_back(mesh);
  }
  return mesh;
}

void append(const render::Mesh& part, const Pose& pose, render::Mesh& whole) {
  const auto first = static_cast<uint32_t>(whole.vertices.size());
  for (const auto& [position, normal] : part.vertices) {
    whole.vertices.push_back(
        {Vec3(pose.to_outer(DVec3(position))), Vec3(pose.rotation * DVec3(normal))});
  }
  for (const uint32_t index : part.indices) {
    whole.indices.push_back(first + index);
  }
}

/// `pose` is that of the principal frame.
void append(const physics::Geometry& geometry, const Pose& pose, render::Mesh& whole) {
  if (geometry.compound) {
    for (const physics::Compound::Piece& piece : geometry.compound->pieces) {
      append(piece.shape.geometry(), pose.to_outer(piece.pose), whole);
    }
  } else if (geometry.mesh) {
    append(surface_mesh(*geometry.mesh), pose.to_outer(geometry.mesh->pose()), whole);
  } else {
    append(geometry.is_polyhedron() ? hull_mesh(geometry.hull) : curved_mesh(geometry), pose,
           whole);
  }
}

}  // namespace

render::Mesh mesh_of_shape(const physics::Shape& shape) {
  render::Mesh mesh;
  append(shape.geometry(), to_doubles(shape.geometry().principal), mesh);
  return mesh;
}

}  // namespace apsis::view
