#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "physics/joints/joint.h"
#include "physics/state/link.h"

namespace apsis::physics {

/// Up to sixteen links of one kind that share no dynamic body. Lanes past `count` repeat the last
/// link, so they compute and store the same values, and the solver needs no masks.
struct Block {
  static constexpr uint32_t width = 16;
  using Lanes = std::array<uint32_t, width>;

  Lanes items;
  Lanes bodies_a;
  Lanes bodies_b;

  /// Places in the group's arrays of velocities. What cannot be pushed has one that stays zero.
  Lanes slots_a;
  Lanes slots_b;

  uint32_t count;
  bool is_joint;
  JointKind joint_kind;

  /// Where its rows are in the group's workspace, in cache lines.
  size_t first_line;
};

/// Whole islands that are solved together, through all their sub-steps.
struct Group {
  /// Sorts `links` into blocks by colour. `slots` gives each dynamic body's place in `bodies`.
  void lay_out(std::span<const uint32_t> slots);

  /// Its bodies in whole blocks, then a spare slot for each block of links.
  uint32_t body_slot_count() const {
    return (body_count + Block::width - 1) / Block::width * Block::width;
  }
  size_t slot_count() const { return body_slot_count() + blocks.size(); }

  /// Whether its rows take over a megabyte, and so must be fetched ahead in each pass.
  bool is_streamed() const { return line_count > (size_t{1} << 20U) / 64; }

  /// How much work it is, counted in contacts.
  size_t weight() const { return contacts.size() + joints.size() + body_count / 2; }

  /// A range of `Plan::bodies`.
  uint32_t first_body = 0;
  uint32_t body_count = 0;

  std::vector<Link> contacts;
  std::vector<Link> joints;

  std::vector<Block> blocks;

  /// Where the blocks of each colour end.
  std::vector<uint32_t> color_ends;

  size_t line_count = 0;
  bool bounces = false;
};

}  // namespace apsis::physics
