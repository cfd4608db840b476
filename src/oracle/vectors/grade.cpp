#include <fmt/format.h>

#include <boost/algorithm/string.hpp>
#include <charconv>
#include <cmath>

#include "regretcheck/oracle/protocol.hpp"
#include "regretcheck/oracle/vectors.hpp"
#include "regretcheck/support/error.hpp"

namespace regret::oracle {
namespace {

using Answers = nlohmann::json;

/// Python and JavaScript write NaN and Infinity bare, which JSON does not allow.
std::string quote_non_numbers(std::string_view text) {
  std::string quoted;
  bool in_string = false;
  while (!text.empty()) {
    std::size_t length = in_string && text[0] == '\\' ? 2 : 1;
    in_string ^= text[0] == '"';
    const char* quote = "";
    for (const std::string_view word : {"NaN", "Infinity", "-Infinity"}) {
      if (!in_string && text.starts_with(word)) std::tie(length, quote) = std::pair(word.size(), "\"");
    }
    quoted.append(quote).append(text.substr(0, length)).append(quote);
    text.remove_prefix(std::min(length, text.size()));
  }
  return quoted;
}

Answers read_answers(std::string_view text, const std::string& origin) {
  if (text.substr(0, 4).find('\0') != std::string_view::npos) {
    throw InputError(fmt::format("{}: is in UTF-16 or binary; save it as UTF-8", origin));
  }
  const auto shallow = [&origin](int depth, Answers::parse_event_t, Answers&) {
    if (depth > 32) throw TooLarge(fmt::format("{}: may be nested at most 32 deep", origin));
    return true;
  };
  Answers document;
  try {
    document = Answers::parse(quote_non_numbers(text), shallow);
  } catch (const Answers::exception& error) {
    const std::string_view message = error.what();
    throw InputError(fmt::format("{}: {}", origin, printable(message.substr(message.find(' ') + 1))));
  }
  if (!document.is_object() || !document["answers"].is_object()) {
    throw InputError(fmt::format(R"({}: must be of the form {{"answers": {{"gft-1": 0.125, ...}}}})", origin));
  }
  if (const Answers& version = document["format_version"]; !version.is_null() && version != kVectorsFormatVersion) {
    throw InputError(
        fmt::format("{}: format_version must be {}, not {}", origin, kVectorsFormatVersion, printable(version.dump())));
  }
  return std::move(document["answers"]);
}

/// NaN for what is neither a number nor the text of one.
double number_in(const Answers& answer) {
  if (answer.is_number()) return answer.get<double>();
  if (!answer.is_string()) return NAN;
  const std::string text = boost::trim_copy(answer.get<std::string>());
  double value = NAN;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc::result_out_of_range && boost::icontains(text, "e-")) value = 0;
  return end == text.data() + text.size() ? value : NAN;
}

bool passes(const Vector& vector, double answer) {
  if (vector.expected.is_infinite()) return answer == INFINITY;
  const double expected = vector.expected.to_double();
  return std::abs(answer - expected) <= vector.tolerance.absolute + vector.tolerance.relative * std::abs(expected);
}

}  // namespace

Grade grade(const Vectors& vectors, std::string_view text, const std::string& origin) {
  Answers answers = read_answers(text, origin);
  Grade result{.total = vectors.all.size()};
  for (const Vector& vector : vectors.all) {
    const auto answer = answers.find(vector.id);
    if (answer == answers.end()) {
      result.failures.push_back({vector.id, "is missing", vector.catches, true});
      continue;
    }
    if (!passes(vector, number_in(*answer))) {
      const std::string reason =
          fmt::format("is {}, expected {}", printable(answer->dump(), 40), vector.expected.decimal(17));
      result.failures.push_back({vector.id, reason, vector.catches});
    }
    answers.erase(answer);
  }
  if (!answers.empty())
    throw InputError(fmt::format("{}: no vector has the id '{}'", origin, printable(answers.begin().key())));
  return result;
}

Json to_json(const Grade& grade) {
  Json failures = Json::array();
  for (const Grade::Failure& failure : grade.failures) {
    failures.push_back({{"id", failure.id}, {"reason", failure.reason}, {"catches", failure.catches.tag}});
  }
  return {{"verdict", failures.empty() ? "passes" : "fails"},
          {"passed", grade.total - failures.size()},
          {"total", grade.total},
          {"failures", failures}};
}

}  // namespace regret::oracle
