// What every shader knows about the picture; gpu/frame_uniforms.cpp fills it in.
// Places are offsets from the camera, in the world's axes.

// Its lengths are in units of the height over which it fades.
struct Halo {
  vec3 toward;
  float distance;
  vec3 color;
  float radius;
};

layout(std140, binding = 0) uniform Frame {
  mat4 projection;
  mat3 rays;
  mat3 sun_axes;  // The sun lies along the third.
  vec3 sun_light;
  float pixels_per_radian;
  vec3 up;
  float stars;
  vec3 zenith;
  int halo_count;
  vec3 horizon;
  vec3 ambient;
  vec4 cascades[4];  // The centre, in the sun's axes, and the radius.
  Halo halos[4];
} frame;
