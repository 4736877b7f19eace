#include "platform/headless_context.h"

#include <epoxy/egl.h>

#include <array>

namespace apsis::platform {

Result<std::unique_ptr<HeadlessContext>> HeadlessContext::open() {
  if (!epoxy_has_egl() ||
      !epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless")) {
    return failure("drawing without a window needs Mesa's EGL; install libegl-mesa0");
  }
  EGLDisplay display = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
  if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE) {
    return failure("EGL found no graphics driver (error {:#x}); install libgl1-mesa-dri",
                   eglGetError());
  }

  constexpr std::array<EGLint, 7> attributes{EGL_CONTEXT_MAJOR_VERSION,
                                             4,
                                             EGL_CONTEXT_MINOR_VERSION,
                                             5,
                                             EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                             EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                             EGL_NONE};
  eglBindAPI(EGL_OPENGL_API);
  EGLContext context =
      eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
  if (context == EGL_NO_CONTEXT) {
    return failure("the graphics driver does not offer OpenGL 4.5 (EGL error {:#x})",
                   eglGetError());
  }
  std::unique_ptr<HeadlessContext> opened(new HeadlessContext(display, context));
  if (eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_FALSE) {
    return failure("cannot draw without a window (EGL error {:#x})", eglGetError());
  }
  return opened;
}

// The display is shared by the whole process, so it stays open.
HeadlessContext::~HeadlessContext() {
  eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  eglDestroyContext(display_, context_);
}

}  // namespace apsis::platform
