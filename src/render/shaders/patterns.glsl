// The patterns of render/object.h, in its order. Each gives the colour at `point`, which is in
// units of the pattern's size. `blur` is the width of a pixel in those units: detail fades out
// before it is fine enough to shimmer.

#include "noise.glsl"

float fading(float blur) {
  return clamp(1.25 - 2 * blur, 0, 1);
}

#if PATTERN == 0

vec3 pattern(vec3 point, vec3 normal, float blur, vec3 color, vec3 accent) {
  return color;
}

#elif PATTERN == 1

vec3 pattern(vec3 point, vec3 normal, float blur, vec3 color, vec3 accent) {
  point = noise_twist * point;
  float broad = noise(point) * fading(blur);
  point = noise_twist * point * 4.3;
  float middle = noise(point) * fading(blur * 4.3);
  point = noise_twist * point * 6.1;
  float fine = noise(point) * fading(blur * 26);

  // Bands with crisp edges look as sharp from close by as from afar.
  float level = broad + 0.35 * middle + 0.1 * fine;
  vec3 bands = clamp((level - vec3(-0.3, 0.05, 0.4)) / (0.02 + 2.5 * blur) + 0.5, 0, 1);
  float flecks = clamp((fine + 0.3 * middle - 0.7) / (0.04 + 40 * blur), 0, 1);
  return mix(color, accent, dot(bands, vec3(1 / 3.0))) * (1 + 0.03 * fine + 0.22 * flecks);
}

#elif PATTERN == 2

// Planks lie across the longer side of each face, inside a frame.
vec3 pattern(vec3 point, vec3 normal, float blur, vec3 color, vec3 accent) {
  vec3 reach = material.scale_and_pattern_size.xyz / material.scale_and_pattern_size.w;
  vec3 facing = abs(normal);
  vec4 face = facing.y > 0.7        ? vec4(point.zx, reach.zx)
              : facing.x > facing.z ? vec4(point.yz, reach.yz)
                                    : vec4(point.yx, reach.yx);
  face = face.z >= face.w ? face : face.yxwz;

  float along = face.x + face.z;
  float plank = floor(along);
  float grain = noise(vec3(along * 7, face.y * 0.6, plank * 3)) * fading(blur * 7);
  float tint = noise(vec3(plank, 0, 0)) * fading(blur);
  vec2 to_edge = abs(face.zw - abs(face.xy));
  float to_frame = min(to_edge.x, to_edge.y) - 0.45;
  float in_frame = 1 - smoothstep(-blur, blur, to_frame);
  float to_gap = min(mix(0.5 - abs(along - plank - 0.5), 1, in_frame), abs(to_frame));
  float gap = (1 - smoothstep(0, 0.04 + blur, to_gap)) * 0.06 / (0.06 + blur);
  return mix(color * (1 + 0.16 * tint), accent, in_frame) * (1 + 0.1 * grain) * (1 - 0.75 * gap);
}

#else

vec3 pattern(vec3 point, vec3 normal, float blur, vec3 color, vec3 accent) {
  // A flat face may lie just where two cubes meet, so it shows the squares of its own plane.
  vec3 wave = abs(fract(point * 0.5 - 0.25) - 0.5) * 2 - 0.5;
  vec3 sides = clamp(wave / max(0.5 * fwidth(point), 1e-5), -1, 1);
  sides = mix(sides, vec3(1), greaterThan(abs(normal), vec3(0.999999)));
  return mix(color, accent, 0.5 + 0.5 * sides.x * sides.y * sides.z * fading(blur * 0.5));
}

#endif
