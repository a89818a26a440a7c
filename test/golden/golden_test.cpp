// Runs each test/<folder>/<name>.test as the test <folder>.<name>. With ARAGONITE_UPDATE_GOLDEN=1
// it rewrites the expected outputs instead of comparing them.

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>
#include <utility>
#include <vector>

#include "gtest/gtest.h"
#include "test/golden/directives.h"
#include "test/golden/golden_file.h"
#include "tools/sql-explain/source_file.h"

namespace aragonite::golden {
namespace {

bool IsUpdating() {
  const char* value = std::getenv("ARAGONITE_UPDATE_GOLDEN");
  return value != nullptr && std::string_view(value) == "1";
}

class GoldenTest : public testing::Test {
 public:
  explicit GoldenTest(std::string path) : path_(std::move(path)) {}

  void TestBody() override {
    std::string text = tool::ReadSourceFile(path_).text;
    if (!text.ends_with('\n')) text += '\n';
    const GoldenFile file = ParseGoldenFile(text);
    ASSERT_TRUE(file.fault.empty()) << path_ << ':' << file.fault;
    ASSERT_FALSE(file.cases.empty()) << path_ << " has no case";

    Context context;
    std::string updated;
    const char* copied_to = text.data();
    for (const Case& test : file.cases) {
      std::string actual = test.directive->run(test, context);
      // Blank lines at the end of an output could not be told from those between cases.
      while (actual.ends_with("\n\n")) actual.pop_back();
      for (const std::string& fault : std::exchange(context.faults, {})) Report(test, fault);
      if (actual == test.expected) continue;
      if (IsUpdating()) {
        updated.append(copied_to, test.expected.data()).append(actual);
        copied_to = test.expected.data() + test.expected.size();
      } else {
        Report(test, std::string(test.body) + "\n---- expected\n" + std::string(test.expected) +
                         "---- actual\n" + actual);
      }
    }
    if (!updated.empty()) {
      Rewrite(updated.append(copied_to, std::as_const(text).data() + text.size()));
    }
  }

 private:
  void Report(const Case& test, const std::string& fault) const {
    ADD_FAILURE_AT(path_.c_str(), static_cast<int>(test.line)) << fault;
  }

  void Rewrite(const std::string& text) const {
    std::ofstream out(path_, std::ios::binary);
    out << text << std::flush;
    EXPECT_TRUE(out.good()) << "cannot write " << path_;
  }

  std::string path_;
};

void RegisterGoldenFiles(const std::filesystem::path& root) {
  std::vector<std::filesystem::path> paths;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(root)) {
    if (entry.path().extension() == ".test") paths.push_back(entry.path());
  }
  std::sort(paths.begin(), paths.end());
  for (const std::filesystem::path& path : paths) {
    testing::RegisterTest(path.parent_path().lexically_relative(root).c_str(), path.stem().c_str(),
                          nullptr, nullptr, path.c_str(), 1,
                          [path] { return new GoldenTest(path.string()); });
  }
}

TEST(GoldenFile, CasesMayHoldBlankLinesAndWordsThatNameDirectives) {
  const GoldenFile file = ParseGoldenFile(
      "# comment\ndialect hive\nrun\nA;\n\nB\n\n# comment\noptimized fires=R,S\nC\n----\nx\n\n"
      "columns of t\n\n\nast\nD\n----\n");
  ASSERT_EQ(file.fault, "");
  ASSERT_EQ(file.cases.size(), 4U);
  EXPECT_EQ(file.cases[1].body, "A;\n\nB");
  EXPECT_EQ(file.cases[2].line, 9U);
  EXPECT_EQ(file.cases[2].arguments.at(0), "fires=R,S");
  EXPECT_EQ(file.cases[2].expected, "x\n\ncolumns of t\n");
  EXPECT_EQ(file.cases[3].expected, "");
}

TEST(GoldenFile, AMisspeltDirectiveIsNotTakenForOutput) {
  EXPECT_TRUE(ParseGoldenFile("ast\nA\n----\nx\n\nasst\nB\n----\n").fault.starts_with("1: a `--"));
  EXPECT_TRUE(ParseGoldenFile("\ndialect sprak\n").fault.starts_with("2: expected a directive"));
  EXPECT_EQ(ParseGoldenFile("ast\nA\n").fault, "1: the case has no `----`");
}

}  // namespace
}  // namespace aragonite::golden

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  aragonite::golden::RegisterGoldenFiles(ARAGONITE_TEST_DIR);
  return RUN_ALL_TESTS();
}
