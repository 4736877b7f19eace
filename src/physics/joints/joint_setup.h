#pragma once

#include "base/result.h"
#include "physics/joints/joint_record.h"

// From what a user asks of a joint to what a world stores.

namespace apsis::physics {

/// Checks all but its bodies.
Result<> check(const JointDefinition& definition);
Result<> check(JointKind kind, uint32_t index, const Freedom& freedom);
Result<> check(const Strength& strength);

/// The joint's frames on its two bodies, in the world.
std::array<Pose, 2> frames_of(const JointDefinition& definition);

FreedomRecord record_of(const Freedom& freedom);
Freedom freedom_of(const FreedomRecord& record);

/// Where a freedom stands when B's frame is at `relative` in A's. Of the twists that are whole
/// turns apart, it gives the nearest to `rough_twist`.
double position_of(JointKind kind, uint32_t index, const Pose& relative, double rough_twist);

}  // namespace apsis::physics
