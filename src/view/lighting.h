#pragma once

#include "render/environment.h"
#include "view/shot.h"
#include "world/pose_history.h"

namespace apsis::view {

/// The first `sun`, the first `sky` and every `halo`, `fraction` of the way through the last step.
/// A scene that lacks a sun or sky gets that of an afternoon, for someone whose up is `first_up`.
render::Environment environment_of(const world::World& world, const world::PoseHistory& history,
                                   double fraction, const Shot& shot, const DVec3& first_up);

}  // namespace apsis::view
