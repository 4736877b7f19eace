// Bends a disc over the part of a sphere that the camera can see, by stereographic projection.
// The instance's offset is that of the sphere's nearest point, and its stretch is the tangent of
// half the angle at the centre between that point and the horizon.

#include "frame.glsl"
#include "instance.glsl"
#include "surface.glsl"

out Surface surface;
flat out Material material;

void main() {
  vec3 nearest = offset_and_stretch.xyz;
  float radius = scale_and_pattern_size.x;
  vec3 y = -normalize(nearest);
  vec3 x = normalize(abs(y.x) > 0.5 ? vec3(y.y, -y.x, 0) : vec3(0, y.z, -y.y));
  vec3 across = (x * vertex_position.x + cross(x, y) * vertex_position.z) * offset_and_stretch.w;

  float spread = dot(across, across);
  vec3 from_nearest = 2 * (across - y * spread) / (1 + spread);
  vec3 normal = y + from_nearest;
  vec3 local_normal = rotate(vec4(-rotation.xyz, rotation.w), normal);
  vec3 offset = nearest + from_nearest * radius;

  surface = Surface(offset, normal, local_normal * radius, local_normal);
  material = Material(scale_and_pattern_size, color_and_roughness, accent_and_glow);
  gl_Position = frame.projection * vec4(offset, 1);
}
