#include "generated/sample.h"

#include <algorithm>

#include "generated/writer.h"

namespace apsis::generated {

Sample::Sample(uint64_t seed) {
  for (Random seeds(seed);;) {
    writer_ = std::make_shared<Writer>(seeds.bits());
    code_ = writer_->program();
    simplified_.clear();
    try {
      remove_traps(seed % 4 == 0);
      break;
    } catch (const Unusable&) {
      continue;
    }
  }
  Sites present;
  expectation_.source = source_of(code_.text, simplified_, present);
}

std::optional<Trap> Sample::evaluate(const Sites& simplified, Expectation& expectation) const {
  Run run{simplified};
  Frame frame{&run};
  std::optional<Trap> trap;
  try {
    code_.run(frame);
  } catch (const Trap& thrown) {
    trap = thrown;
  }
  expectation.output = run.output;
  expectation.trap = trap ? trap->cause : "";
  return trap;
}

void Sample::remove_traps(bool keeps_last) {
  std::optional<Sites> before_last;
  size_t printed_before_last = 0;
  while (const auto trap = evaluate(simplified_, expectation_)) {
    if (!trap->cause.empty()) {
      before_last = simplified_;
      printed_before_last = expectation_.output.size();
    }
    if (!simplified_.insert(trap->site).second) {
      throw Unusable{};
    }
  }
  if (keeps_last && before_last && 3 * printed_before_last > expectation_.output.size()) {
    simplified_ = *before_last;
    evaluate(simplified_, expectation_);
  }
}

bool Sample::try_without(const std::vector<int>& sites,
                         const std::function<bool(const Expectation&)>& shows_fault) {
  Sites simplified = simplified_;
  simplified.insert(sites.begin(), sites.end());
  Sites present;
  Expectation smaller{source_of(code_.text, simplified, present)};
  try {
    const auto trap = evaluate(simplified, smaller);
    if (smaller.source == expectation_.source || (trap && trap->cause.empty()) ||
        !shows_fault(smaller)) {
      return false;
    }
  } catch (const Unusable&) {
    return false;
  }
  simplified_ = simplified;
  expectation_ = smaller;
  return true;
}

/// A site has a higher number than those within it and before it, so this goes from the end of the
/// program to its start, and from the outside in. Each success doubles the next bite.
void Sample::shrink(const std::function<bool(const Expectation&)>& shows_fault) {
  for (int pass = 0; pass < 2; ++pass) {
    size_t bite = 1;
    for (int limit = INT32_MAX;;) {
      Sites present;
      source_of(code_.text, simplified_, present);
      std::vector<int> sites(std::make_reverse_iterator(present.lower_bound(limit)),
                             present.rend());
      if (sites.empty()) {
        break;
      }
      sites.resize(std::min(sites.size(), bite));
      if (try_without(sites, shows_fault)) {
        bite *= 2;
      } else if (bite > 1) {
        bite /= 2;
      } else {
        limit = sites[0];
      }
    }
  }
}

}  // namespace apsis::generated
