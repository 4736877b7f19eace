#include "physics/solver/group.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "physics/solver/passes.h"

namespace apsis::physics {
namespace {

/// The bodies of a group are cut into up to this many runs, so that threads share fewer of them.
constexpr uint32_t most_regions = 4;
constexpr size_t contacts_per_region = 3000;

/// Within a colour, joints go by kind, then contacts by region and by their number of points.
constexpr uint32_t kind_count = joint_kind_count + most_regions * Manifold::most_points;

/// Gives each link a key by which to sort it.
class Keys {
 public:
  Keys(std::span<const uint32_t> slots, uint32_t body_count)
      : slots_(slots), body_count_(body_count) {}

  uint32_t of(const Link& link, uint32_t kind) {
    return (link.color == Link::overflow ? overflow_color(link) : link.color) * kind_count + kind;
  }

 private:
  /// The first colour after those of the overflowing links that came before it on its bodies.
  uint32_t overflow_color(const Link& link) {
    next_colors_.resize(body_count_, Link::overflow);
    uint32_t& a = next_colors_[slots_[link.dynamic_body()]];
    uint32_t& b = next_colors_[slots_[(link.moves & Link::moves_b) != 0 ? link.b : link.a]];
    const uint32_t color = std::max(a, b);
    a = b = color + 1;
    return color;
  }

  std::span<const uint32_t> slots_;
  uint32_t body_count_;
  std::vector<uint32_t> next_colors_;
};

void add_blocks(Group& group, std::span<const Link* const> links, bool is_joint,
                std::span<const uint32_t> slots) {
  for (size_t first = 0; first < links.size(); first += Block::width) {
    const auto spare_slot = static_cast<uint32_t>(group.slot_count());
    Block& block = group.blocks.emplace_back();
    block.count = static_cast<uint32_t>(std::min<size_t>(Block::width, links.size() - first));
    block.is_joint = is_joint;
    block.joint_kind = is_joint ? static_cast<JointKind>(links[first]->kind) : JointKind{};
    block.first_line = group.line_count;
    group.line_count += is_joint ? joint_block_lines(block.joint_kind) : contact_block_lines();
    for (uint32_t lane = 0; lane < Block::width; ++lane) {
      const Link& link = *links[first + std::min(lane, block.count - 1)];
      block.items[lane] = link.item;
      block.bodies_a[lane] = link.a;
      block.bodies_b[lane] = link.b;
      block.slots_a[lane] = (link.moves & Link::moves_a) != 0 ? slots[link.a] : spare_slot;
      block.slots_b[lane] = (link.moves & Link::moves_b) != 0 ? slots[link.b] : spare_slot;
    }
  }
}

}  // namespace

void Group::lay_out(std::span<const uint32_t> slots) {
  Keys maker(slots, body_count);
  std::vector<uint32_t> keys;
  keys.reserve(joints.size() + contacts.size());
  bounces = false;
  for (const Link& link : joints) {
    keys.push_back(maker.of(link, link.kind));
  }
  const uint64_t regions =
      std::bit_floor(std::clamp<size_t>(contacts.size() / contacts_per_region, 1, most_regions));
  const uint64_t regions_per_slot = (regions << 32U) / body_count;
  for (const Link& link : contacts) {
    const auto region = static_cast<uint32_t>(slots[link.dynamic_body()] * regions_per_slot >> 32U);
    keys.push_back(
        maker.of(link, joint_kind_count + region * Manifold::most_points + link.kind - 1));
    bounces = bounces || link.bounces;
  }

  // A counting sort, which leaves `starts[key]` at the start of each key's links.
  const uint32_t colors = keys.empty() ? 0 : std::ranges::max(keys) / kind_count + 1;
  std::vector<uint32_t> starts(size_t{colors} * kind_count + 1);
  for (const uint32_t key : keys) {
    ++starts[key];
  }
  std::inclusive_scan(starts.begin(), starts.end(), starts.begin());
  std::vector<const Link*> sorted(keys.size());
  for (size_t index = keys.size(); index-- > 0;) {
    sorted[--starts[keys[index]]] =
        index < joints.size() ? &joints[index] : &contacts[index - joints.size()];
  }

  blocks.clear();
  color_ends.clear();
  line_count = 0;
  const auto between = [&](uint32_t first, uint32_t last) {
    return std::span(sorted).subspan(starts[first], starts[last] - starts[first]);
  };
  for (uint32_t key = 0; key < colors * kind_count; key += kind_count) {
    if (!between(key, key + kind_count).empty()) {
      for (uint32_t kind = 0; kind < joint_kind_count; ++kind) {
        add_blocks(*this, between(key + kind, key + kind + 1), true, slots);
      }
      add_blocks(*this, between(key + joint_kind_count, key + kind_count), false, slots);
      color_ends.push_back(static_cast<uint32_t>(blocks.size()));
    }
  }
}

}  // namespace apsis::physics
