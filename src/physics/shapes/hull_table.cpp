#include "physics/shapes/hull_table.h"

#include <algorithm>

namespace apsis::physics {
namespace {

/// Calls `fill(run, lane, item)` for every lane of enough runs to hold `items`.
template <typename Runs, typename Items, typename Fill>
void lay_out(Runs& runs, const Items& items, const Fill& fill) {
  runs.resize((items.size() + HullTable::width - 1) / HullTable::width);
  for (size_t index = 0; index < runs.size() * HullTable::width; ++index) {
    fill(runs[index / HullTable::width], index % HullTable::width,
         items[std::min(index, items.size() - 1)]);
  }
}

void set(HullTable::Run3& run, size_t lane, const Vec3& value) {
  for (int axis = 0; axis < 3; ++axis) {
    run[axis][lane] = value[axis];
  }
}

}  // namespace

HullTable::HullTable(const Hull& hull) {
  ridges.reserve(hull.edges.size());
  for (const Hull::Edge& edge : hull.edges) {
    const Vec3 along = hull.vertices[edge.head] - hull.vertices[edge.tail];
    ridges.push_back({.tail = hull.vertices[edge.tail],
                      .length = length(along),
                      .direction = direction_or(along, Vec3(0)),
                      .left = hull.faces[edge.left].normal,
                      .right = hull.faces[edge.right].normal});
  }
  lay_out(vertices, hull.vertices,
          [](Vertices& run, size_t lane, const Vec3& vertex) { set(run.points, lane, vertex); });
  lay_out(faces, hull.faces, [](Faces& run, size_t lane, const Hull::Face& face) {
    set(run.normals, lane, face.normal);
    run.offsets[lane] = face.offset;
  });
  lay_out(edges, ridges, [](Edges& run, size_t lane, const Ridge& ridge) {
    set(run.tails, lane, ridge.tail);
    set(run.lefts, lane, ridge.left);
    set(run.rights, lane, ridge.right);
    set(run.directions, lane, ridge.direction);
  });
}

}  // namespace apsis::physics
