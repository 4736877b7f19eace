#include "documents/long_document.h"

#include <gmock/gmock.h>

#include "base/random.h"

namespace apsis::documents {
namespace {

using ::testing::HasSubstr;

/// Every key and value under `node`, each with its place.
std::string dump(Node node) {
  std::string text = fmt::format("{}:{} {} {};", node.line(), node.location().column,
                                 node.text().value_or(""), node.number().value_or(0));
  node.for_each_entry(
      [&](std::string_view key, Node value) { text += fmt::format("{}=({})", key, dump(value)); });
  for (size_t index = 0; index < node.size(); ++index) {
    text += fmt::format("[{}]", dump(node[index]));
  }
  return text;
}

std::string dump_rest(Node root) {
  std::string text;
  root.for_each_entry([&](std::string_view key, Node value) {
    text += key != "item" ? fmt::format("{}=({})", key, dump(value)) : "";
  });
  return text;
}

std::string read_whole(std::string_view text) {
  const Result<Document> document = Document::parse(text, "f");
  if (!document) {
    return "refused";
  }
  std::string dumped = dump_rest(document->root());
  const Node items = document->root().find("item");
  for (size_t index = 0; index < items.size(); ++index) {
    dumped += dump(items[index]);
  }
  return dumped;
}

std::string read_in_pieces(std::string_view text) {
  const Result<LongDocument> document = LongDocument::open(text, "f", "item");
  if (!document) {
    return "refused";
  }
  std::string dumped = dump_rest(document->root());
  for (size_t index = 0; index < document->size(); ++index) {
    const Result<Document> item = (*document)[index];
    if (!item) {
      return "refused";
    }
    dumped += dump(item->root());
  }
  return dumped;
}

/// Lines, many of which look like a header and are not, or are one in disguise.
std::string awkward_text(Random& random) {
  const std::vector<std::string_view> lines{"[[item]]",
                                            "[[item]]",
                                            "  [[ item ]] # ]",
                                            "[[\"item\"]]",
                                            "[item.inner]",
                                            "[[item.list]]",
                                            "[item]",
                                            "[items]",
                                            "[other]",
                                            "item = [{ x = 1 }]",
                                            "a = 1.5",
                                            "b.c = '[[item]] \\'",
                                            R"(d = "\" # ")",
                                            "e = \"\"\"\n[[item]]\n\"\"\"\"",
                                            "f = '''\n[[item]] \\'''",
                                            "g = [\n[[1]],\n[2] # [\n]",
                                            "# [[item]] \"",
                                            ""};
  const std::string_view line_end = random.bits() % 2 == 0 ? "\n" : "\r\n";
  std::string text = random.bits() % 4 == 0 ? "\xEF\xBB\xBF" : "";
  for (uint64_t count = random.bits() % 10; count > 0; --count) {
    text += lines[random.bits() % lines.size()];
    text += line_end;
  }
  return text;
}

TEST(LongDocument, ReadsWhatParsingAllAtOnceReads) {
  Random random(1);
  int accepted = 0;
  for (int trial = 0; trial < 20'000; ++trial) {
    const std::string text = awkward_text(random);
    const std::string expected = read_whole(text);
    ASSERT_EQ(read_in_pieces(text), expected) << text;
    accepted += expected != "refused" ? 1 : 0;
  }
  EXPECT_GT(accepted, 5000);
}

TEST(LongDocument, RefusesTheSameDamagedTexts) {
  Random random(2);
  constexpr std::string_view marks = "[]{}\"'\\#=.,\n\r\t x1-\xFF";
  for (int trial = 0; trial < 20'000; ++trial) {
    std::string text = awkward_text(random) + "\n";
    const size_t offset = random.bits() % text.size();
    text[offset] = marks[random.bits() % marks.size()];
    ASSERT_EQ(read_in_pieces(text), read_whole(text)) << text;
  }
}

TEST(LongDocument, GivesEachBrokenTableItsOwnError) {
  const auto document =
      LongDocument::open("[[item]]\na =\n[[item]]\n[[item]]\n\nb = 1 2\n", "f", "item").value();
  EXPECT_EQ(document[0].error().location.line, 2);
  EXPECT_TRUE(document[1]);
  EXPECT_EQ(document[2].error().location.line, 6);
}

TEST(Document, RefusesNestingThatWouldOverflowTheStack) {
  std::string key = "a";
  for (int part = 1; part < most_key_parts; ++part) {
    key += ".a";
  }
  EXPECT_TRUE(Document::parse(key + " = 1.5 # " + std::string(100, '.'), "f"));
  const Error error = Document::parse("\n" + key + ".a = 1", "f").error();
  EXPECT_THAT(to_string(error), HasSubstr("f:2:1: error: a dotted key may have at most 16 parts"));
  EXPECT_THAT(Document::parse("a = " + std::string(100'000, '['), "f").error().message,
              HasSubstr("depth of 256"));
}

}  // namespace
}  // namespace apsis::documents
