#include "physics/welds/loads.h"

#include <glm/matrix.hpp>
#include <vector>

#include "physics/welds/riding.h"

namespace apsis::physics {
namespace {

/// A force, and its torque about the assembly's origin.
struct Wrench {
  static Wrench at(const DVec3& point, const DVec3& force, const DVec3& torque) {
    return {force, torque + cross(point, force)};
  }

  void add(const Wrench& other, double sign) {
    force += other.force * sign;
    torque += other.torque * sign;
  }

  DVec3 torque_about(const DVec3& point) const { return torque - cross(point, force); }

  DVec3 force{0};
  DVec3 torque{0};
};

/// A weld, and what it applies to the member that hangs from it or, in a loop, to its B.
struct Edge {
  DVec3 point{0};
  Wrench load;
};

class LoadFinder {
 public:
  LoadFinder(State& state, const Assembly& assembly)
      : state_(state),
        assembly_(assembly),
        origin_(state.bodies[assembly.members[0].body].center) {}

  void find() {
    const std::span<const Assembly::Member> members = assembly_.members;
    for (const Assembly::Member& member : members) {
      edges_.push_back(
          {member.weld == no_index ? DVec3(0) : anchor_of(member.weld), needs(member)});
    }
    // Loops start from their last loads.
    for (const uint32_t weld : assembly_.loops) {
      const Joint& joint = state_.joints[weld];
      edges_.push_back({anchor_of(weld), assembly_.is_new ? Wrench{} : load_of(weld)});
      for (const auto& [body, sign] : {std::pair(joint.body_a, 1), std::pair(joint.body_b, -1)}) {
        if (member_of(body) != no_index) {
          edges_[member_of(body)].load.add(edges_.back().load, sign);
        }
      }
    }
    for (size_t index = members.size() - 1; index > 0; --index) {
      edges_[members[index].parent].load.add(edges_[index].load, 1);
    }
    for (int sweep = assembly_.is_new ? 32 : 2; sweep > 0; --sweep) {
      for (size_t loop = 0; loop < assembly_.loops.size(); ++loop) {
        share(loop);
      }
    }

    store();
  }

 private:
  void store() {
    const std::span<const Assembly::Member> members = assembly_.members;
    for (size_t index = 0; index < edges_.size(); ++index) {
      const bool is_loop = index >= members.size();
      const uint32_t weld = is_loop ? assembly_.loops[index - members.size()] : members[index].weld;
      if (weld != no_index) {
        Joint& joint = state_.joints[weld];
        const double sign = is_loop || joint.body_b == members[index].body ? 1 : -1;
        joint.force = Vec3(edges_[index].load.force * sign);
        joint.torque = Vec3(edges_[index].load.torque_about(edges_[index].point) * sign);
      }
    }
  }

  uint32_t member_of(uint32_t body) const { return state_.seats[body].member; }

  DVec3 anchor_of(uint32_t index) const {
    const Joint& joint = state_.joints[index];
    const Body& b = state_.bodies[joint.body_b];
    return b.center - origin_ + DVec3(b.rotation * joint.frame_b.position);
  }

  Wrench load_of(uint32_t joint) const {
    return Wrench::at(anchor_of(joint), DVec3(state_.joints[joint].force),
                      DVec3(state_.joints[joint].torque));
  }

  /// On B.
  Wrench load_of(const Contact& contact, uint32_t carrier_b) const {
    // The least weight picks the first point when none bears any longer.
    Vec3 point = contact.point(0) * 1e-20F;
    float weight = 1e-20F;
    for (size_t index = 0; index < Manifold::most_points; ++index) {
      point += contact.point(index) * contact.impulses[index];
      weight += contact.impulses[index];
    }
    const DVec3 normal(contact.axes * contact.normal);
    const double substeps = state_.settings.substeps;
    const DVec3 impulse = normal * double{std::max(contact.total_impulse, 0.0F)} +
                          DVec3(contact.friction_impulse) * substeps;
    return Wrench::at(
        state_.bodies[carrier_b].center - origin_ + DVec3(contact.axes * (point / weight)),
        impulse / state_.step_seconds,
        normal * (contact.twist_impulse * substeps / state_.step_seconds));
  }

  /// What all its welds together applied to a member.
  Wrench needs(const Assembly::Member& member) const {
    const Body& body = state_.bodies[member.body];
    const Push& push = state_.pushes[member.body];
    const double seconds = state_.step_seconds;
    const DVec3 acceleration =
        DVec3(body.velocity - member.velocity) / seconds - DVec3(body.gravity);
    const DVec3 turning(angular_momentum_of(body, member.root_inverse_inertia) -
                        member.angular_momentum);
    Wrench total =
        Wrench::at(body.center - origin_,
                   acceleration * double{state_.traits[member.body].mass} - DVec3(push.force),
                   turning / seconds - DVec3(push.torque));
    state_.body_pairs.for_each(member.body, [&](uint32_t index, uint32_t /*other*/) {
      const Pair& pair = state_.pairs[index];
      state_.for_each_contact(pair, [&](uint32_t contact) {
        total.add(load_of(state_.contacts[contact], state_.carriers[pair.b]),
                  pair.b == member.body ? -1 : 1);
      });
    });
    state_.body_joints.for_each(member.body, [&](uint32_t joint, uint32_t /*other*/) {
      if (state_.joints[joint].link.moves != 0) {
        total.add(load_of(joint), state_.joints[joint].body_b == member.body ? -1 : 1);
      }
    });
    return total;
  }

  /// Lists the edges round a loop, each with the sign of a load that goes round.
  void trace(size_t loop) {
    const Joint& joint = state_.joints[assembly_.loops[loop]];
    cycle_.assign(1, {&edges_[assembly_.members.size() + loop], 1});
    // Counted from 1, so that 0 is the anchor. A member comes after its parent.
    uint32_t a = member_of(joint.body_a) + 1;
    for (uint32_t b = member_of(joint.body_b) + 1; a != b;) {
      uint32_t& deeper = a > b ? a : b;
      cycle_.emplace_back(&edges_[deeper - 1], a > b ? 1 : -1);
      deeper = assembly_.members[deeper - 1].parent + 1;
    }
  }

  /// Sends the load round one loop that leaves its welds least strained.
  void share(size_t loop) {
    trace(loop);
    const auto count = static_cast<double>(cycle_.size());
    DVec3 middle(0);
    for (const auto& [edge, sign] : cycle_) {
      middle += edge->point / count;
    }
    // A weld gives way to a torque as it would to the same force at this arm.
    const double arm = state_.bodies[assembly_.members[0].body].inner_radius;
    DMat3 stiffness(count * arm * arm);
    Wrench strain;
    for (const auto& [edge, sign] : cycle_) {
      const DVec3 lever = edge->point - middle;
      const DVec3 torque = edge->load.torque_about(edge->point);
      stiffness += DMat3(length_squared(lever)) - outerProduct(lever, lever);
      strain.add({edge->load.force * (arm * arm) + cross(lever, torque), torque}, sign);
    }
    const Wrench relief =
        Wrench::at(middle, inverse(stiffness) * strain.force, strain.torque / count);
    for (const auto& [edge, sign] : cycle_) {
      edge->load.add(relief, -sign);
    }
  }

  State& state_;
  const Assembly& assembly_;
  DVec3 origin_;

  /// One for each member, then one for each loop.
  std::vector<Edge> edges_;
  std::vector<std::pair<Edge*, double>> cycle_;
};

}  // namespace

void find_weld_loads(State& state, const Assembly& assembly) {
  LoadFinder(state, assembly).find();
}

}  // namespace apsis::physics
