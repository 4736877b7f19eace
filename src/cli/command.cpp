#include "cli/command.h"

#include <CLI/CLI.hpp>
#include <charconv>
#include <cstdio>

#include "base/jobs.h"

namespace apsis::cli {

void Options::flag(const std::string& name, bool& value, const std::string& help) {
  command_.add_flag(name, value, help);
}

void Options::text(const std::string& name, std::string& value, const std::string& help) {
  command_.add_option(name, value, help)->capture_default_str();
}

void Options::texts(const std::string& name, std::vector<std::string>& values,
                    const std::string& help) {
  command_.add_option(name, values, help)->capture_default_str();
}

void Options::number(const std::string& name, int64_t& value, int64_t least, int64_t most,
                     const std::string& help) {
  // CLI11's own conversion reads 010 as octal, and clamps what overflows.
  const auto parse = [=, &value](const std::string& text) {
    const char* end = text.data() + text.size();
    const std::from_chars_result parsed = std::from_chars(text.data(), end, value);
    if (parsed.ec != std::errc() || parsed.ptr != end || value < least || value > most) {
      throw CLI::ValidationError(fmt::format("{} must be a whole number from {} to {}, but is `{}`",
                                             name, least, most, text));
    }
  };
  command_.add_option_function<std::string>(name, parse, help)->type_name("N");
}

void Options::choice(const std::string& name, std::string& value,
                     const std::vector<std::string>& choices, const std::string& help) {
  command_.add_option(name, value, help)->check(CLI::IsMember(choices))->capture_default_str();
}

void Options::threads(int64_t& value) {
  number("--threads", value, 0, Jobs::most_threads,
         "Threads to use; by default, one for each core");
}

void Options::require(const std::string& name) {
  command_.get_option(name)->required();
}

void Options::rest(std::vector<std::string>& values, const std::string& help) {
  rest_ = &values;
  command_.footer(help);
}

Exit run_program(std::span<const Command> commands, int argument_count, char** arguments) {
  CLI::App program("Apsis, a deterministic game engine", "apsis");
  program.set_version_flag("--version", "apsis " APSIS_VERSION);
  program.require_subcommand(0, 1);
  program.failure_message([](const CLI::App* /*app*/, const CLI::Error& error) {
    return to_string(Error{error.what(), {}}) + "\nRun with --help to see what is accepted.\n";
  });

  std::vector<std::function<Exit()>> actions;
  for (const Command& command : commands) {
    Options options(*program.add_subcommand(command.name, command.summary));
    actions.push_back(command.declare(options));
    // CLI11 would give a meaning to `++`, `[a,b]` and a second `--`.
    if (options.rest() != nullptr && argument_count > 1 && command.name == arguments[1]) {
      char** const end = arguments + argument_count;
      char** const dashes = std::find(arguments, end, std::string_view("--"));
      options.rest()->assign(dashes == end ? end : dashes + 1, end);
      argument_count = static_cast<int>(dashes - arguments);
    }
  }
  try {
    program.parse(argument_count, arguments);
  } catch (const CLI::ParseError& error) {
    return program.exit(error) == 0 ? Exit::success : Exit::usage;
  }
  for (size_t index = 0; index < commands.size(); ++index) {
    if (program.got_subcommand(commands[index].name)) {
      return actions[index]();
    }
  }
  std::fputs(program.help().c_str(), stderr);
  return Exit::usage;
}

Exit fail(std::span<const Error> errors) {
  for (const Error& error : errors) {
    std::fputs((to_string(error) + "\n").c_str(), stderr);
  }
  return Exit::failure;
}

Exit fail(const Error& error) {
  return fail(std::span(&error, 1));
}

Exit misuse(std::string message) {
  fail(Error{std::move(message), {}});
  return Exit::usage;
}

Exit print(const std::string& text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    return fail(Error{"cannot write the output", {}});
  }
  return Exit::success;
}

}  // namespace apsis::cli
