#include "documents/suggestion.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>

namespace apsis::documents {
namespace {

constexpr size_t longest_compared = 64;
constexpr size_t most_listed = 24;

char to_lower(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// Levenshtein's distance, ignoring case. To swap two neighbours is one edit.
size_t edits_between(std::string_view a, std::string_view b) {
  using Row = std::array<size_t, longest_compared + 1>;
  const auto same = [&](size_t in_a, size_t in_b) {
    return to_lower(a[in_a]) == to_lower(b[in_b]);
  };
  Row before{};
  Row last{};
  std::iota(last.begin(), last.end(), 0);
  for (size_t line = 0; line < a.size(); ++line) {
    Row row{line + 1};
    for (size_t column = 0; column < b.size(); ++column) {
      size_t& edits = row[column + 1];
      edits = std::min(
          {last[column] + (same(line, column) ? 0 : 1), last[column + 1] + 1, row[column] + 1});
      if (line > 0 && column > 0 && same(line, column - 1) && same(line - 1, column)) {
        edits = std::min(edits, before[column - 1] + 1);
      }
    }
    before = last;
    last = row;
  }
  return last[b.size()];
}

}  // namespace

std::string_view nearest_name(std::string_view name, std::span<const std::string_view> known) {
  std::string_view nearest;
  size_t fewest = std::max<size_t>(std::min<size_t>(2, name.size() / 2), name.size() / 3) + 1;
  for (const std::string_view candidate : known) {
    if (std::max(name.size(), candidate.size()) > longest_compared) {
      continue;
    }
    if (const size_t edits = edits_between(name, candidate); edits < fewest) {
      fewest = edits;
      nearest = candidate;
    }
  }
  return nearest;
}

std::string suggestion(std::string_view name, std::span<const std::string_view> known) {
  if (const std::string_view nearest = nearest_name(name, known); !nearest.empty()) {
    return fmt::format("; did you mean `{}`?", nearest);
  }
  if (known.empty() || known.size() > most_listed) {
    return "";
  }
  return fmt::format("; the choices are `{}`", fmt::join(known, "`, `"));
}

}  // namespace apsis::documents
