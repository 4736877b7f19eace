#pragma once

#include <SDL.h>

// SDL brings in fifty other libraries, and loading them takes twice as long as all the rest of
// starting a script. So it is loaded at its first call: `APSIS_SDL(SDL_Init)(flags)`.

#define APSIS_SDL(function)                                                                      \
  ([] {                                                                                          \
    static const auto address = reinterpret_cast<decltype(&(function))>(find_in_sdl(#function)); \
    return address;                                                                              \
  }())

namespace apsis::platform {

/// Ends the program if SDL or the function is missing, as the system's loader would.
void* find_in_sdl(const char* function);

}  // namespace apsis::platform
