// Whether patterns cover every value. See Maranget, "Warnings for pattern matching", 2007.

#include <algorithm>

#include "lang/check/bodies/patterns.h"

namespace apsis::lang {
namespace {

using Kind = Pattern::Kind;

/// Patterns for several values, the first last. Null matches anything.
using Row = std::vector<const Pattern*>;
using Rows = std::vector<Row>;

/// Values as patterns would be written, the first last.
using Witness = std::optional<std::vector<std::string>>;

bool is_wild(const Pattern* pattern) {
  return pattern == nullptr || pattern->kind == Kind::any;
}

bool has_error(const Pattern& pattern) {
  return pattern.kind == Kind::error || std::ranges::any_of(pattern.parts, has_error);
}

class Coverage {
 public:
  explicit Coverage(const Context& context) : context_(context) {}

  /// Values that `row` matches and none of `rows` does.
  Witness find(Rows rows, Row row, int depth = 0) {
    work_ += (rows.size() + 1) * (row.size() + 1);
    if (depth > deepest || gave_up()) {
      work_ = most_work;
      return std::nullopt;
    }
    if (row.empty()) {
      return rows.empty() ? Witness(std::in_place) : std::nullopt;
    }
    split_eithers(rows);
    const Pattern* const first = row.back();
    if (is_wild(first)) {
      return find_for_wild(rows, std::move(row), depth);
    }
    if (first->kind != Kind::either) {
      return find_within(rows, row, *first, first->variant, depth);
    }
    for (const Pattern& part : first->parts) {
      row.back() = &part;
      if (Witness found = find(rows, row, depth + 1)) {
        return found;
      }
    }
    return std::nullopt;
  }

  /// The question can take time that is exponential in the patterns' size.
  bool gave_up() const { return work_ >= most_work; }

 private:
  static constexpr size_t most_work = 3'000'000;
  static constexpr int deepest = 500;

  static void split_eithers(Rows& rows) {
    for (size_t index = 0; index < rows.size();) {
      const Pattern* const first = rows[index].back();
      if (is_wild(first) || first->kind != Kind::either) {
        ++index;
        continue;
      }
      for (const Pattern& part : std::span(first->parts).subspan(1)) {
        rows.push_back(rows[index]);
        rows.back().back() = &part;
      }
      rows[index].back() = first->parts.data();
    }
  }

  size_t variant_count(TypeId type) const {
    const Record* const record = context_.record(type);
    if (record != nullptr) {
      return record->variants.size();
    }
    return type == bool_type ? 2 : 1;
  }

  size_t field_count(TypeId type, uint32_t variant) const {
    const Record* const record = context_.record(type);
    return record != nullptr ? record->variants[variant].fields.size()
                             : context_[type].parts.size();
  }

  std::string written(TypeId type, uint32_t variant, const std::string& fields) const {
    if (type == bool_type) {
      return variant == 1 ? "true" : "false";
    }
    if (context_.is(type, context_.program.option) && variant == 0) {
      return "none";
    }
    const Record* const record = context_.record(type);
    const std::string name =
        record != nullptr ? fmt::format(".{}", record->variants[variant].name) : "";
    return record != nullptr && fields.empty() ? name : fmt::format("{}({})", name, fields);
  }

  /// Among values of one variant of the type of `like`, or that are written as it is.
  Witness find_within(const Rows& rows, const Row& row, const Pattern& like, uint32_t variant,
                      int depth) {
    const bool is_shape = like.kind == Kind::shape;
    const size_t count = is_shape ? field_count(like.type, variant) : 0;
    const auto opened = [&](Row whole) {
      const Pattern* const first = whole.back();
      whole.pop_back();
      for (size_t field = count; field-- > 0;) {
        whole.push_back(is_wild(first) || field >= first->parts.size() ? nullptr
                                                                       : &first->parts[field]);
      }
      return whole;
    };
    Rows kept;
    work_ += rows.size();
    for (const Row& other : rows) {
      const Pattern* const first = other.back();
      if (is_wild(first) ||
          (first->kind == like.kind &&
           (is_shape ? first->variant == variant : first->syntax.text() == like.syntax.text()))) {
        kept.push_back(opened(other));
      }
    }
    Witness found = find(std::move(kept), opened(row), depth + 1);
    if (found) {
      std::string fields;
      for (size_t field = 0; field < count; ++field, found->pop_back()) {
        fields += (field > 0 ? ", " : "") + found->back();
      }
      found->push_back(is_shape ? written(like.type, variant, fields)
                                : std::string(like.syntax.text()));
    }
    return found;
  }

