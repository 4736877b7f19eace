#include "display.glsl"
#include "frame.glsl"
#include "shadows.glsl"
#include "surface.glsl"

in Surface surface;
flat in Material material;
out vec4 pixel;

#include "patterns.glsl"

vec3 surface_color() {
  vec3 point = surface.local_position / material.scale_and_pattern_size.w;
  float blur = max(length(dFdx(point)), length(dFdy(point)));
  return pattern(point, surface.local_normal, blur, material.color_and_roughness.rgb,
                 material.accent_and_glow.rgb);
}

// More comes from above than from below, and more from opposite the sun than from beside it, so
// that things in the shade keep their shape.
vec3 ambient_light(vec3 normal) {
  float sideways = dot(normal - frame.up * dot(normal, frame.up), frame.sun_axes[2]);
  return frame.ambient * (0.75 + 0.25 * dot(normal, frame.up) - 0.15 * sideways);
}

// The GGX lobe of a surface that reflects 4% head on, with Kelemen's visibility term. It is faded
// out as the surface becomes matt.
float highlight(vec3 normal, float roughness) {
  vec3 between = frame.sun_axes[2] - normalize(surface.offset);
  float length_squared = max(dot(between, between), 0.4);
  float aligned = dot(normal, between);
  float width = max(roughness * roughness, 0.02);
  float falloff = 1 + aligned * aligned / length_squared * (width * width - 1);
  return 0.04 * (1 - width) * width * width / (falloff * falloff * length_squared);
}

void main() {
  vec3 normal = normalize(surface.normal);
  vec3 color = surface_color();
  float facing_sun = max(dot(normal, frame.sun_axes[2]), 0);
  vec3 sunlight = frame.sun_light * (facing_sun * sunlit_share(surface.offset, normal));
  vec3 light = color * (sunlight + ambient_light(normal) + material.accent_and_glow.a);
  pixel = to_display(light + sunlight * highlight(normal, material.color_and_roughness.a));
}
