#pragma once

namespace apsis::render {

/// What the picture may cost. The defaults suit any graphics card, and stills.
struct Quality {
  static constexpr int most_cascades = 4;

  /// For drawing on the CPU at a playable rate.
  static constexpr Quality fast() {
    return {.samples = 1, .cascades = 3, .shadow_texels = 512, .shadow_taps = 1};
  }

  /// For each pixel, to smooth edges.
  int samples = 4;

  /// How many shadow maps share the view. Each reaches a third as far as the next.
  int cascades = most_cascades;

  /// Along the side of a shadow map.
  int shadow_texels = 2048;

  /// The width of a shadow's soft edge, in texels. The cost goes with its square.
  int shadow_taps = 3;
};

}  // namespace apsis::render
