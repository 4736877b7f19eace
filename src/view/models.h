#pragma once

#include <unordered_map>
#include <vector>

#include "render/renderer.h"
#include "space/shapes.h"
#include "world/pose_history.h"

namespace apsis::view {

/// Keeps an object in the renderer for each entity that is drawn as a shape.
class Models {
 public:
  /// `renderer` must outlive it.
  Models(const world::World& world, render::Renderer& renderer);
  Models(const Models&) = delete;
  Models& operator=(const Models&) = delete;
  ~Models();

  /// Call it after each step has been added to `history`.
  void note_moved(const world::PoseHistory& history);

  /// Puts the objects `fraction` of the way through the last step. It costs in proportion to what
  /// has moved.
  void place(const world::PoseHistory& history, double fraction);

 private:
  struct Model {
    render::ObjectId id;
    render::Object object;
    bool is_stale = false;
  };

  render::Form form_of(const space::Shape& shape, space::ShapeCache& shapes);
  render::MeshId mesh_of(const physics::Shape& shape);

  render::Renderer& renderer_;

  /// By entity index; with no `id` for an entity that is not drawn.
  std::vector<Model> models_;

  /// The entities whose objects may not be where they belong.
  std::vector<Entity> stale_;

  /// By the hash of the shape, so that equal shapes are drawn in one call.
  std::unordered_map<uint64_t, render::MeshId> meshes_;
};

}  // namespace apsis::view
