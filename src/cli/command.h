#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "base/result.h"

// A command is a file with one function that returns a `Command`, listed in `main.cpp`. It declares
// its options through `Options`, so that only one file compiles CLI11.

namespace CLI {
class App;
}

namespace apsis::cli {

enum class Exit : uint8_t { success = 0, failure = 1, usage = 2 };

/// Binds a command's arguments to variables, which must outlive the command. A name such as
/// "--steps" makes an option, and one such as "path" a positional argument.
class Options {
 public:
  explicit Options(CLI::App& command) : command_(command) {}

  void flag(const std::string& name, bool& value, const std::string& help);
  void text(const std::string& name, std::string& value, const std::string& help);
  void texts(const std::string& name, std::vector<std::string>& values, const std::string& help);
  void number(const std::string& name, int64_t& value, int64_t least, int64_t most,
              const std::string& help);
  void choice(const std::string& name, std::string& value, const std::vector<std::string>& choices,
              const std::string& help);

  /// Adds `--threads`, where 0 stands for one for each core.
  void threads(int64_t& value);

  /// Makes an option that is already declared compulsory.
  void require(const std::string& name);

  /// Takes whatever follows `--`, as it is.
  void rest(std::vector<std::string>& values, const std::string& help);

  /// What `rest` was given, or null.
  std::vector<std::string>* rest() const { return rest_; }

 private:
  CLI::App& command_;
  std::vector<std::string>* rest_ = nullptr;
};

struct Command {
  std::string name;
  std::string summary;

  /// Declares the options, and returns what runs once they are parsed.
  std::function<Exit()> (*declare)(Options& options);
};

/// Parses the arguments and runs the command that they name.
Exit run_program(std::span<const Command> commands, int argument_count, char** arguments);

/// Prints to stderr, and returns `Exit::failure`.
Exit fail(std::span<const Error> errors);
Exit fail(const Error& error);

/// Prints to stderr, and returns `Exit::usage`.
Exit misuse(std::string message);

/// Prints to stdout. Fails if that cannot be written.
Exit print(const std::string& text);

}  // namespace apsis::cli
