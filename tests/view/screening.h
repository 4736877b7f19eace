#pragma once

#include "render/studio.h"
#include "view/view.h"
#include "world/universe.h"

namespace apsis::testing {

inline constexpr double frame_seconds = 1.0 / 60;

/// A scene in a universe, with a view of it. Everything is measured in that universe.
class Screening {
 public:
  static constexpr int side = 200;

  Screening(const Universe& universe, const std::vector<Thing>& things)
      : trial(universe, things), view(trial.world, renderer) {
    show();
  }

  void step(const physics::CharacterInput& input = {}) {
    trial.step(input);
    view.record_step();
  }

  void show(double fraction = 1) { view.update({fraction, frame_seconds}, {side, side}); }

  /// One frame for each step, after which `after_frame` is called if it is given.
  void play(double seconds, const physics::CharacterInput& input = {},
            const std::function<void()>& after_frame = {}) {
    for (auto frames = std::lround(seconds / frame_seconds); frames > 0; --frames) {
      step(input);
      show();
      if (after_frame) {
        after_frame();
      }
    }
  }

  Pose camera() const {
    const Pose axes = trial.world.in_site(trial.world.find("universe")).pose;
    return axes.to_local(view.shot().camera.pose);
  }

  /// Where `point` shows by the pinhole model, from -1 to 1 across the picture and up it.
  DVec2 place_of(const DVec3& point) const {
    const DVec3 local = camera().to_local(point);
    return DVec2(local) /
           (std::tan(view.shot().camera.field_of_view / 2) * std::max(-local.z, 0.0));
  }

  render::Image picture() {
    counts = render::must(view.draw());
    return renderer.read_image();
  }

 private:
  std::unique_ptr<platform::HeadlessContext> context_ =
      render::must(platform::HeadlessContext::open());

 public:
  render::Renderer renderer = render::must(render::Renderer::create(render::Quality::fast()));
  Trial trial;
  view::View view;
  render::DrawCounts counts;
};

/// The pixels that are far redder than they are green or blue.
struct RedPatch {
  explicit RedPatch(const render::Image& image) {
    for (int y = 0; y < image.size.y; ++y) {
      for (int x = 0; x < image.size.x; ++x) {
        if (const auto& pixel = image.at(x, y); pixel.x > 60 + 2 * std::max(pixel.y, pixel.z)) {
          ++pixels;
          middle += DVec2(2 * x + 1, -2 * y - 1) / DVec2(image.size) + DVec2(-1, 1);
        }
      }
    }
    middle /= std::max(pixels, 1);
  }

  int pixels = 0;

  /// In the coordinates of `Screening::place_of`.
  DVec2 middle{0};
};

/// The width of a pixel in those coordinates.
inline constexpr double one_pixel = 2.0 / Screening::side;

inline constexpr const char* red = "model = { color = '#a00000', glow = 0.5, roughness = 1 }\n";

/// It sees 90°, so what is as far aside as it is ahead lies on the edge of the picture.
inline Thing square_camera(const DVec3& position = DVec3(0)) {
  return {"camera", fmt::format("camera = {{ field_of_view = {} }}", pi / 2), position};
}

}  // namespace apsis::testing
