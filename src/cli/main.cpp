// Turns the table of commands into a command line, and exceptions into messages and exit statuses.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <csignal>
#include <list>

#include "regretcheck/cli/command.hpp"
#include "regretcheck/support/deadline.hpp"
#include "regretcheck/support/error.hpp"

namespace regret::cli {
namespace {

struct Bound {
  const Command* command;
  CLI::App* app;
  std::map<std::string, CLI::Option*> options;
};

CLI::Option* attach(CLI::App& app, const Option& option) {
  if (option.takes == Option::Takes::Nothing) return app.add_flag(option.name)->description(option.help);
  CLI::Option* added = app.add_option(option.name)->description(option.help)->type_name(option.value);
  if (option.takes != Option::Takes::One) added->expected(1, -1)->take_all();
  added->allow_extra_args(option.takes == Option::Takes::Many);
  return added->required(option.required);
}

// CLI11 would read "-x^2 <= 0" as an option and "[0, 1]" as a list; a leading mark, taken off again, keeps it whole.
constexpr char kMark = '\1';
// A hidden flag in the place of "--". It ends an option's list of values, and unlike "--" stays within the command.
constexpr const char* kSeparator = "--end-of-options";

std::vector<std::string> protected_words(int argc, char** argv) {
  std::vector<std::string> words;
  bool literal = false;
  for (int i = 1; i < argc; ++i) {
    const std::string word = argv[i];
    const bool separator = !literal && word == "--";
    const bool plain =
        !literal && (word.starts_with("--") || word == "-h" || !(word.starts_with('-') || word.starts_with('[')));
    words.insert(words.begin(), separator ? kSeparator : plain && !word.empty() ? word : kMark + word);
    literal = literal || separator;
  }
  return words;
}

Arguments arguments_of(const Bound& bound) {
  std::map<std::string, std::vector<std::string>> values;
  for (const auto& [name, option] : bound.options) {
    for (const std::string& word : option->results())
      values[name].push_back(word.substr(word.starts_with(kMark) ? 1 : 0));
  }
  return Arguments(std::move(values));
}

Status dispatch(int argc, char** argv) {
  CLI::App program("Checks two papers on regret, and your own claims, by computing.", "regretcheck");
  program.set_version_flag("--version", VERSION)->group("");
  program.footer("Example:\n  regretcheck verify trade");
  program.require_subcommand(0, 1);
  std::list<Bound> bound;
  std::map<std::string, CLI::App*> apps;
  for (const auto& [name, command] : commands()) {
    const std::size_t space = name.find(' ');
    CLI::App* parent = space == std::string::npos ? &program : apps.at(name.substr(0, space));
    CLI::App* app = apps[name] = parent->add_subcommand(name.substr(space + 1), command.summary);
    app->footer("Example:\n  regretcheck " + command.example);
    app->add_flag(kSeparator)->group("");
    Bound& entry = bound.emplace_back(&command, app);
    std::vector<Option> options = command.options;
    if (command.run) {
      options.push_back({"--json", "", "Print one JSON document", Option::Takes::Nothing});
      options.push_back({"--digits", "N", "Significant digits of decimals"});
    }
    for (const Option& option : options) entry.options[option.name] = attach(*app, option);
  }
  try {
    program.parse(protected_words(argc, argv));
  } catch (const CLI::Success& request) {
    program.exit(request);
    return Status::Done;
  } catch (const CLI::ParseError& error) {
    std::string message = error.what();
    std::erase(message, kMark);
    throw InputError(message + "\nSee --help.");
  }
  const auto chosen =
      std::find_if(bound.rbegin(), bound.rend(), [](const Bound& entry) { return entry.app->parsed(); });
  if (chosen == bound.rend() || !chosen->command->run) {
    fmt::print(stderr, "{}", program.help());
    return Status::BadInput;
  }
  const Status status = chosen->command->run(arguments_of(*chosen));
  if (std::fflush(stdout) != 0) throw std::system_error(errno, std::generic_category(), "cannot write the output");
  return status;
}

// The first signal unwinds the stack, which tidies up; a second one ends the program at once.
void interrupt(int signal) {
  set_interrupted(true);
  std::signal(signal, SIG_DFL);
}

}  // namespace
}  // namespace regret::cli

int main(int argc, char** argv) {
  using regret::cli::Status;
  std::signal(SIGINT, regret::cli::interrupt);
  std::signal(SIGTERM, regret::cli::interrupt);
  const auto report = [](const char* kind, const std::exception& error, Status status) {
    std::fprintf(stderr, "%s: %s\n", kind, error.what());
    return static_cast<int>(status);
  };
  try {
    return static_cast<int>(regret::cli::dispatch(argc, argv));
  } catch (const regret::Interrupted&) {
    std::fputs("interrupted\n", stderr);
    return 128 + SIGINT;
  } catch (const regret::Undecided& error) {
    return report("undecided", error, Status::Undecided);
  } catch (const regret::TimedOut& error) {
    return report("undecided", error, Status::Undecided);
  } catch (const std::exception& error) {
    return report("error", error, Status::BadInput);
  }
}
