#include <algorithm>
#include <chrono>
#include <cstdio>
#include <ctime>
#include <thread>

#include "host/natives.h"

namespace apsis::host {
namespace {

namespace chrono = std::chrono;

using runtime::Context;
using runtime::native;

template <typename Clock>
double seconds_on(Context& /*context*/) {
  return chrono::duration<double>(Clock::now().time_since_epoch()).count();
}

void time_sleep(Context& /*context*/, double seconds) {
  std::fflush(stdout);
  if (seconds > 0) {
    std::this_thread::sleep_for(chrono::duration<double>(std::min(seconds, 1e9)));
  }
}

int64_t time_local_offset(Context& /*context*/, int64_t unix_seconds) {
  const std::time_t time = unix_seconds;
  std::tm local{};
  return localtime_r(&time, &local) != nullptr ? local.tm_gmtoff : 0;
}

/// The script sees to it that the year is from 0 to 9999, the month 1 to 12 and the day 1 to 31.
int64_t days_from_date(Context& /*context*/, int64_t year, int64_t month, int64_t day) {
  const chrono::sys_days days =
      chrono::year(static_cast<int>(year)) / static_cast<int>(month) / static_cast<int>(day);
  return days.time_since_epoch().count();
}

void date_from_days(Context& /*context*/, int64_t days, int64_t& year, int64_t& month,
                    int64_t& day) {
  const chrono::year_month_day date{chrono::sys_days(chrono::days(days))};
  year = static_cast<int>(date.year());
  month = static_cast<unsigned>(date.month());
  day = static_cast<unsigned>(date.day());
}

}  // namespace

Natives time_natives() {
  return {native("time_unix", seconds_on<chrono::system_clock>),
          native("time_steady", seconds_on<chrono::steady_clock>),
          native("time_sleep", time_sleep),
          native("time_local_offset", time_local_offset),
          native("days_from_date", days_from_date),
          native("date_from_days", date_from_days)};
}

}  // namespace apsis::host
