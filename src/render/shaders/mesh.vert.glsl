#include "frame.glsl"
#include "instance.glsl"
#include "surface.glsl"

out Surface surface;
flat out Material material;

void main() {
  vec3 position = fitted_vertex();
  vec3 offset = offset_and_stretch.xyz + rotate(rotation, position);

  // No primitive is scaled in a way that tilts its normals.
  surface = Surface(offset, rotate(rotation, vertex_normal), position, vertex_normal);
  material = Material(scale_and_pattern_size, color_and_roughness, accent_and_glow);
  gl_Position = frame.projection * vec4(offset, 1);
}
