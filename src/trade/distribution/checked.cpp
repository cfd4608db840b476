// That a draft with closed settings is a distribution: inside the square, defined, nowhere negative, and of mass 1.
#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "regretcheck/support/deadline.hpp"
#include "regretcheck/trade/analysis/integrate.hpp"
#include "regretcheck/trade/distribution/density.hpp"
#include "regretcheck/trade/distribution/draft.hpp"

namespace regret::trade {
namespace {

// Simplifies each distinct constant once, and says where an undefined one was written.
class Constants {
 public:
  Expr operator()(const Expr& closed, const Toml& written) {
    if (closed.is(Kind::Number)) return closed;
    if (const auto known = values_.find(closed); known != values_.end()) return known->second;
    try {
      return values_.emplace(closed, Value(closed).expr()).first->second;
    } catch (const Undefined& error) {
      throw written.error(error.what());
    }
  }

 private:
  std::unordered_map<Expr, Expr> values_;
};

void check_settings(const Draft& draft) {
  const Toml* written = draft.file->find("requires");
  if (written == nullptr) return;
  try {
    if (holds(draft.requirement)) return;
  } catch (const Undefined& error) {
    throw written->error(error.what());
  }
  std::string values;
  for (const auto& [name, value] : draft.settings) {
    const auto is_used = [&](const Cond& part) {
      return std::ranges::count(subterms(Expr::node(Kind::Add, {part.left, part.right})), value) > 0;
    };
    if (std::ranges::any_of(comparisons(draft.requirement), is_used)) {
      values += fmt::format("{}{} = {}", values.empty() ? "" : ", ", name, shown(value));
    }
  }
  throw Undefined(written
                      ->error(fmt::format("the instance requires {}, but {}", written->string(),
                                          values.empty() ? "that is false" : values))
                      .what());
}

Range checked_range(const Range& range, const Toml& written, Constants& constant) {
  const bool pair = written.is(Toml::Type::Array);
  const auto end = [&](const Expr& e, const Toml& entry) {
    const Expr value = constant(e, entry);
    static const Expr zero = 0, one = 1;
    if (order(value, zero) >= 0 && order(value, one) <= 0) return value;
    throw entry.error(
        fmt::format("a piece must lie in the unit square, but '{}' reaches {}", entry.key(), shown(value)));
  };
  const Expr from = end(range.from, pair ? written.array()[0] : written),
             to = end(range.to, pair ? written.array()[1] : written);
  const int sign = order(from, to);
  if (sign <= 0) return {from, sign == 0 ? from : to};
  throw written.error(
      fmt::format("'{}' must run from low to high, but is [{}, {}]", written.key(), shown(from), shown(to)));
}

// What to divide by. A mass that agrees with 1 to dozens of digits, but has no closed form, is divided by too.
Expr checked_mass(const Draft& draft, const std::vector<Piece>& pieces) {
  Expr mass = Value(quadrant_integral(pieces, 1)).expr();
  if (mass.contains(Kind::Integral)) Value(mass).ball(32);  // throws if it cannot be enclosed
  const std::optional<int> sign = try_compare(mass, Expr(draft.normalize ? 0 : 1));
  if (draft.normalize && sign != 1)
    throw draft.file->at("normalize").error("the total mass must be positive, but is 0");
  if (draft.normalize || !sign) return mass;
  if (sign == 0) return 1;
  const bool nearly = try_compare(abs(mass - 1), Expr(Rational(1, 1'000'000'000))) == -1;
  throw draft.file->at("piece").error(
      fmt::format("the total mass must be 1, but is {}; normalize = true, at the top of the file, would scale it",
                  nearly ? fmt::format("{}, off by {}", shown(mass), Value(mass - 1).decimal(3)) : shown(mass)));
}

}  // namespace

std::pair<Instance, Expr> checked(const Draft& draft) {
  check_settings(draft);
  Instance instance{.name = draft.file->origin()};
  Constants constant;
  for (Draft::Part part : draft.parts) {
    checkpoint();
    part.seller = checked_range(part.seller, part.table->at("seller"), constant);
    part.buyer = checked_range(part.buyer, part.table->at("buyer"), constant);
    part.amount = part.amount.is_closed() ? constant(part.amount, part.amount_entry()) : expand(part.amount);
    const Piece piece = part.piece();
    if (piece.density.is_zero() || (!part.is_mass && !piece.is_rectangle())) continue;
    check_defined(piece);
    instance.pieces.push_back(piece);
  }
  search_cells(instance.pieces, -1, Float(), check_nonnegative);
  const Expr mass = checked_mass(draft, instance.pieces);
  if (const Expr scale = 1 / mass; scale != 1) {
    for (Piece& piece : instance.pieces) piece.density = piece.density * scale;
  }
  return {std::move(instance), mass};
}

}  // namespace regret::trade
