#include "runtime/traps.h"

#include <unwind.h>

#include <algorithm>
#include <cstdlib>
#include <map>

#include "runtime/values.h"

namespace apsis::runtime {
namespace {

constexpr size_t most_frames_shown = 20;

/// Finds the script's calls among the return addresses on this stack.
class StackWalk {
 public:
  /// For `innermost`, if that call has a mark like any other.
  static constexpr FrameId marked = UINT32_MAX;

  StackWalk(const Manifest& manifest, std::vector<FrameId>& frames, FrameId innermost)
      : manifest_(manifest), frames_(frames), innermost_(innermost) {
    for (const CallMark& mark : std::span(manifest.marks_begin, manifest.marks_end)) {
      marks_.emplace(reinterpret_cast<uintptr_t>(&mark) + mark.distance, mark.frame);
    }
  }

  void run() {
    _Unwind_Backtrace(
        [](_Unwind_Context* call, void* walk) {
          return static_cast<StackWalk*>(walk)->visit(_Unwind_GetIP(call)) ? _URC_NO_REASON
                                                                           : _URC_END_OF_STACK;
        },
        this);
  }

 private:
  bool visit(uintptr_t address) {
    if (address < reinterpret_cast<uintptr_t>(manifest_.code_begin) ||
        address > reinterpret_cast<uintptr_t>(manifest_.code_end)) {
      return true;
    }
    FrameId frame = 0;
    if (innermost_ != marked) {
      frame = std::exchange(innermost_, marked);
    } else if (const auto mark = marks_.lower_bound(address); mark != marks_.end()) {
      frame = mark->second;
    }
    for (; frame != 0; frame = manifest_.frames[frame].caller) {
      if (manifest_.frames[frame].is_standard == 0) {
        frames_.push_back(frame);
      }
    }
    return frames_.size() <= most_frames_shown;
  }

  const Manifest& manifest_;
  std::vector<FrameId>& frames_;
  FrameId innermost_;
  std::map<uintptr_t, FrameId> marks_;
};

/// Nothing that owns memory may be alive in a caller, as it is never destroyed.
[[noreturn]] void leave_with_stack(Strand& strand, FrameId innermost) {
  if (strand.ending && strand.ending->message) {
    StackWalk(*strand.manifest, strand.ending->frames, innermost).run();
  }
  strand.leave();
}

std::string integer_name(int64_t bits) {
  return bits == -64 ? "int" : fmt::format("{}{}", bits < 0 ? 'i' : 'u', std::abs(bits));
}

std::string describe(const Context& context, Fault fault, uint64_t first, uint64_t second) {
  const auto value = static_cast<int64_t>(first);
  switch (fault) {
    case Fault::message:
      return std::string(view(context, String{first, second}));
    case Fault::index:
      return fmt::format("index {} is out of bounds: the length is {}", value, second);
    case Fault::overflow:
      return "integer overflow";
    case Fault::division_by_zero:
      return "division by zero";
    case Fault::shift:
      return fmt::format("cannot shift by {}: the count must be from 0 to {}", value, second - 1);
    case Fault::signed_conversion:
    case Fault::unsigned_conversion:
      return fmt::format(
          "integer overflow: {} does not fit in `{}`",
          fault == Fault::signed_conversion ? std::to_string(value) : std::to_string(first),
          integer_name(static_cast<int64_t>(second)));
    case Fault::overlap:
      return "two `mut` loans overlap: the same place is lent twice";
    case Fault::depth:
      return "call depth limit reached: the recursion is too deep";
    case Fault::host:
      break;
  }
  return "a constant or the body of a `parallel_for` cannot print or touch the host";
}

}  // namespace

void trap(Context& context, std::string_view message) {
  context.strand->ending = Ending{.message = std::string(message)};
  pass_on(context);
}

void stop(Context& context, int status) {
  context.strand->ending = Ending{.status = status};
  pass_on(context);
}

void trap_fault(Context& context, FrameId frame, uint32_t fault, uint64_t first, uint64_t second) {
  context.strand->ending =
      Ending{.message = describe(context, static_cast<Fault>(fault), first, second)};
  leave_with_stack(*context.strand, frame);
}

void trap_quota(Context& context) {
  context.strand->ending = Ending{.message = "out of memory: the script's memory quota is used up"};
  pass_on(context);
}

void pass_on(Context& context) {
  leave_with_stack(*context.strand, StackWalk::marked);
}

Location location_of(const Manifest& manifest, FrameId frame) {
  const Frame& found = manifest.frames[frame];
  return {manifest.texts + found.file, static_cast<int>(found.line),
          static_cast<int>(found.column)};
}

std::string describe_trap(const Manifest& manifest, const std::string& message,
                          const std::vector<FrameId>& frames) {
  // Each line goes through `to_string`, which escapes what could drive a terminal.
  const auto escaped = [](const std::string& line) {
    const std::string prefix = to_string(Error{});
    return to_string(Error{line, {}}).substr(prefix.size());
  };
  std::string text =
      to_string(Error{"", frames.empty() ? Location{} : location_of(manifest, frames[0])});
  for (size_t begin = 0; begin <= message.size();) {
    const size_t end = std::min(message.find('\n', begin), message.size());
    text += escaped(message.substr(begin, end - begin)) + "\n";
    begin = end + 1;
  }
  for (const FrameId frame : std::span(frames).first(std::min(frames.size(), most_frames_shown))) {
    const Location place = location_of(manifest, frame);
    text +=
        escaped(fmt::format("  in {} at {}:{}:{}", manifest.texts + manifest.frames[frame].function,
                            place.file, place.line, place.column));
    text += "\n";
  }
  return frames.size() > most_frames_shown ? text + "  and further calls\n" : text;
}

}  // namespace apsis::runtime
