#include "os/process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <cstring>
#include <thread>

#include "os/temporary.h"

namespace apsis::os {
namespace {

using Clock = std::chrono::steady_clock;

Error cannot_start(const std::string& program, int code) {
  return {fmt::format("cannot start `{}`: {}", program, std::generic_category().message(code)), {}};
}

std::vector<char*> pointers_to(const std::vector<std::string>& texts) {
  std::vector<char*> pointers(texts.size() + 1);
  std::ranges::transform(texts, pointers.begin(),
                         [](const std::string& text) { return const_cast<char*>(text.c_str()); });
  return pointers;
}

std::vector<std::string> environment_with(std::vector<std::string> settings) {
  const auto given = static_cast<ptrdiff_t>(settings.size());
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view own = *entry;
    const std::string_view name = own.substr(0, own.find('=') + 1);
    if (std::none_of(settings.begin(), settings.begin() + given,
                     [&](const std::string& setting) { return setting.starts_with(name); })) {
      settings.emplace_back(own);
    }
  }
  return settings;
}

struct Pipe {
  bool open() {
    std::array<int, 2> ends{-1, -1};
    const bool is_open = pipe2(ends.data(), O_CLOEXEC) == 0;
    ours = Descriptor(ends[0]);
    theirs = Descriptor(ends[1]);
    return is_open;
  }

  Descriptor ours;
  Descriptor theirs;
};

class Child {
 public:
  explicit Child(const Launch& launch) : launch_(launch) {}

  /// Gives 0, or the cause as in `errno`.
  int start() {
    const Descriptor input = launch_.input ? file_in_memory(*launch_.input) : Descriptor();
    if ((launch_.input && !input) ||
        (launch_.output == Output::captured && !(pipes_[0].open() && pipes_[1].open()))) {
      return errno;
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (input) {
      posix_spawn_file_actions_adddup2(&actions, input.number(), STDIN_FILENO);
    }
    if (launch_.output != Output::shared) {
      posix_spawn_file_actions_adddup2(&actions, pipes_[0].theirs.number(), STDOUT_FILENO);
      posix_spawn_file_actions_adddup2(&actions, pipes_[1].theirs.number(), STDERR_FILENO);
    }
    if (!launch_.folder.empty()) {
      posix_spawn_file_actions_addchdir_np(&actions, launch_.folder.c_str());
    }
    const int code = posix_spawnp(&id_, launch_.command[0].c_str(), &actions, nullptr,
                                  pointers_to(launch_.command).data(),
                                  pointers_to(environment_with(launch_.environment)).data());
    posix_spawn_file_actions_destroy(&actions);
    pipes_[0].theirs = {};
    pipes_[1].theirs = {};
    return code;
  }

  Result<Finished> finish() && {
    while ((pipes_[0].ours || pipes_[1].ours) && !kill_if_late()) {
      std::array<pollfd, 2> waits{
          {{pipes_[0].ours.number(), POLLIN, 0}, {pipes_[1].ours.number(), POLLIN, 0}}};
      if (poll(waits.data(), waits.size(), launch_.timeout > 0 ? 20 : -1) > 0) {
        drain(waits[0], pipes_[0], finished_.out);
        drain(waits[1], pipes_[1], finished_.err);
      }
    }
    int status = 0;
    for (pid_t ended = 0; ended != id_;) {
      const bool may_block = launch_.timeout <= 0 || finished_.timed_out;
      ended = waitpid(id_, &status, may_block ? 0 : WNOHANG);
      if (ended < 0 && errno != EINTR) {
        return failure("cannot learn how `{}` ended: {}", launch_.command[0],
                       std::generic_category().message(errno));
      }
      if (ended == 0 && !kill_if_late()) {
        std::this_thread::sleep_for(std::chrono::microseconds(200));
      }
    }
    finished_.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    finished_.status = WIFSIGNALED(status) ? 128 + finished_.signal : WEXITSTATUS(status);
    return std::move(finished_);
  }

 private:
  bool kill_if_late() {
    const std::chrono::duration<double> age = Clock::now() - started_;
    if (launch_.timeout > 0 && age.count() > launch_.timeout) {
      kill(id_, SIGKILL);
      finished_.timed_out = true;
    }
    return finished_.timed_out;
  }

  void drain(const pollfd& wait, Pipe& pipe, std::string& text) {
    if (wait.revents == 0) {
      return;
    }
    std::array<char, 65536> block;
    const ssize_t count = read(wait.fd, block.data(), block.size());
    if (count > 0) {
      const size_t room = launch_.most_output_bytes - text.size();
      text.append(block.data(), std::min(static_cast<size_t>(count), room));
      finished_.output_is_cut = finished_.output_is_cut || static_cast<size_t>(count) > room;
    } else if (count == 0 || errno != EINTR) {
      pipe.ours = {};
    }
  }

  const Launch& launch_;
  Clock::time_point started_ = Clock::now();
  std::array<Pipe, 2> pipes_;
  pid_t id_ = 0;
  Finished finished_;
};

}  // namespace

std::string Finished::how_it_ended() const {
  if (timed_out) {
    return "ran out of time";
  }
  const char* name = sigdescr_np(signal);
  return signal != 0 ? fmt::format("ended by signal {} ({})", signal, name != nullptr ? name : "?")
                     : fmt::format("ended with status {}", status);
}

Result<Finished> run_process(const Launch& launch) {
  std::fflush(stdout);
  Child child(launch);
  if (const int code = child.start(); code != 0) {
    return failure(cannot_start(launch.command[0], code));
  }
  return std::move(child).finish();
}

Error replace_process(const std::vector<std::string>& command) {
  std::fflush(stdout);
  execv(command[0].c_str(), pointers_to(command).data());
  return cannot_start(command[0], errno);
}

}  // namespace apsis::os
