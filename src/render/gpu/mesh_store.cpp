#include "render/gpu/mesh_store.h"

#include <algorithm>

namespace apsis::render {
namespace {

/// How far a round outline may be from true, in pixels.
constexpr double outline_error = 0.3;

template <typename T>
Resource upload(const std::vector<T>& items) {
  Resource buffer = Resource::buffer();
  glNamedBufferData(buffer.name(), static_cast<GLsizeiptr>(items.size() * sizeof(T)), items.data(),
                    GL_STATIC_DRAW);
  return buffer;
}

}  // namespace

MeshStore::MeshStore() {
  box_ = add(box_mesh());
  for (const int sides : {8, 16, 32, 64, 128}) {
    levels_.push_back({.largest_radius = outline_error / (1 - cosine(pi / sides)),
                       .disc = add(disc_mesh(sides, sides / 4)),
                       .capsule = add(capsule_mesh(sides)),
                       .cylinder = add(cylinder_mesh(sides))});
  }
}

MeshId MeshStore::add(const Mesh& mesh) {
  APSIS_ASSERT(mesh.indices.size() % 3 == 0);
  APSIS_ASSERT(mesh.indices.empty() || std::ranges::max(mesh.indices) < mesh.vertices.size());
  StoredMesh stored{upload(mesh.vertices), upload(mesh.indices),
                    static_cast<GLsizei>(mesh.indices.size())};
  for (const Vertex& vertex : mesh.vertices) {
    stored.half_extents = max(stored.half_extents, abs(vertex.position));
    stored.radius = std::max(stored.radius, length(vertex.position));
  }
  const MeshId id = ids_.create();
  meshes_.resize(ids_.slot_count());
  meshes_[id.index] = std::move(stored);
  return id;
}

void MeshStore::remove(MeshId mesh) {
  ids_.destroy(mesh);
  meshes_[mesh.index] = {};
}

const StoredMesh& MeshStore::operator[](MeshId mesh) const {
  APSIS_ASSERT(ids_.contains(mesh));
  return meshes_[mesh.index];
}

double MeshStore::bounding_radius(const Form& form) const {
  if (const auto* box = std::get_if<Box>(&form)) {
    return length(DVec3(box->half_extents));
  }
  if (const auto* sphere = std::get_if<Sphere>(&form)) {
    return sphere->radius;
  }
  if (const auto* capsule = std::get_if<Capsule>(&form)) {
    return capsule->radius + capsule->half_height;
  }
  if (const auto* cylinder = std::get_if<Cylinder>(&form)) {
    return length(DVec2(cylinder->radius, cylinder->half_height));
  }
  return (*this)[std::get<MeshId>(form)].radius;
}

Fit MeshStore::fit(const Form& form, double pixels_per_metre) const {
  if (const auto* box = std::get_if<Box>(&form)) {
    return {box_, box->half_extents};
  }
  if (const auto* sphere = std::get_if<Sphere>(&form)) {
    return {level_for(sphere->radius * pixels_per_metre).disc, Vec3(sphere->radius)};
  }
  if (const auto* capsule = std::get_if<Capsule>(&form)) {
    return {level_for(capsule->radius * pixels_per_metre).capsule, Vec3(capsule->radius),
            capsule->half_height};
  }
  if (const auto* cylinder = std::get_if<Cylinder>(&form)) {
    return {level_for(cylinder->radius * pixels_per_metre).cylinder,
            {cylinder->radius, cylinder->half_height, cylinder->radius}};
  }
  return {std::get<MeshId>(form)};
}

const MeshStore::Level& MeshStore::level_for(double radius_in_pixels) const {
  return *std::find_if(levels_.begin(), levels_.end() - 1, [&](const Level& level) {
    return radius_in_pixels <= level.largest_radius;
  });
}

}  // namespace apsis::render
