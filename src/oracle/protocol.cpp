#include "regretcheck/oracle/protocol.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "regretcheck/sim/quantities.hpp"
#include "regretcheck/support/error.hpp"

namespace regret::oracle {
namespace {

// Unlike `Json`, this one reads an object of many keys in less than quadratic time.
using Parsed = nlohmann::json;

Parsed parse_object(std::string_view line) {
  if (line.size() > kMaxLineBytes) throw TooLarge(fmt::format("a line may have at most {} bytes", kMaxLineBytes));
  Parsed parsed = Parsed::parse(line, nullptr, false);
  if (!parsed.is_object()) throw InputError("the line must be one JSON object, with finite numbers");
  return parsed;
}

const Parsed& member(const Parsed& object, const char* key) {
  const auto found = object.find(key);
  if (found == object.end()) throw InputError(fmt::format("\"{}\" is missing", key));
  return *found;
}

[[noreturn]] void refuse_field(const char* key, std::string_view requirement, const Parsed& value) {
  const std::string shown = value.is_structured() ? fmt::format("an {}", value.type_name()) : printable(value.dump());
  throw InputError(fmt::format("\"{}\" must be {}, not {}", key, requirement, shown));
}

double as_number(const Parsed& value, const char* key) {
  if (!value.is_number()) refuse_field(key, "a number", value);
  return value.get<double>();
}

std::int64_t as_integer(const Parsed& value, const char* key, double limit) {
  const double x = as_number(value, key);
  if (x != std::floor(x) || std::abs(x) > limit)
    refuse_field(key, fmt::format("an integer of at most {}", limit), value);
  return value.get<std::int64_t>();
}

double number_at(const Parsed& object, const char* key) { return as_number(member(object, key), key); }

std::int64_t integer_at(const Parsed& object, const char* key) { return as_integer(member(object, key), key, 1e18); }

std::string text_at(const Parsed& object, const char* key) {
  const Parsed& value = member(object, key);
  if (!value.is_string()) refuse_field(key, "a string", value);
  return printable(value.get<std::string>());
}

const Parsed& array_at(const Parsed& object, const char* key) {
  const Parsed& value = member(object, key);
  if (!value.is_array()) refuse_field(key, "an array", value);
  return value;
}

Start read_start(const Parsed& fields) {
  Start start;
  start.learner = parse_learner("\"learner\"", text_at(fields, "learner"));
  start.horizon = integer_at(fields, "horizon");
  const Parsed& seed = member(fields, "seed");
  if (!seed.is_number_integer()) refuse_field("seed", "an integer of 64 bits", seed);
  start.seed = seed.get<std::uint64_t>();
  start.eta = number_at(fields, "eta");
  if (start.learner != Learner::PriceHedge) start.gamma = number_at(fields, "gamma");
  if (start.learner == Learner::Exp2) {
    start.problem = text_at(fields, "problem");
    start.k = integer_at(fields, "k");
    start.n = integer_at(fields, "n");
    start.centre = number_at(fields, "centre");
  } else {
    start.prices = integer_at(fields, "K");
  }
  return start;
}

double valuation_at(const Parsed& object, const char* key) {
  const double value = number_at(object, key);
  if (value < 0 || value > 1) refuse_field(key, "from 0 to 1", member(object, key));
  return value;
}

Feedback read_feedback(const Parsed& fields, Learner learner) {
  if (learner == Learner::PriceHedge) return {.seller = valuation_at(fields, "s"), .buyer = valuation_at(fields, "b")};
  if (learner == Learner::Exp2) return {.loss = number_at(fields, "loss")};
  const Parsed& trade = member(fields, "trade");
  if (!trade.is_boolean()) refuse_field("trade", "true or false", trade);
  return {.trade = trade.get<bool>()};
}

}  // namespace

const std::vector<std::string>& learner_names() {
  static const std::vector<std::string> names{"price-hedge", "blind-exp3", "exp2"};
  return names;
}

Learner parse_learner(const std::string& place, const std::string& name) {
  return static_cast<Learner>(index_among(place, name, learner_names()));
}

Json parameters(const Start& start) {
  if (start.learner == Learner::PriceHedge) return {{"K", start.prices}, {"eta", start.eta}};
  if (start.learner == Learner::BlindExp3) return {{"K", start.prices}, {"eta", start.eta}, {"gamma", start.gamma}};
  return {{"problem", start.problem}, {"k", start.k},         {"n", start.n},
          {"eta", start.eta},         {"gamma", start.gamma}, {"centre", start.centre}};
}

std::string write_start(const Start& start) {
  Json fields{{"learner", learner_names()[static_cast<std::size_t>(start.learner)]},
              {"horizon", start.horizon},
              {"seed", start.seed}};
  fields.update(parameters(start));
  return Json{{"start", fields}}.dump();
}

std::string write_feedback(const Feedback& feedback, Learner learner) {
  Json line;
  Json& fields = line["feedback"];
  if (learner == Learner::PriceHedge) {
    fields["s"] = feedback.seller;
    fields["b"] = feedback.buyer;
  } else if (learner == Learner::BlindExp3) {
    fields["trade"] = feedback.trade;
  } else {
    fields["loss"] = feedback.loss;
  }
  return line.dump();
}

std::string write_action(const Action& action, Learner learner) {
  Json line;
  if (learner == Learner::Exp2) {
    line["arms"] = action.arms;
  } else {
    line["p"] = action.seller_price;
    line["q"] = action.buyer_price;
  }
  if (!action.probabilities.empty()) line["probabilities"] = action.probabilities;
  return line.dump();
}

std::variant<Start, Feedback> read_request(std::string_view line, std::optional<Learner> current) {
  const Parsed request = parse_object(line);
  if (request.contains("start")) return read_start(request["start"]);
  if (!request.contains("feedback")) throw InputError(R"(the line must have "start" or "feedback")");
  if (!current) throw InputError(R"("feedback" must come after a "start")");
  return read_feedback(request["feedback"], *current);
}

Action read_action(std::string_view line, Learner learner) {
  const Parsed fields = parse_object(line);
  Action action;
  if (learner == Learner::Exp2) {
    for (const Parsed& arm : array_at(fields, "arms")) action.arms.push_back(as_integer(arm, "arms", 1e9));
  } else {
    action.seller_price = number_at(fields, "p");
    action.buyer_price = number_at(fields, "q");
  }
  if (fields.contains("probabilities") && !fields["probabilities"].is_null()) {
    // Iterating over a number gives that number, so this reads flat arrays and arrays of rows alike.
    for (const Parsed& row : array_at(fields, "probabilities")) {
      for (const Parsed& entry : row) action.probabilities.push_back(as_number(entry, "probabilities"));
    }
  }
  return action;
}

std::string printable(std::string_view text, std::size_t most) {
  std::string shown;
  for (const unsigned char c : text.substr(0, most)) {
    shown += (c >= ' ' && c <= '~') || c == '\n' ? std::string(1, c) : fmt::format("\\x{:02x}", c);
  }
  return text.size() > most ? shown + "..." : shown;
}

}  // namespace regret::oracle
