#include "cli/progress.h"

#include <fmt/core.h>

#include "os/files.h"

namespace apsis::cli {
namespace {

constexpr std::chrono::milliseconds interval{250};
constexpr const char* erase_line = "\r\x1b[K";

}  // namespace

Progress::Progress(std::string label, int64_t total)
    : label_(std::move(label)), total_(total), on_terminal_(os::stderr_is_terminal()) {}

Progress::~Progress() {
  if (is_shown_) {
    std::fputs(erase_line, stderr);
  }
}

void Progress::show(int64_t done) {
  if (on_terminal_ && std::chrono::steady_clock::now() - last_ >= interval) {
    last_ = std::chrono::steady_clock::now();
    is_shown_ = true;
    fmt::print(stderr, "{}{} {} of {}", erase_line, label_, done, total_);
  }
}

}  // namespace apsis::cli
