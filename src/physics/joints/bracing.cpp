#include "physics/joints/bracing.h"

#include <algorithm>

namespace apsis::physics {
namespace {

struct Need {
  uint32_t body;

  /// The inertia under which the strain would be 1, in kg m².
  float inertia;
};

std::array<Need, 2> needs_of(const State& state, const Joint& joint) {
  const Body& a = state.bodies[joint.link.a];
  const Body& b = state.bodies[joint.link.b];
  const auto kind = static_cast<JointKind>(joint.link.kind);
  const Vec3 lever_a = kind == JointKind::slider || kind == JointKind::six_axis
                           ? Vec3(b.center - a.center) + b.rotation * joint.anchor_b
                           : joint.anchor_a;
  const float pull =
      length(joint.impulse) * static_cast<float>(state.step_seconds / state.settings.substeps);
  return {{{joint.link.a, pull * length(lever_a)}, {joint.link.b, pull * length(joint.anchor_b)}}};
}

std::vector<Need> find_needs(State& state) {
  std::vector<Need> needs;
  std::vector<uint8_t>& marks = state.joint_tables.is_strained;
  for (auto mark = marks.begin(); (mark = std::find(mark, marks.end(), 1)) != marks.end(); ++mark) {
    const auto joint = static_cast<uint32_t>(mark - marks.begin());
    if (state.awake_joints.contains(joint)) {
      *mark = 0;
      for (const Need& need : needs_of(state, state.joints[joint])) {
        const Vec3& roots = state.bodies[need.body].root_inverse_inertia;
        const float root = std::max({roots.x, roots.y, roots.z});
        if (need.inertia * root * root > Bracing::most_strain / 2) {
          needs.push_back(need);
          *mark = 1;
        }
      }
    }
  }
  return needs;
}

}  // namespace

Bracing::Bracing(State& state) : state_(state) {
  std::vector<Need> needs = find_needs(state);
  std::ranges::sort(needs, {}, [](const Need& need) { return std::pair(need.body, need.inertia); });
  for (size_t index = 0; index < needs.size();) {
    const uint32_t body = needs[index].body;
    float inertia = 0;
    for (; index < needs.size() && needs[index].body == body; ++index) {
      inertia += 1.5F * needs[index].inertia;
    }
    Vec3& roots = state.bodies[body].root_inverse_inertia;
    braced_.push_back({body, roots});
    roots = min(roots, Vec3(1 / std::sqrt(inertia)));
  }
}

Bracing::~Bracing() {
  for (const auto& [body, roots] : braced_) {
    state_.bodies[body].root_inverse_inertia = roots;
  }
}

}  // namespace apsis::physics
