#include "view/lighting.h"

#include "render/image.h"
#include "world/presentation.h"

namespace apsis::view {
namespace {

using render::to_linear;

template <typename Component>
Component first_or_default(const world::World& world) {
  const std::span<const Component> values = world.store().column<Component>().values();
  return values.empty() ? Component{} : values.front();
}

}  // namespace

render::Environment environment_of(const world::World& world, const world::PoseHistory& history,
                                   double fraction, const Shot& shot, const DVec3& first_up) {
  const std::span<const Entity> suns = world.store().column<world::Sun>().entities();
  const DVec3 toward_sun = suns.empty()
                               ? upright(first_up) * normalize(DVec3(-0.45, 0.75, 0.5))
                               : history.between(suns.front(), fraction).rotation * DVec3(0, 0, 1);
  const auto sun = first_or_default<world::Sun>(world);
  const auto sky = first_or_default<world::Sky>(world);

  render::Environment environment{.sun = {.toward = toward_sun,
                                          .light = to_linear(sun.color.srgb) * sun.intensity,
                                          .shadow_reach = shot.shadow_reach},
                                  .sky = {.up = shot.up,
                                          .zenith = to_linear(sky.zenith.srgb),
                                          .horizon = to_linear(sky.horizon.srgb),
                                          .stars = sky.stars,
                                          .ambient = to_linear(sky.ambient.srgb)}};
  world.store().column<world::Halo>().for_each([&](Entity entity, const world::Halo& halo) {
    environment.sky.halos.push_back({history.between(entity, fraction).position, halo.radius,
                                     halo.height, to_linear(halo.color.srgb)});
  });
  return environment;
}

}  // namespace apsis::view
