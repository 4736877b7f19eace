#pragma once

#include <string>
#include <vector>

#include "lang/source/sources.h"

namespace apsis::lang {

struct Diagnostic {
  struct Note {
    Span span;
    std::string message;
  };

  Diagnostic& help(std::string text) {
    advice = std::move(text);
    return *this;
  }

  Diagnostic& note(const Span& place, std::string text) {
    notes.push_back({place, std::move(text)});
    return *this;
  }

  /// It has no file if the error is about the program as a whole.
  Span span;
  std::string message;

  /// The way out, if one is known.
  std::string advice;

  /// Other places that bear on it.
  std::vector<Note> notes;
};

class Diagnostics {
 public:
  /// The reference lasts until the next error.
  template <typename... Arguments>
  Diagnostic& error(const Span& span, fmt::format_string<Arguments...> format,
                    Arguments&&... arguments) {
    return all_.emplace_back(
        Diagnostic{span, fmt::format(format, std::forward<Arguments>(arguments)...), {}, {}});
  }

  bool empty() const { return all_.empty(); }
  const std::vector<Diagnostic>& all() const { return all_; }

 private:
  std::vector<Diagnostic> all_;
};

/// All of them in order of place, each as `file:line:column: error: message`, then its source line
/// with carets, its notes and its advice. Repeats are dropped, and only the first 100 are shown.
std::string render(const Diagnostics& diagnostics, const Sources& sources);

}  // namespace apsis::lang
