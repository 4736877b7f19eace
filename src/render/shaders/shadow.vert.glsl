#include "frame.glsl"
#include "instance.glsl"

layout(location = 0) uniform int cascade_index;

void main() {
  vec4 cascade = frame.cascades[cascade_index];
  vec3 offset = offset_and_stretch.xyz + rotate(rotation, fitted_vertex());
  vec3 place = (offset * frame.sun_axes - cascade.xyz) / cascade.w;
  gl_Position = vec4(place.xy, place.z * 0.5 + 0.5, 1);
}
