#include "physics/character/footing.h"

namespace apsis::physics {

FootProbe::FootProbe(const World& world, BodyId body, const CharacterSettings& settings,
                     const DVec3& up)
    : world_(world),
      settings_(settings),
      filter_{.layers = world.filter(body).collides_with,
              .as_layers = world.filter(body).layers,
              .ignore = body},
      up_(up) {}

std::optional<Footing> FootProbe::find(const DVec3& foot, double above, double below) const {
  // The thin ball finds the floor where the wide one meets a wall.
  for (const float part : {0.99F, 0.5F}) {
    const float radius = settings_.radius * part;
    const std::optional<Hit> hit =
        world_.cast_shape(Shape::sphere(radius).value(), {foot + up_ * above},
                          -up_ * (above + below + settings_.radius - radius), filter_);
    if (!hit) {
      break;
    }
    if (std::optional<Footing> ledge = ledge_at(*hit, foot)) {
      return ledge;
    }
    if (is_level(hit->normal)) {
      return Footing{hit->body, hit->point, DVec3(hit->normal)};
    }
  }
  return std::nullopt;
}

bool FootProbe::is_level(const Vec3& normal) const {
  return dot(DVec3(normal), up_) >= cosine(settings_.max_slope);
}

std::optional<Footing> FootProbe::ledge_at(const Hit& hit, const DVec3& foot) const {
  const double rise = dot(DVec3(hit.normal), up_);
  const double height = dot(hit.point - foot, up_) + settings_.radius;
  // It kicks aside what is much lighter than itself.
  if (rise < 0.02 || rise > 0.9995 || height > settings_.step_height + 0.01 ||
      world_.mass(hit.body) < settings_.mass / 2) {
    return std::nullopt;
  }
  const double reach = 0.05 * settings_.radius;
  const DVec3 beyond = hit.point + direction_or(reject(hit.point - foot, up_), DVec3(0)) * reach;
  const std::optional<Hit> top =
      world_.cast_ray(beyond + up_ * (2 * reach), -up_ * (4 * reach), filter_);
  if (!top || top->body != hit.body || !is_level(top->normal) ||
      dot(top->normal, hit.normal) > 0.9995F) {
    return std::nullopt;
  }
  return Footing{hit.body, hit.point, DVec3(top->normal), true};
}

}  // namespace apsis::physics
