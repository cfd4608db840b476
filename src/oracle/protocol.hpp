// The lines that `conform` and a candidate exchange: one JSON object each way, a round. See docs/oracle.md.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "regretcheck/support/json.hpp"

namespace regret::oracle {

inline constexpr std::size_t kMaxLineBytes = std::size_t{1} << 20;

enum class Learner { PriceHedge, BlindExp3, Exp2 };

/// "price-hedge", "blind-exp3" and "exp2", in the order of the enumeration.
const std::vector<std::string>& learner_names();
/// Throws an `InputError` that names `place`, for any other name.
Learner parse_learner(const std::string& place, const std::string& name);

/// Each learner uses only its own fields.
struct Start {
  Learner learner = Learner::PriceHedge;
  std::int64_t horizon = 1;
  std::uint64_t seed = 0;
  std::int64_t prices = 0;  ///< K
  double eta = 0, gamma = 0;
  std::string problem;
  std::int64_t k = 0, n = 0;
  double centre = 0;
};

struct Feedback {
  double seller = 0, buyer = 0;  ///< s and b
  bool trade = false;
  double loss = 0;
};

struct Action {
  double seller_price = 0, buyer_price = 0;  ///< p and q
  std::vector<int> arms;
  std::vector<double> probabilities;  ///< optional; rows are laid end to end
};

/// The learner's own fields of a start, by their names in the protocol.
Json parameters(const Start& start);

// A line has no line break.
std::string write_start(const Start& start);
std::string write_feedback(const Feedback& feedback, Learner learner);
std::string write_action(const Action& action, Learner learner);

// These take any bytes, and throw an `InputError` that says what is missing. Fields that they do not know are ignored.
/// Feedback is read as that of the `current` learner, and refused if there is none.
std::variant<Start, Feedback> read_request(std::string_view line, std::optional<Learner> current);
Action read_action(std::string_view line, Learner learner);

/// Another program's output, fit to be shown: cut to `most` bytes, with all but printable ASCII escaped.
std::string printable(std::string_view text, std::size_t most = 200);

}  // namespace regret::oracle
