// Runs what the manual shows: every `$ command` of a ```console block, and the example of every command's --help.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <regex>
#include <sstream>

#include "cli/program.hpp"

namespace regret::testing {
namespace {

namespace fs = std::filesystem;

/// A command and what it prints, or a file to write first.
struct Example {
  int line = 0;
  std::string command, file, text;
};

std::vector<Example> examples_of(const std::string& markdown) {
  std::vector<Example> examples;
  std::istringstream lines(markdown);
  enum class In { Prose, Console, File, OtherBlock } in = In::Prose;
  std::size_t indent = 0;
  int number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    if (in == In::Prose) indent = line.find_first_not_of(' ');
    line.erase(0, indent);
    if (line.starts_with("```")) {
      std::smatch title;
      const bool titled = std::regex_search(line, title, std::regex("title=\"([^\"]+)\""));
      in = in != In::Prose ? In::Prose : titled ? In::File : line == "```console" ? In::Console : In::OtherBlock;
      if (in == In::File) examples.push_back({number, "", title[1], ""});
    } else if (in == In::Console && line.starts_with("$ ")) {
      examples.push_back({number, line.substr(2), "", ""});
    } else if (in == In::Console && !examples.empty() && examples.back().command.ends_with('\\')) {
      examples.back().command += "\n" + line;
    } else if (in == In::Console || in == In::File) {
      examples.at(examples.size() - 1).text += line + "\n";
    }
  }
  return examples;
}

/// Without blank lines, and without spaces at the ends of lines.
std::string trimmed(const std::string& text) {
  std::istringstream lines(text);
  std::string result;
  for (std::string line; std::getline(lines, line);) {
    line.erase(line.find_last_not_of(' ') + 1);
    if (!line.empty()) result += line + "\n";
  }
  return result;
}

/// `...` in what is shown stands for anything, and on a line of its own for any number of lines.
bool matches(const std::string& shown, const std::string& printed) {
  const std::string pattern = std::regex_replace(trimmed(shown), std::regex(R"((^|\n) *\.\.\.\n)"), "$1...");
  const std::string text = trimmed(printed);
  std::size_t from = 0, at = 0;
  for (std::size_t gap = pattern.find("..."); gap != std::string::npos; gap = pattern.find("...", from)) {
    const std::size_t found = text.find(pattern.substr(from, gap - from), at);
    if (found == std::string::npos || (from == 0 && found != 0)) return false;
    at = found + gap - from;
    from = gap + 3;
  }
  return from == 0 ? text == pattern : text.substr(at).ends_with(pattern.substr(from));
}

/// An empty folder in which `regretcheck` and `./run` are the program, and `$?` carries over.
class Terminal {
 public:
  Terminal() { fs::create_symlink(kProgram, scratch_.path("run")); }

  void write(const std::string& name, const std::string& text) const {
    fs::create_directories(fs::path(scratch_.path(name)).parent_path());
    scratch_.write(name, text);
  }

  Outcome run(const std::string& command) {
    Outcome outcome =
        shell(fmt::format("cd {}; PATH={}:$PATH; export REGRETCHECK_CACHE=$PWD/.cache; exec 2>&1; (exit {}); {}",
                          shell_word(scratch_.path()), shell_word(fs::path(kProgram).parent_path()), status_, command));
    status_ = outcome.status;
    return outcome;
  }

 private:
  Scratch scratch_;
  int status_ = 0;
};

/// One line of complaint for each example that prints something else.
std::vector<std::string> stale_examples(const std::string& markdown) {
  Terminal terminal;
  std::vector<std::string> complaints;
  for (const Example& example : examples_of(markdown)) {
    if (!example.file.empty()) {
      terminal.write(example.file, example.text);
    } else if (const Outcome outcome = terminal.run(example.command); !matches(example.text, outcome.out)) {
      complaints.push_back(fmt::format("line {}: $ {}\nshows:\n{}but prints:\n{}", example.line, example.command,
                                       example.text, outcome.out));
    }
  }
  return complaints;
}

std::vector<std::string> manual_pages() {
  std::vector<std::string> pages;
  if (fs::exists(SOURCE_DIR "/README.md")) pages.emplace_back("README.md");
  for (const auto& entry : fs::directory_iterator(SOURCE_DIR "/docs")) {
    if (entry.path().extension() == ".md") pages.push_back("docs/" + entry.path().filename().string());
  }
  std::ranges::sort(pages);
  return pages;
}

class Manual : public ::testing::TestWithParam<std::string> {};

TEST_P(Manual, ShowsWhatTheCommandsPrint) {
  for (const std::string& complaint : stale_examples(read_file(fs::path(SOURCE_DIR) / GetParam()))) {
    ADD_FAILURE() << GetParam() << ", " << complaint;
  }
}

INSTANTIATE_TEST_SUITE_P(Pages, Manual, ::testing::ValuesIn(manual_pages()), [](const auto& page) {
  return std::regex_replace(fs::path(page.param).stem().string(), std::regex(R"(\W)"), "_");
});

TEST(Examples, AStaleOneIsCaught) {
  const std::string page = "```text title=\"x.txt\"\none\ntwo\nthree\n```\n\n```console\n$ cat x.txt\n";
  for (const char* right : {"one\ntwo\nthree\n", "one\n...\nthree\n", "o...\n...\ntwo\nth...\n", "...\n"}) {
    EXPECT_THAT(stale_examples(page + right + "```\n"), ::testing::IsEmpty()) << right;
  }
  for (const char* wrong : {"", "one\ntwo\n", "two\n...\n", "...\ntwo\n", "one\n...\nfour\n...\n"}) {
    EXPECT_THAT(stale_examples(page + wrong + "```\n"), ::testing::SizeIs(1)) << wrong;
  }
}

/// Runs the example of a command's help, and of each command below it. Returns how many there were.
int run_help_examples(Terminal& terminal, const std::string& command) {
  const std::string help = terminal.run(command + " --help").out;
  std::smatch example;
  EXPECT_TRUE(std::regex_search(help, example, std::regex("Example:\n  (.*" + command + ".*)"))) << help;
  const Outcome outcome = terminal.run(example[1]);
  EXPECT_LE(outcome.status, 1) << example[1] << "\n" << outcome.out;
  int count = 1;
  const std::size_t list = help.find("Subcommands:");
  if (list == std::string::npos) return count;
  const std::string below = help.substr(list, help.find("Example:") - list);
  const std::regex name(R"(\n  ([a-z][-a-z]*) )");
  for (std::sregex_iterator match(below.begin(), below.end(), name), end; match != end; ++match) {
    count += run_help_examples(terminal, command + " " + (*match)[1].str());
  }
  return count;
}

TEST(SlowExamples, EveryCommandsHelpHasOneThatRuns) {
  Terminal terminal;
  terminal.write("answers.json", R"({"answers": {}})");
  EXPECT_GT(run_help_examples(terminal, "regretcheck"), 10);
}

}  // namespace
}  // namespace regret::testing
