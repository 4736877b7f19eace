#include "physics/collide/distance.h"

#include "physics/collide/simplex.h"

namespace apsis::physics {

CoreDistance core_distance(const Convex& a, const Convex& b) {
  constexpr int most_iterations = 64;
  constexpr double touching_squared = 1e-18;
  Simplex simplex(Simplex::Vertex::against(b.position - a.position, a, b));
  double squared = length_squared(simplex.nearest());
  for (int iteration = 0; iteration < most_iterations && squared > touching_squared; ++iteration) {
    const auto vertex = Simplex::Vertex::against(simplex.nearest(), a, b);
    if (dot(vertex.difference, simplex.nearest()) >= squared * (1 - 1e-9) ||
        !simplex.add(vertex, squared)) {
      break;
    }
    squared = length_squared(simplex.nearest());
  }

  CoreDistance result{simplex.on_a()};
  if (squared > touching_squared) {
    result.distance = std::sqrt(squared);
    result.normal = simplex.nearest() / result.distance;
  }
  return result;
}

}  // namespace apsis::physics
