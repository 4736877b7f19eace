// Sparks from a fountain are pulled by gravity wells, bounce off the floor and burn out.

#include <cmath>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>
#include <iostream>
#include <vector>

#include "common.h"

namespace {

using glm::dvec3;

constexpr double dt = 1.0 / 60;

struct Particle {
  dvec3 position;
  dvec3 velocity;
  double life;
};

struct Well {
  dvec3 position;
  double strength;
};

dvec3 scatter(Dice& dice, double reach) {
  return {dice.between(-reach, reach), dice.between(0, reach), dice.between(-reach, reach)};
}

Particle emit(Dice& dice) {
  return {{0, 1, 0}, scatter(dice, 12), dice.between(1, 5)};
}

dvec3 pull_at(const dvec3& position, const std::vector<Well>& wells) {
  dvec3 pull{0, -9.8, 0};
  for (const Well& well : wells) {
    const dvec3 offset = well.position - position;
    const double squared = dot(offset, offset) + 0.5;
    pull += offset * (well.strength / (squared * std::sqrt(squared)));
  }
  return pull;
}

void step(std::vector<Particle>& particles, const std::vector<Well>& wells, Dice& dice) {
  for (Particle& particle : particles) {
    particle.velocity += (pull_at(particle.position, wells) - particle.velocity * 0.1) * dt;
    particle.position += particle.velocity * dt;
    if (particle.position.y < 0) {
      particle.position.y = -particle.position.y;
      particle.velocity.y *= -0.6;
    }
    particle.life -= dt;
    if (particle.life <= 0) {
      particle = emit(dice);
    }
  }
}

}  // namespace

int main() {
  Dice dice;
  std::vector<Well> wells(5);
  for (Well& well : wells) {
    well = {scatter(dice, 20), dice.between(50, 200)};
  }
  std::vector<Particle> particles(10'000);
  for (Particle& particle : particles) {
    particle = emit(dice);
  }

  for (int frame = 0; frame < 1'500; ++frame) {
    step(particles, wells, dice);
  }

  int64_t checksum = 0;
  for (const Particle& particle : particles) {
    checksum = fold_in(checksum, static_cast<int64_t>(length(particle.position) * 1000));
  }
  std::cout << checksum << '\n';
}
