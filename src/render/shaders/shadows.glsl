// Reads the maps that passes/shadow_pass.cpp draws.

layout(binding = 0) uniform sampler2DArrayShadow shadow_maps;

// The share of the sun's light that reaches a point of a surface.
float sunlit_share(vec3 offset, vec3 normal) {
  vec3 point = offset * frame.sun_axes;
  vec4 cascade = frame.cascades[CASCADES - 1];
  float layer = CASCADES - 1;
  float faded = smoothstep(0.85, 1, distance(point, cascade.xyz) / cascade.w);
  for (int index = CASCADES - 2; index >= 0; --index) {
    vec4 smaller = frame.cascades[index];
    vec3 away = point - smaller.xyz;
    if (dot(away, away) < 0.95 * smaller.w * smaller.w) {
      cascade = smaller;
      layer = index;
    }
  }

  // Lifted until the filter clears the surface itself, which takes more as the light grazes it.
  vec3 lift = normal * frame.sun_axes;
  lift *= 0.3 + 0.75 * (SHADOW_TAPS + 1) * length(lift.xy);
  vec3 place = (point - cascade.xyz) * (0.5 / cascade.w) + 0.5 + lift / SHADOW_TEXELS;

  float lit = 0;
  for (int y = 0; y < SHADOW_TAPS; ++y) {
    for (int x = 0; x < SHADOW_TAPS; ++x) {
      vec2 tap = (vec2(x, y) - 0.5 * (SHADOW_TAPS - 1)) / SHADOW_TEXELS;
      lit += texture(shadow_maps, vec4(place.xy + tap, layer, max(place.z, 0)));
    }
  }
  return max(lit / (SHADOW_TAPS * SHADOW_TAPS), faded);
}
