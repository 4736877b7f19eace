#pragma once

#include <memory>

#include "base/result.h"
#include "render/camera.h"
#include "render/environment.h"
#include "render/image.h"
#include "render/mesh.h"
#include "render/object.h"
#include "render/quality.h"

namespace apsis::render {

/// What drawing one picture took.
struct DrawCounts {
  /// Those in view.
  size_t objects = 0;

  /// For those objects, leaving out their shadows.
  size_t draw_calls = 0;
};

/// Holds objects and draws them. An OpenGL 4.5 context must be current for all of its life.
/// Passing a handle that has been removed is a bug.
class Renderer {
 public:
  /// The most pixels along a side of the picture.
  static constexpr int largest_size = 8192;

  static Result<Renderer> create(const Quality& quality = {});

  /// Whether the current context draws on the CPU.
  static bool is_software();

  Renderer(Renderer&& other) noexcept;
  Renderer& operator=(Renderer&& other) noexcept;
  ~Renderer();

  MeshId add_mesh(const Mesh& mesh);

  /// Remove the objects that use it first.
  void remove_mesh(MeshId mesh);

  ObjectId add(const Object& object);
  void update(ObjectId id, const Object& object);
  void remove(ObjectId id);

  /// Fails if the size, in pixels, is out of range or more than the driver can hold.
  Result<DrawCounts> draw(const Camera& camera, const Environment& environment, glm::ivec2 size);

  /// Copies the picture last drawn to the middle of the window, as large as fits.
  void show(glm::ivec2 window_size) const;

  /// The picture last drawn.
  Image read_image() const;

 private:
  struct State;

  explicit Renderer(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace apsis::render