  Witness find_for_wild(const Rows& rows, Row row, int depth) {
    const auto shaped = std::ranges::find_if(rows, [](const Row& other) {
      return !is_wild(other.back()) && other.back()->kind == Kind::shape;
    });
    if (shaped != rows.end()) {
      const Pattern& like = *shaped->back();
      // The last is of those that match any variant.
      std::vector<Rows> by_variant(variant_count(like.type) + 1);
      work_ += by_variant.size();
      for (const Row& other : rows) {
        by_variant[is_wild(other.back()) ? by_variant.size() - 1 : other.back()->variant].push_back(
            other);
      }
      for (uint32_t variant = 0; variant + 1 < by_variant.size() && !gave_up(); ++variant) {
        Rows& own = by_variant[variant];
        own.insert(own.end(), by_variant.back().begin(), by_variant.back().end());
        if (Witness found = find_within(own, row, like, variant, depth)) {
          return found;
        }
      }
      return std::nullopt;
    }
    Rows kept;
    for (const Row& other : rows) {
      if (is_wild(other.back())) {
        kept.emplace_back(other.begin(), other.end() - 1);
      }
    }
    row.pop_back();
    Witness found = find(std::move(kept), std::move(row), depth + 1);
    if (found) {
      found->emplace_back("_");
    }
    return found;
  }

  const Context& context_;
  size_t work_ = 0;
};

}  // namespace

void require_irrefutable(Frame& frame, const Pattern& pattern, Syntax syntax) {
  Coverage coverage(frame.context);
  if (!has_error(pattern) && (coverage.find({{&pattern}}, {nullptr}) || coverage.gave_up())) {
    frame.error(syntax.span(), "this pattern does not fit every value")
        .help("use `if let` or `match`");
  }
}

void check_coverage(Frame& frame, std::span<const Pattern> patterns, Syntax match) {
  if (match.has(NodeFlag::damaged) || std::ranges::any_of(patterns, has_error)) {
    return;
  }
  Rows rows;
  Coverage reach(frame.context);
  bool has_wild = false;
  for (size_t index = 0; index < patterns.size(); ++index) {
    const Pattern& pattern = patterns[index];
    // A last `_` may be there for variants that are yet to come.
    if (!reach.gave_up() && (has_wild || !is_wild(&pattern)) && !reach.find(rows, {&pattern}) &&
        !reach.gave_up()) {
      frame.error(match[index + 1][0].span(), "this arm is never reached")
          .help("the arms above it take all that it does");
    }
    if (!match[index + 1][1]) {
      rows.push_back({&pattern});
      has_wild = has_wild || is_wild(&pattern);
    }
  }
  if (has_wild) {
    return;
  }
  Coverage coverage(frame.context);
  if (const Witness missing = coverage.find(rows, {nullptr})) {
    const std::string& value = missing->back();
    frame
        .error(match[0].span(), "this `match` does not cover {}",
               value == "_" ? "every value" : "`" + value + "`")
        .help(value == "_" ? "add an arm for `_`" : "add an arm for it, or for `_`");
  } else if (coverage.gave_up()) {
    frame.error(match[0].span(), "this `match` is too intricate to check")
        .help("add an arm for `_`");
  }
}

}  // namespace apsis::lang
