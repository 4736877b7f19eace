#include "lang/source/diagnostics.h"

#include <algorithm>
#include <tuple>

#include "lang/source/characters.h"

namespace apsis::lang {
namespace {

constexpr size_t most_errors = 100;

// In bytes. A longer line is cut down to the part round the error.
constexpr size_t longest_line = 120;
constexpr size_t longest_lead = 60;
constexpr size_t longest_message = 2000;

/// Text that cannot drive a terminal, and the columns that it takes.
struct Shown {
  std::string text;
  size_t width = 0;
};

Shown show(std::string_view text) {
  Shown shown;
  while (!text.empty()) {
    const auto [code, size, is_valid] = first_character(text);
    std::string piece(text.substr(0, size));
    text.remove_prefix(size);
    if (code == '\t') {
      piece = "    ";
    } else if (!is_valid || code < 0x20 || code == 0x7F) {
      piece = fmt::format("\\x{:02x}", uint32_t{code});
    } else if ((code >= 0x80 && code < 0xA0) || changes_direction(code)) {
      piece = fmt::format("\\u{{{:x}}}", uint32_t{code});
    } else if (size > 1) {
      // fmt pads by columns, of which some characters take two.
      shown.width += 2 - (fmt::format("{:2}", piece).size() - size);
      shown.text += piece;
      continue;
    }
    shown.width += piece.size();
    shown.text += piece;
  }
  return shown;
}

/// Moves back to where a character starts.
size_t boundary(std::string_view text, size_t offset) {
  offset = std::min(offset, text.size());
  for (int step = 0; step < 3 && offset > 0 && offset < text.size(); ++step) {
    offset -= (static_cast<unsigned char>(text[offset]) & 0xC0U) == 0x80U ? 1 : 0;
  }
  return offset;
}

std::string show_message(std::string_view message) {
  const size_t size = boundary(message, longest_message);
  return show(message.substr(0, size)).text + (size < message.size() ? "..." : "");
}

/// The span's first line, and under it a row of `mark`.
std::string excerpt(const Span& span, const Sources& sources, int line_number, char mark) {
  const size_t line_start = sources.span_at(span.file, line_number, 1).begin;
  std::string_view line = sources.text(span.file).substr(line_start);
  line = line.substr(0, line.find('\n'));
  if (line.ends_with('\r')) {
    line.remove_suffix(1);
  }
  const auto within = [&](size_t offset) {
    return std::clamp(offset, line_start, line_start + line.size()) - line_start;
  };
  const size_t begin = within(span.begin);
  const bool is_cut = line.size() > longest_line && begin > longest_lead;
  const size_t first = is_cut ? boundary(line, begin - longest_lead) : 0;
  const size_t last = boundary(line, first + longest_line);
  const size_t end = std::clamp(within(span.end), begin, last);

  const Shown before = show((is_cut ? "..." : "") + std::string(line.substr(first, begin - first)));
  const Shown marked = show(line.substr(begin, end - begin));
  const std::string number = fmt::format("{:5}", line_number);
  return fmt::format("{} | {}{}{}{}\n{} | {}{}\n", number, before.text, marked.text,
                     show(line.substr(end, last - end)).text, last < line.size() ? "..." : "",
                     std::string(number.size(), ' '), std::string(before.width, ' '),
                     std::string(std::max<size_t>(marked.width, 1), mark));
}

std::string section(const Span& span, std::string_view label, std::string_view message, char mark,
                    const Sources& sources) {
  if (!span.file) {
    return fmt::format("{}: {}\n", label, show_message(message));
  }
  const Location place = sources.location(span);
  return fmt::format("{}:{}:{}: {}: {}\n{}", show(place.file).text, place.line, place.column, label,
                     show_message(message), excerpt(span, sources, place.line, mark));
}

std::string render_one(const Diagnostic& diagnostic, const Sources& sources) {
  std::string text = section(diagnostic.span, "error", diagnostic.message, '^', sources);
  for (const Diagnostic::Note& note : diagnostic.notes) {
    text += section(note.span, "note", note.message, '-', sources);
  }
  if (!diagnostic.advice.empty()) {
    text += fmt::format("      = help: {}\n", show_message(diagnostic.advice));
  }
  return text;
}

std::vector<const Diagnostic*> in_order(const Diagnostics& diagnostics, const Sources& sources) {
  const auto key = [&](const Diagnostic* diagnostic) {
    const Span& span = diagnostic->span;
    const std::string_view name = span.file ? sources.name(span.file) : std::string_view();
    return std::tuple(!span.file, name, span.begin, std::string_view(diagnostic->message));
  };
  std::vector<const Diagnostic*> sorted;
  for (const Diagnostic& diagnostic : diagnostics.all()) {
    sorted.push_back(&diagnostic);
  }
  std::ranges::sort(sorted, {}, [&](const Diagnostic* one) { return std::pair(key(one), one); });
  sorted.erase(std::ranges::unique(sorted, {}, key).begin(), sorted.end());
  return sorted;
}

}  // namespace

std::string render(const Diagnostics& diagnostics, const Sources& sources) {
  const std::vector<const Diagnostic*> sorted = in_order(diagnostics, sources);
  std::string text;
  for (size_t index = 0; index < std::min(sorted.size(), most_errors); ++index) {
    text.append(index > 0 ? "\n" : "").append(render_one(*sorted[index], sources));
  }
  if (sorted.size() > most_errors) {
    text += fmt::format("\nThese are the first {} of {} errors.\n", most_errors, sorted.size());
  }
  return text;
}

}  // namespace apsis::lang
