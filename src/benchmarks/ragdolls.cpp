#include "benchmarks/ragdolls.h"

#include <algorithm>

#include "physics/shapes/definitions.h"

namespace apsis::benchmarks {
namespace {

using physics::Shape;

constexpr double tile_size = 15;

/// A capsule of a figure that stands at the origin facing z, and its joint to an earlier one.
struct Bone {
  Pose pose() const {
    return {(from + to) / 2.0, rotation_by(turn_between(DVec3(0, 1, 0), to - from))};
  }

  /// Roughly, in kg m².
  double inertia() const {
    const double span = distance(from, to) + radius;
    return 1000 * pi * radius * radius * span * (span * span / 12 + radius * radius / 4);
  }

  size_t parent;
  DVec3 from;
  DVec3 to;
  double radius;
  DVec3 anchor;

  /// In degrees. With no swing, the joint is a hinge about x.
  double swing;
  double least_twist;
  double most_twist;

  /// In N m.
  float friction = 5;

  /// Those around the hips overlap, and pass through each other.
  bool is_crowded = false;
};

std::vector<Bone> make_skeleton() {
  std::vector<Bone> bones{
      {0, {-0.07, 1.01, 0}, {0.07, 1.01, 0}, 0.13},
      {0, {-0.06, 1.17, 0}, {0.06, 1.17, 0}, 0.12, {0, 1.12, 0}, 25, -15, 15, 5, true},
      {1, {-0.08, 1.29, 0}, {0.08, 1.29, 0}, 0.1, {0, 1.2, 0}, 25, -15, 15},
      {2, {-0.11, 1.44, -0.03}, {0.11, 1.44, -0.03}, 0.145, {0, 1.31, 0}, 15, -10, 10},
      {3, {0, 1.59, 0}, {0, 1.64, 0.03}, 0.07, {0, 1.58, -0.01}, 45, -15, 15, 4},
      {4, {0, 1.71, 0.05}, {0, 1.77, 0.05}, 0.0975, {0, 1.66, 0.04}, 15, -15, 15, 2}};
  for (const double side : {-1.0, 1.0}) {
    const auto at = [&](double x, double y, double z) { return DVec3(side * x, y, z); };
    const DVec3 knee = at(0.1, 0.53, 0.01);
    const DVec3 shoulder = at(0.2, 1.48, -0.07);
    const DVec3 elbow = at(0.31, 1.24, -0.07);
    bones.push_back({0, at(0.09, 0.95, 0.02), at(0.1, 0.56, 0), 0.09, at(0.09, 0.99, 0.01), 10, -50,
                     45, 5, true});
    bones.push_back({bones.size() - 1, knee, at(0.11, 0.1, -0.02), 0.075, knee, 0, -5, 45});
    bones.push_back({3, shoulder, at(0.3, 1.25, -0.07), 0.075, shoulder, 60, -5, 5});
    bones.push_back({bones.size() - 1, elbow, at(0.41, 0.97, 0), 0.05, elbow, 0, -60, 5});
  }
  return bones;
}

const std::vector<Bone>& skeleton() {
  static const std::vector<Bone> bones = make_skeleton();
  return bones;
}

physics::JointDefinition joint_of(const Bone& bone) {
  // A spring of 1 Hz and a damping ratio of 0.7 for the two bones alone.
  const double inertia = 1 / (1 / bone.inertia() + 1 / skeleton()[bone.parent].inertia());
  const physics::Spring spring{static_cast<float>(inertia * 4 * pi * pi),
                               static_cast<float>(inertia * 4 * pi * 0.7)};
  const auto between = [&](double least, double most) {
    return physics::Freedom{static_cast<float>(degrees(least)), static_cast<float>(degrees(most)),
                            bone.friction, spring};
  };
  physics::JointDefinition joint{.kind = physics::JointKind::hinge,
                                 .anchor = bone.anchor,
                                 .freedoms = {between(bone.least_twist, bone.most_twist)}};
  if (bone.swing > 0) {
    // A hip's wide twist is the stride, about x.
    const bool is_hip = bone.is_crowded && bone.anchor.x != 0;
    joint.kind = physics::JointKind::cone_twist;
    joint.axis = is_hip ? DVec3(1, 0, 0) : bone.pose().position - bone.anchor;
    joint.freedoms[1] = between(0, bone.swing);
  }
  return joint;
}

/// It replaces any earlier ragdoll of the same number.
void add_ragdoll(Scene& scene, std::span<const Shape> shapes, const DVec3& place, size_t doll) {
  const size_t first = doll * shapes.size();
  scene.pieces.resize(std::max(scene.pieces.size(), first + shapes.size()));
  for (size_t index = 0; index < shapes.size(); ++index) {
    const Bone& bone = skeleton()[index];
    const Pose pose = Pose{place}.to_outer(bone.pose());
    const physics::BodyDefinition definition{
        .pose = pose,
        .gravity = Vec3(0, -10, 0),
        .shape = shapes[index],
        .material = {.rolling_resistance = 0.2F},
        .filter = bone.is_crowded ? physics::Filter{2, 1} : physics::Filter{}};
    Scene::Piece& piece = scene.pieces[first + index];
    if (piece.body) {
      scene.world.remove_body(piece.body);
    }
    piece = {scene.world.add_body(definition).value(), pose.position};
    if (index > 0) {
      physics::JointDefinition joint = joint_of(bone);
      joint.a = scene.pieces[first + bone.parent].body;
      joint.b = piece.body;
      joint.anchor += place;
      scene.world.add_joint(joint).value();
    }
  }
}

/// A mesh of `cells` by `cells` squares, through the points `surface(u, v)` for u and v up to 1.
Shape patch(uint32_t cells, bool wraps, FunctionRef<DVec3(double, double)> surface) {
  const uint32_t side = wraps ? cells : cells + 1;
  std::vector<Vec3> vertices;
  std::vector<physics::IndexedTriangle> triangles;
  for (uint32_t row = 0; row < side; ++row) {
    for (uint32_t column = 0; column < side; ++column) {
      vertices.emplace_back(surface(1.0 * column / cells, 1.0 * row / cells));
      const auto corner = [&](uint32_t down, uint32_t across) {
        return (row + down) % side * side + (column + across) % side;
      };
      if (row < cells && column < cells) {
        triangles.push_back({corner(0, 0), corner(0, 1), corner(1, 1)});
        triangles.push_back({corner(0, 0), corner(1, 1), corner(1, 0)});
      }
    }
  }
  return Shape::mesh({vertices, triangles}).value();
}

}  // namespace

Scene ragdoll_rain(int tiles_per_side) {
  const Shape floor =
      patch(8, false, [](double u, double v) { return DVec3(v - 0.5, 0, u - 0.5) * tile_size; });
  const Shape ring = patch(16, true, [](double u, double v) {
    const double radius = tile_size / 4 + cosine(2 * pi * v);
    return DVec3(radius * cosine(2 * pi * u), radius * sine(2 * pi * u), sine(2 * pi * v));
  });
  const auto middle = [=](int column, int row) {
    return DVec3(2 * column + 1 - tiles_per_side, 0, 2 * row + 1 - tiles_per_side) *
           (tile_size / 2);
  };
  Scene scene;
  for (int tile = 0; tile < tiles_per_side * tiles_per_side; ++tile) {
    const Pose pose{middle(tile / tiles_per_side, tile % tiles_per_side)};
    scene.add_fixed(floor, pose);
    scene.add_fixed(ring, pose);
  }
  std::vector<Shape> shapes;
  for (const Bone& bone : skeleton()) {
    shapes.push_back(Shape::capsule(static_cast<float>(bone.radius),
                                    static_cast<float>(distance(bone.from, bone.to) / 2))
                         .value());
  }
  scene.before_step = [=](Scene& self) {
    const auto [burst, wait] = std::div(self.steps_taken, 64);
    if (wait != 0 && wait != 16) {
      return;
    }
    const int column = (2 * burst + wait / 16) % tiles_per_side;
    for (int doll = 0; doll < 3 * tiles_per_side; ++doll) {
      add_ragdoll(self, shapes, middle(column, doll / 3) + DVec3(0.75 * (doll % 3), 20, 0),
                  3 * tiles_per_side * column + doll);
    }
  };
  return scene;
}

double widest_joint_gap(const Scene& rain) {
  const std::vector<Bone>& bones = skeleton();
  double widest = 0;
  for (size_t first = 0; first < rain.pieces.size(); first += bones.size()) {
    for (size_t index = 1; index < bones.size(); ++index) {
      const auto anchor_on = [&](size_t bone) {
        return rain.world.pose(rain.pieces[first + bone].body)
            .to_outer(bones[bone].pose().to_local(bones[index].anchor));
      };
      widest = std::max(widest, distance(anchor_on(index), anchor_on(bones[index].parent)));
    }
  }
  return widest;
}

double part_asleep(const Scene& rain, int steps) {
  physics::World world = rain.world;
  Jobs jobs(1);
  for (; steps > 0; --steps) {
    world.step(Scene::step_seconds, jobs);
  }
  const auto asleep = std::ranges::count_if(
      rain.pieces, [&](const Scene::Piece& piece) { return world.is_asleep(piece.body); });
  return static_cast<double>(asleep) / static_cast<double>(rain.pieces.size());
}

Benchmark ragdoll_rain_benchmark() {
  return {"ragdoll_rain",
          400,
          [] { return ragdoll_rain(10); },
          {{"widest joint gap (m)", widest_joint_gap, 0, 0.039},
           {"part of the ragdolls asleep 10 s later",
            [](const Scene& rain) { return part_asleep(rain, 600); }, 1, 1}}};
}

}  // namespace apsis::benchmarks
