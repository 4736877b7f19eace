#include "os/files.h"

#include <gmock/gmock.h>
#include <sys/resource.h>

#include <csignal>

#include "support/folder.h"

namespace apsis::os {
namespace {

namespace fs = std::filesystem;
using testing::contents_of;
using testing::Folder;
using ::testing::HasSubstr;

ptrdiff_t count_files(const Folder& folder) {
  return std::distance(fs::directory_iterator(folder.path()), {});
}

TEST(Files, ReadsEveryByteUpToTheLimit) {
  const Folder folder;
  std::string bytes(200'000, '\0');
  bytes.replace(70'000, 3, "\r\n\xFF");
  const fs::path file = folder.write("data", bytes);
  EXPECT_EQ(read_file(file, bytes.size()).value(), bytes);
  EXPECT_THAT(read_file(file, bytes.size() - 1).error().message, HasSubstr("limit of 199999"));
}

TEST(Files, StopsReadingAnEndlessDevice) {
  EXPECT_THAT(read_file("/dev/zero", 1000).error().message, HasSubstr("limit"));
}

TEST(Files, NamesTheFileAndCauseOfAFailedRead) {
  const Folder folder;
  const Error missing = read_file(folder.path() / "absent", 10).error();
  EXPECT_EQ(missing.location.file, folder.path() / "absent");
  EXPECT_THAT(missing.message, HasSubstr("No such file"));
  EXPECT_THAT(read_file(folder.path(), 10).error().message, HasSubstr("directory"));
}

TEST(Files, ReplacesAFileAndKeepsItsPermissions) {
  const Folder folder;
  const fs::path file = folder.write("data", "the old and longer text");
  fs::permissions(file, fs::perms::owner_all);
  ASSERT_TRUE(write_file(file, "new"));
  EXPECT_EQ(contents_of(file), "new");
  EXPECT_EQ(fs::status(file).permissions(), fs::perms::owner_all);
  EXPECT_EQ(count_files(folder), 1);
}

TEST(Files, WritesThroughALink) {
  const Folder folder;
  const fs::path file = folder.write("data", "old");
  fs::create_symlink(file, folder.path() / "link");
  ASSERT_TRUE(write_file(folder.path() / "link", "new"));
  EXPECT_EQ(contents_of(file), "new");
}

TEST(Files, AWriteThatRunsOutOfRoomLeavesTheOldBytes) {
  const Folder folder;
  const fs::path file = folder.write("data", "old");
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit small{100, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  const Result<> written = write_file(file, std::string(1000, 'x'));
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);

  EXPECT_FALSE(written);
  EXPECT_EQ(contents_of(file), "old");
  EXPECT_EQ(count_files(folder), 1);
}

TEST(Files, RefusesToWriteIntoAMissingFolder) {
  const Folder folder;
  EXPECT_THAT(write_file(folder.path() / "absent" / "data", "").error().message,
              HasSubstr("No such file"));
}

}  // namespace
}  // namespace apsis::os
