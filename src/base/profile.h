#pragma once

#include <chrono>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace apsis {

/// Wall time spent in named zones of code. It belongs to one thread, and never affects results.
class Profile {
 public:
  struct Entry {
    std::string_view name;
    double seconds = 0;
    uint64_t calls = 0;
  };

  /// Charges its lifetime to `name`, which must outlive the profile.
  class Zone {
   public:
    Zone(Profile& profile, std::string_view name) : profile_(profile), name_(name) {}
    Zone(const Zone&) = delete;
    Zone& operator=(const Zone&) = delete;
    ~Zone() { profile_.add(name_, std::chrono::duration<double>(Clock::now() - start_).count()); }

   private:
    using Clock = std::chrono::steady_clock;

    Profile& profile_;
    std::string_view name_;
    Clock::time_point start_ = Clock::now();
  };

  void add(std::string_view name, double seconds);
  void clear() { entries_.clear(); }

  /// In the order in which each zone first ended.
  std::span<const Entry> entries() const { return entries_; }

 private:
  std::vector<Entry> entries_;
};

}  // namespace apsis
