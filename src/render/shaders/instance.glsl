// A vertex, and the instance it is drawn for; see gpu/batches.h.

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec4 offset_and_stretch;
layout(location = 3) in vec4 rotation;
layout(location = 4) in vec4 scale_and_pattern_size;
layout(location = 5) in vec4 color_and_roughness;
layout(location = 6) in vec4 accent_and_glow;

vec3 rotate(vec4 quaternion, vec3 vector) {
  return vector + 2 * cross(quaternion.xyz, cross(quaternion.xyz, vector) + quaternion.w * vector);
}

// The vertex in the object's own coordinates.
vec3 fitted_vertex() {
  float pull = sign(vertex_position.y) * offset_and_stretch.w;
  return vertex_position * scale_and_pattern_size.xyz + vec3(0, pull, 0);
}
