#include "os/process.h"

#include <algorithm>
#include <cstdlib>

#include "host/natives.h"
#include "host/text.h"

namespace apsis::host {
namespace {

using runtime::Array;
using runtime::Context;
using runtime::native;
using runtime::String;

bool has_zero(std::string_view text) {
  return text.find('\0') != std::string_view::npos;
}

Array<String> process_arguments(Context& context) {
  const std::vector<std::string>& arguments = static_cast<const Host*>(context.host)->arguments;
  if (!std::ranges::all_of(arguments, is_utf8)) {
    trap(context, "an argument of this program is not UTF-8");
  }
  return make_strings(context, arguments);
}

String process_variable(Context& context, const String& name, bool& is_set) {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing sets the environment.
  const char* value = std::getenv(std::string(view(context, name)).c_str());
  is_set = value != nullptr && !has_zero(view(context, name));
  return make_string(context, repaired_utf8(is_set ? value : ""));
}

void process_exit(Context& context, int64_t status) {
  stop(context, status >= 0 && status <= 255 ? static_cast<int>(status) : 255);
}

Result<os::Finished> run_checked(const os::Launch& launch) {
  if (std::ranges::any_of(launch.command, has_zero) ||
      std::ranges::any_of(launch.environment, has_zero) || has_zero(launch.folder.native())) {
    return failure("a command, its folder and its environment cannot hold `\\0`");
  }
  if (std::error_code ignored; !launch.folder.empty() && !is_directory(launch.folder, ignored)) {
    return failure(Error{"there is no such folder", {launch.folder}});
  }
  Result<os::Finished> finished = os::run_process(launch);
  if (finished && finished->timed_out) {
    return failure("`{}` was stopped after {} s", launch.command[0], launch.timeout);
  }
  if (finished && finished->output_is_cut) {
    return failure("`{}` wrote more than the limit of {} bytes", launch.command[0],
                   launch.most_output_bytes);
  }
  return finished;
}

/// Gives its status. One that is `attached` shares our streams.
int64_t process_run(Context& context, const Array<String>& command,
                    const Array<String>& environment, const String& folder, const String& input,
                    bool attached, double timeout, String& out, String& err, String& error) {
  os::Launch launch{.command = copy_strings(context, command),
                    .input = std::string(view(context, input)),
                    .folder = view(context, folder),
                    .environment = copy_strings(context, environment),
                    .timeout = timeout};
  if (attached) {
    launch.input.reset();
    launch.output = os::Output::shared;
  }
  const Result<os::Finished> finished = run_checked(launch);
  if (!finished) {
    report(context, error, finished.error());
    return 0;
  }
  append(context, out, repaired_utf8(finished->out));
  append(context, err, repaired_utf8(finished->err));
  return finished->status;
}

}  // namespace

Natives process_natives() {
  return {native("process_arguments", process_arguments),
          native("process_variable", process_variable), native("process_exit", process_exit),
          native("process_run", process_run)};
}

}  // namespace apsis::host
