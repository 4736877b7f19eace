// A point of a surface, on its way from a vertex shader to surface.frag.glsl.

struct Surface {
  vec3 offset;
  vec3 normal;
  vec3 local_position;
  vec3 local_normal;
};

struct Material {
  vec4 scale_and_pattern_size;
  vec4 color_and_roughness;
  vec4 accent_and_glow;
};
