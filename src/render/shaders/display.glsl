// From light to the colour of a pixel. Each sample is converted before they are averaged, so that
// edges stay smooth beside the brightest light.

// Keeps colours as they are up to a knee, then eases them towards white.
vec3 tone_map(vec3 light) {
  const float knee = 0.7;
  float peak = max(max(light.r, light.g), max(light.b, knee));
  float eased = 1 - (1 - knee) * (1 - knee) / (peak + 1 - 2 * knee);
  return mix(vec3(eased), light * (eased / peak), 1 / (1 + 0.2 * (peak - eased)));
}

vec4 to_display(vec3 light) {
  vec3 color = tone_map(light);
  vec3 curved = 1.055 * pow(color, vec3(1 / 2.4)) - 0.055;
  return vec4(mix(curved, 12.92 * color, lessThan(color, vec3(0.0031308))), 1);
}
