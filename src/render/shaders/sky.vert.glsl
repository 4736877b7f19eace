// One triangle that covers the picture, infinitely far away.

#include "frame.glsl"

out vec3 ray;

void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4 - 1;
  ray = frame.rays * vec3(corner, 1);
  gl_Position = vec4(corner, 0, 1);
}
