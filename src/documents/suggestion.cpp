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

/// Levenshtein's distance, ignoring case.
size_t edits_between(std::string_view a, std::string_view b) {
  std::array<size_t, longest_compared + 1> row{};
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t column = 1; column <= b.size(); ++column) {
      const size_t replaced = diagonal + (to_lower(letter) == to_lower(b[column - 1]) ? 0 : 1);
      diagonal = row[column];
      row[column] = std::min({replaced, row[column] + 1, row[column - 1] + 1});
    }
  }
  return row[b.size()];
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
