#include <bit>
#include <nlohmann/json.hpp>

#include "host/data/tape.h"
#include "host/text.h"

namespace apsis::host {
namespace {

using Json = nlohmann::json;

/// Goes through text, and leaves word of how far it has come. The parser's events give no places.
struct TrackedIterator {
  // NOLINTBEGIN(readability-identifier-naming): the standard names these.
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;
  // NOLINTEND(readability-identifier-naming)

  const char& operator*() const { return *at; }
  TrackedIterator& operator++() {
    *reached = ++at;
    return *this;
  }
  bool operator==(const TrackedIterator& other) const { return at == other.at; }

  const char* at;
  const char** reached;
};

/// Takes the parser's events.
class JsonReader {
 public:
  explicit JsonReader(std::string_view text) : text_(text) {}

  Result<Tape> read() && {
    // The parser would take a zero for the end.
    if (const size_t zero = text_.find('\0'); zero != std::string_view::npos) {
      refuse(place_of(zero), "invalid JSON: a zero byte must be written `\\u0000`, in a string");
      return failure(error_);
    }
    if (!Json::sax_parse(TrackedIterator{reached_, &reached_},
                         TrackedIterator{reached_ + text_.size(), &reached_}, this)) {
      return failure(error_);
    }
    return std::move(tape_);
  }

  bool null() { return add(Kind::null, 0); }
  bool boolean(bool value) { return add(Kind::boolean, value ? 1 : 0); }
  bool number_integer(int64_t value) { return add(Kind::integer, value); }
  bool number_unsigned(uint64_t value) {
    return add(value > INT64_MAX ? Kind::large : Kind::integer, static_cast<int64_t>(value));
  }
  bool number_float(double value, const std::string& /*text*/) {
    return add(Kind::real, std::bit_cast<int64_t>(value));
  }
  bool string(const std::string& text) {
    tape_.add_text(text, next_place());
    return true;
  }
  bool key(const std::string& text) { return string(text); }
  static bool binary(const Json::binary_t& /*bytes*/) { return false; }
  bool start_object(size_t /*size*/) { return open(Kind::table); }
  bool start_array(size_t /*size*/) { return open(Kind::array); }
  bool end_object() { return end_array(); }
  bool end_array() {
    next_place();
    tape_.close(open_.back());
    open_.pop_back();
    return true;
  }

  bool parse_error(size_t read, const std::string& /*token*/, const Json::exception& error) {
    std::string_view why = error.what();
    const size_t dash = why.find(" - ");
    why.remove_prefix(dash != std::string_view::npos ? dash + 3 : why.find("] ") + 2);
    if (why.starts_with("invalid literal")) {
      const size_t start = token_start();
      const std::string_view word = text_.substr(start, 20);
      return refuse(place_of(start),
                    fmt::format("invalid JSON: `{}` is not a value; text needs double quotes, and "
                                "there are no comments",
                                word.substr(0, word.find_first_of(" \t\r\n,:]}"))));
    }
    const std::string_view brief = why.substr(0, std::min<size_t>(why.find("; last read"), 200));
    return refuse(place_of(std::clamp(read - 1, counted_, text_.size())),
                  fmt::format("invalid JSON: {}", brief));
  }

 private:
  /// Offsets come in order.
  int64_t place_of(size_t offset) {
    for (; counted_ < offset; ++counted_) {
      if (text_[counted_] == '\n') {
        ++line_;
        column_ = 1;
      } else if ((static_cast<unsigned char>(text_[counted_]) & 0xC0U) != 0x80U) {
        ++column_;
      }
    }
    return place_at(line_, column_);
  }

  /// Of the token that has just been read.
  size_t token_start() const {
    return std::min(text_.find_first_not_of(" \t\r\n,:", token_end_), text_.size());
  }

  int64_t next_place() {
    const size_t start = token_start();
    token_end_ = static_cast<size_t>(reached_ - text_.data());
    return place_of(start);
  }

  bool add(Kind kind, int64_t value) {
    tape_.add(kind, value, next_place());
    return true;
  }

  bool open(Kind kind) {
    open_.push_back(tape_.add(kind, 0, next_place()));
    return open_.size() <= deepest_data ||
           refuse(tape_.nodes.back().place,
                  fmt::format("arrays and objects may lie at most {} deep", deepest_data));
  }

  bool refuse(int64_t place, std::string why) {
    error_ = {std::move(why), {"", static_cast<int>(place >> 32U), static_cast<int>(place)}};
    return false;
  }

  std::string_view text_;
  const char* reached_ = text_.data();

  /// After a number it is one further, past a byte that starts no value.
  size_t token_end_ = 0;

  size_t counted_ = 0;
  int64_t line_ = 1;
  int64_t column_ = 1;
  Tape tape_;
  std::vector<size_t> open_;
  Error error_;
};

class JsonWriter {
 public:
  JsonWriter(const TapeView& tape, size_t indent) : tape_(tape), indent_(indent) {}

  void write(size_t node, size_t depth) {
    const Kind kind = tape_.nodes[node].kind();
    if (kind == Kind::null) {
      out += "null";
    } else if (kind >= Kind::array) {
      write_container(node, depth);
    } else {
      write_scalar(tape_, node, out);
    }
  }

  std::string out;

 private:
  void break_line(size_t depth) {
    if (indent_ > 0) {
      out.append("\n").append(depth * indent_, ' ');
    }
  }

  void write_container(size_t node, size_t depth) {
    const bool is_table = tape_.nodes[node].kind() == Kind::table;
    const size_t end = tape_.after(node);
    out += is_table ? '{' : '[';
    for (size_t item = node + 1; item < end; item = tape_.after(item)) {
      out += item > node + 1 ? "," : "";
      break_line(depth + 1);
      if (is_table) {
        write_scalar(tape_, item++, out);
        out += indent_ > 0 ? ": " : ":";
      }
      write(item, depth + 1);
    }
    if (end > node + 1) {
      break_line(depth);
    }
    out += is_table ? '}' : ']';
  }

  const TapeView& tape_;
  size_t indent_;
};

}  // namespace

Result<Tape> parse_json(std::string_view text) {
  return JsonReader(without_byte_order_mark(text)).read();
}

std::string write_json(const TapeView& tape, size_t indent) {
  JsonWriter writer(tape, indent);
  writer.write(0, 0);
  return std::move(writer.out);
}

}  // namespace apsis::host
