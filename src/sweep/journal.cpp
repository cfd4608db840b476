#include "regretcheck/sweep/journal.hpp"

#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <set>
#include <sstream>

#include "regretcheck/support/error.hpp"
#include "regretcheck/support/files.hpp"

namespace regret {
namespace {

constexpr int kJournalFormat = 1;

std::string fingerprint_of(const std::vector<SweepPoint>& points) {
  std::string text;
  std::set<std::string> values;
  for (const SweepPoint& point : points) {
    text += to_json(point.request).dump();
    for (const auto& option : point.request.options) values.insert(option.second.begin(), option.second.end());
  }
  std::error_code ignored;
  for (const std::string& value : values)
    text += std::filesystem::is_regular_file(value, ignored) ? read_file(value) : "";
  return fmt::format("{:016x}", fingerprint(text));
}

/// The first setting in which two requests differ.
std::string difference(const Json& theirs, const Json& ours) {
  for (const auto& [key, value] : ours.items()) {
    const Json other = theirs.contains(key) ? theirs[key] : Json();
    if (key != "seed" && other != value)
      return fmt::format("{} is {} there, and {} here", key, other.dump(), value.dump());
  }
  return "the seed, the values varied or a file that they name has changed";
}

bool is_result(const Json& result) {
  const auto at = [&](const char* path) { return result.value(Json::json_pointer(path), Json("absent")); };
  return result.is_object() && at("/regret/mean").is_number() && at("/parameters").is_object() &&
         (at("/regret/stderr").is_number() || at("/regret/stderr").is_null());
}

}  // namespace

Journal::Journal(const Sweep& sweep, std::vector<SweepPoint>& points)
    : path_(sweep.out), fingerprint_(fingerprint_of(points)), points_(points) {
  std::error_code ignored;
  if (std::filesystem::exists(path_, ignored) && !std::filesystem::is_regular_file(path_, ignored)) {
    throw InputError("--out: must be an ordinary file, so that it can be resumed, but " + path_ + " is not");
  }
  file_.reset(std::fopen(path_.c_str(), "ab"));
  require(file_ != nullptr);
  if (flock(fileno(file_.get()), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw InputError(path_ + ": another sweep is writing to this file");
  }

  const std::string text = read_file(path_);
  const std::string opening = fmt::format(R"({{"format":{},"sweep":"{}")", kJournalFormat, fingerprint_);
  std::istringstream lines(text);
  std::string line;
  for (int number = 1; std::getline(lines, line); ++number) {
    if (line.find_first_not_of(" \t\r") == std::string::npos) continue;
    const Json parsed = Json::parse(line, nullptr, false);
    if (parsed.is_discarded() && lines.eof() && (opening.starts_with(line) || line.starts_with(opening))) {  // torn
      require(ftruncate(fileno(file_.get()), static_cast<off_t>(text.size() - line.size())) == 0);
      return;
    }
    restore(parsed, fmt::format("{}:{}", path_, number));
  }
  if (!text.empty() && text.back() != '\n') write("\n");
}

void Journal::restore(const Json& line, const std::string& place) {
  const auto refuse = [&](const std::string& reason) {
    return InputError(fmt::format("{}: {}; choose another --out", place, reason));
  };
  const auto field = [&](const char* key) { return line.contains(key) ? line[key] : Json(); };
  if (!field("format").is_number() || !field("sweep").is_string())
    throw refuse("this is not a line of a sweep's results");
  if (field("format") != kJournalFormat) {
    throw refuse(fmt::format("the format must be {}, but is {}", kJournalFormat, field("format").dump()));
  }
  const bool placed = field("index").is_number_unsigned() && field("index") < points_.size();
  SweepPoint& point = points_[placed ? field("index").get<std::size_t>() : 0];
  if (field("sweep") != fingerprint_) {
    throw refuse("made with other settings: " + difference(field("simulation"), to_json(point.request)));
  }
  if (!placed || field("simulation") != to_json(point.request) || !is_result(field("result")))
    throw refuse("this line is damaged");
  point.result = field("result");
}

Json Journal::entry(std::size_t index) const {
  return {{"format", kJournalFormat},
          {"sweep", fingerprint_},
          {"index", index},
          {"simulation", to_json(points_[index].request)},
          {"result", points_[index].result}};
}

void Journal::append(std::size_t index) { write(entry(index).dump() + '\n'); }

void Journal::finish() const {
  std::string text;
  for (std::size_t index = 0; index < points_.size(); ++index) text += entry(index).dump() + '\n';
  if (text != read_file(path_)) write_file(path_, text);
}

void Journal::write(const std::string& text) {
  require(std::fputs(text.c_str(), file_.get()) >= 0 && std::fflush(file_.get()) == 0 &&
          fsync(fileno(file_.get())) == 0);
}

void Journal::require(bool success) const {
  if (!success) throw InputError(fmt::format("{}: cannot write: {}", path_, std::generic_category().message(errno)));
}

}  // namespace regret
