#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace apsis::cli {

/// A line on stderr that counts through long work. It shows only on a terminal, and only once the
/// work has lasted a moment, and is erased at the end.
class Progress {
 public:
  Progress(std::string label, int64_t total);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void show(int64_t done);

 private:
  std::string label_;
  int64_t total_;
  bool on_terminal_;
  bool is_shown_ = false;
  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

}  // namespace apsis::cli
