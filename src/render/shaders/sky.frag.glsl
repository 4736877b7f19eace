#include "display.glsl"
#include "frame.glsl"
#include "noise.glsl"

in vec3 ray;
out vec4 pixel;

vec3 gradient(vec3 direction) {
  float height = dot(direction, frame.up);
  float low = 1 - abs(height);
  return mix(frame.zenith, frame.horizon, low * low * low) * (1 + 0.5 * min(height, 0));
}

// Each cell of a grid on a cube around the camera holds one star. Most are too faint to see.
vec3 stars(vec3 direction) {
  const float cells = 28;
  vec3 size = abs(direction);
  float longest = max(size.x, max(size.y, size.z));
  vec3 across = step(size, vec3(longest * 0.999999));
  vec3 cell = floor(direction * (cells / longest) + 0.5 * (1 - across));
  vec4 random = random_in(cell);
  vec3 away = normalize(cell + across * (0.2 + 0.6 * random.xyz)) - direction;

  // A star is never thinner than a pixel, or it would flicker as the camera turns.
  float width = max(0.75 / frame.pixels_per_radian, 0.0009);
  float rank = pow(random.w, 5);
  float shape = max(1 - dot(away, away) / (width * width * (2 + 4 * rank)), 0);
  vec3 tint = mix(vec3(1, 0.75, 0.55), vec3(0.6, 0.78, 1), fract(random.x * 64));
  return tint * (shape * shape * rank * rank * min(0.0018 / width, 2));
}

// A faint, cloudy band round the sky.
vec3 galaxy(vec3 direction) {
  float latitude = dot(direction, vec3(0.48, 0.6, 0.64));
  float band = 1 / (1 + 14 * latitude * latitude);
  float cloud = 0.55 + 0.3 * noise(direction * 3.5) + 0.15 * noise(noise_twist * direction * 10);
  return mix(vec3(0.01, 0.025, 0.07), vec3(0.085, 0.03, 0.1), cloud) * (band * cloud * cloud * 1.5);
}

// The angle from the sun is about the length of the chord.
vec3 sun(vec3 direction) {
  const float radius = 0.025;
  float angle = distance(direction, frame.sun_axes[2]);
  float disc = clamp((radius - angle) * frame.pixels_per_radian + 0.5, 0, 1);
  return frame.sun_light * (20 * disc + 0.0012 / (angle * angle + 0.0006));
}

// The glow is that of the lowest air that the ray passes through, and of the time of day there.
vec3 halo_light(Halo halo, vec3 direction) {
  vec3 lowest = direction * max(dot(direction, halo.toward), 0) - halo.toward;
  float reach = max(length(lowest), 1e-6);
  float density = exp(min(halo.radius - reach * halo.distance, 0));
  float sun_height = dot(lowest, frame.sun_axes[2]) / reach;
  float day = smoothstep(-0.45, 0.35, sun_height);
  float dusk = 4 * day * (1 - day) * density;
  float peak = max(halo.color.r, max(halo.color.g, halo.color.b));
  vec3 color = mix(halo.color, vec3(peak), 0.3 * density * density);
  return mix(color, peak * vec3(1.2, 0.45, 0.25), 0.7 * dusk) * (density * mix(0.08, 1, day));
}

void main() {
  vec3 direction = normalize(ray);
  vec3 air = gradient(direction);
  for (int index = 0; index < frame.halo_count; ++index) {
    air += halo_light(frame.halos[index], direction);
  }
  float darkness = frame.stars / (1 + 30 * air.g);
  pixel = to_display(air + sun(direction) + (stars(direction) + galaxy(direction)) * darkness);
}
