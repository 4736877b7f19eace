#pragma once

#include <memory>

#include "base/result.h"

namespace apsis::platform {

/// An OpenGL 4.5 core context that needs no display, current on the thread that opened it.
class HeadlessContext {
 public:
  static Result<std::unique_ptr<HeadlessContext>> open();

  HeadlessContext(const HeadlessContext&) = delete;
  HeadlessContext& operator=(const HeadlessContext&) = delete;
  ~HeadlessContext();

 private:
  HeadlessContext(void* display, void* context) : display_(display), context_(context) {}

  void* display_;
  void* context_;
};

}  // namespace apsis::platform
