// Random values tied to the cells of a grid.

const uvec3 cell_strides = uvec3(0x8DA6B343u, 0xD8163841u, 0xCB1AB31Fu);

uvec4 scramble(uvec4 bits) {
  return (bits ^ (bits >> 15)) * 0x2C1B3C6Du;
}

vec4 to_fractions(uvec4 bits) {
  return vec4(ivec4(bits >> 8)) / 16777216.0;
}

uint cell_key(vec3 cell) {
  uvec3 parts = uvec3(ivec3(cell)) * cell_strides;
  return parts.x + parts.y + parts.z;
}

// Four numbers from 0 to 1.
vec4 random_in(vec3 cell) {
  return to_fractions(scramble(scramble(cell_key(cell) + uvec4(0, cell_strides / 3))));
}

// Wanders smoothly between -1 and 1, about once in each unit of distance.
float noise(vec3 point) {
  vec3 cell = floor(point);
  vec3 blend = point - cell;
  blend *= blend * (3 - 2 * blend);
  uvec4 keys = cell_key(cell) + uvec4(0, cell_strides.xy, cell_strides.x + cell_strides.y);
  vec4 square =
      mix(to_fractions(scramble(keys)), to_fractions(scramble(keys + cell_strides.z)), blend.z);
  vec2 line = mix(square.xy, square.zw, blend.y);
  return 2 * mix(line.x, line.y, blend.x) - 1;
}

// Turns each layer of noise against the last, which hides the grid.
const mat3 noise_twist = mat3(0, 0.8, 0.6, -0.8, 0.36, -0.48, -0.6, -0.48, 0.64);
