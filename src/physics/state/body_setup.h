#pragma once

#include "base/result.h"
#include "physics/state/records.h"

// From a user's definition of a body to what the world stores.

namespace apsis::physics {

/// Whether its numbers are finite and its rotation is not zero.
bool is_valid(const Pose& pose);

Result<> check(const BodyDefinition& definition);

Result<> check_mass(float mass);

void set_inertia(Body& body, const Shape& shape, float mass, bool keeps_spin);

Body body_of(const BodyDefinition& definition);
Traits traits_of(const BodyDefinition& definition);

/// Where a shape's principal frame is when its own is at `pose`, and the reverse.
Pose principal_pose(const Shape& shape, const Pose& pose);
Pose pose_from_principal(const Shape& shape, const Pose& principal);

}  // namespace apsis::physics
