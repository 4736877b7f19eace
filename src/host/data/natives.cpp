#include "host/natives.h"

#include "documents/document.h"
#include "documents/suggestion.h"
#include "host/data/tape.h"
#include "host/text.h"

namespace apsis::host {
namespace {

using runtime::Array;
using runtime::Context;
using runtime::native;
using runtime::String;

constexpr size_t words_in_node = sizeof(TapeNode) / sizeof(int64_t);

Result<Tape> parse(std::string_view text, bool is_toml) {
  if (text.size() > documents::most_bytes) {
    return failure("this is longer than the limit of {} bytes", documents::most_bytes);
  }
  return is_toml ? parse_toml(text) : parse_json(text);
}

/// Gives the nodes. `texts` is empty on the way in.
Array<int64_t> data_parse(Context& context, const String& text, bool is_toml, const String& name,
                          Array<String>& texts, String& error) {
  Result<Tape> tape = parse(view(context, text), is_toml);
  if (!tape) {
    tape.error().location.file = view(context, name);
    report(context, error, tape.error());
    return {};
  }
  std::vector<String> strings;
  strings.reserve(tape->ends.size());
  size_t start = 0;
  for (const size_t end : tape->ends) {
    strings.push_back(
        make_string(context, std::string_view(tape->texts).substr(start, end - start)));
    start = end;
  }
  texts = runtime::make_array<String>(context, strings);
  return runtime::make_array<int64_t>(
      context,
      {reinterpret_cast<const int64_t*>(tape->nodes.data()), tape->nodes.size() * words_in_node});
}

String data_write(Context& context, const Array<int64_t>& nodes, const Array<String>& texts,
                  bool is_toml, int64_t indent) {
  TapeView tape{{reinterpret_cast<const TapeNode*>(view(context, nodes).data()),
                 nodes.length / words_in_node}};
  tape.texts.reserve(texts.length);
  for (const String& text : view(context, texts)) {
    tape.texts.push_back(view(context, text));
  }
  return make_string(context,
                     is_toml ? write_toml(tape) : write_json(tape, static_cast<size_t>(indent)));
}

String data_suggestion(Context& context, const String& name, const Array<String>& known) {
  const std::vector<std::string> names = copy_strings(context, known);
  return make_string(
      context, documents::suggestion(view(context, name),
                                     std::vector<std::string_view>(names.begin(), names.end())));
}

}  // namespace

Natives data_natives() {
  return {native("data_parse", data_parse), native("data_write", data_write),
          native("data_suggestion", data_suggestion)};
}

}  // namespace apsis::host
