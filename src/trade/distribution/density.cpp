// Each check tries what is quick first, and asks the prover last.
#include "regretcheck/trade/distribution/density.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "regretcheck/algebra/algebra.hpp"
#include "regretcheck/algebra/simplify.hpp"
#include "regretcheck/expr/box.hpp"
#include "regretcheck/expr/functions.hpp"
#include "regretcheck/expr/print.hpp"
#include "regretcheck/prover/prove.hpp"
#include "regretcheck/support/error.hpp"
#include "regretcheck/trade/analysis/integrate.hpp"
#include "regretcheck/trade/analysis/summit.hpp"

namespace regret::trade {
namespace {

Box box_around(const Range& seller, const Range& buyer) {
  const auto around = [](const Range& x) {
    return Bounds{bounds_on(x.from, {}).value().lo, bounds_on(x.to, {}).value().hi};
  };
  return {{kSeller, around(seller)}, {kBuyer, around(buyer)}};
}

// The centre, then the middles of the edges and the corners.
std::vector<Bindings> probes(const Range& seller, const Range& buyer) {
  std::vector<Bindings> points;
  for (const Expr& s : {simplify((seller.from + seller.to) / 2), seller.from, seller.to}) {
    for (const Expr& b : {simplify((buyer.from + buyer.to) / 2), buyer.from, buyer.to})
      points.push_back({{kSeller, s}, {kBuyer, b}});
  }
  return points;
}

std::string point_text(const Bindings& point) {
  return fmt::format("s = {}, b = {}", excerpt(point.at(kSeller)), excerpt(point.at(kBuyer)));
}

// A pole may have no coordinates to name, yet show in a factor of a denominator that changes sign.
void look_for_pole(const Piece& piece) {
  const std::vector<Bindings> points = probes(piece.seller, piece.buyer);
  for (const Bindings& point : points) {
    try {
      const Value defined(substitute(piece.density, point));
    } catch (const Undefined& error) {
      throw Undefined(fmt::format("at {}, {}", point_text(point), error.what()));
    }
  }
  Algebra algebra;
  for (const Expr& node : subterms(piece.density)) {
    const Cond domain = domain_of(node);
    if (domain.type != Cond::Type::Compare || domain.relation != Relation::NotEqual) continue;
    for (const auto& [factor, exponent] : algebra.factor(algebra.normal(domain.left)).monomial) {
      if (exponent < 0 || !is_continuous(factor, kSeller) || !is_continuous(factor, kBuyer)) continue;
      for (const Bindings& point : points) {
        if (try_compare(substitute(factor, points[0]) * substitute(factor, point), Expr()) != -1) continue;
        throw Undefined(
            fmt::format("{} is 0 between {} and {}", excerpt(domain.left), point_text(points[0]), point_text(point)));
      }
    }
  }
}

std::optional<Bindings> negative_point(const Cell& cell) {
  if (cell.density.is_closed() && order(cell.density, 0) >= 0) return std::nullopt;
  if (is_plainly_nonnegative(cell.density, cell.seller, cell.buyer)) return std::nullopt;
  for (const Bindings& point : probes(cell.seller, cell.buyer)) {
    if (try_compare(substitute(cell.density, point), Expr()) == -1) return point;
  }
  const Cond nonnegative = Cond::compare(cell.density, Relation::GreaterEqual, 0);
  if (holds_on(nonnegative, box_around(cell.seller, cell.buyer))) return std::nullopt;
  const Decision decision = prove(throughout(cell.seller, cell.buyer, nonnegative));
  if (decision.verdict == Verdict::Proved) return std::nullopt;
  if (decision.verdict == Verdict::Refuted) return decision.witness;
  throw Undecided(fmt::format("{}: cannot show that the density {} is nowhere negative: {}", cell.pieces.back()->place,
                              excerpt(cell.density), decision.reason));
}

}  // namespace

std::string shown(const Expr& closed) {
  const Value value(closed);
  if (const auto exact = value.exact(); exact && exact->size() <= 12) return excerpt(*exact);
  return "about " + value.decimal(12);
}

bool is_plainly_nonnegative(const Expr& density, const Range& seller, const Range& buyer, const Facts& facts) {
  try {
    Algebra inside(within(within(facts, kSeller, seller), kBuyer, buyer));
    return inside.evidently_defined(density) && inside.evidently(Cond::compare(density, Relation::GreaterEqual, 0));
  } catch (const TooLarge&) {
    return false;
  }
}

void check_defined(const Piece& piece) {
  if (piece.density.is_closed() || is_defined_on(piece.density, box_around(piece.seller, piece.buyer))) return;
  try {
    look_for_pole(piece);
    const Cond defined = Cond::compare(piece.density, Relation::Equal, piece.density);
    const Decision decision = prove(throughout(piece.seller, piece.buyer, defined));
    if (decision.verdict == Verdict::Proved) return;
    throw Undecided(fmt::format("{}: cannot show that the density {} is free of poles on its rectangle: {}",
                                piece.place, excerpt(piece.density), decision.reason));
  } catch (const Undefined& error) {
    throw InputError(fmt::format("{}: the density must be defined, with no pole, on the whole of its rectangle, but {}",
                                 piece.place, error.what()));
  }
}

void check_nonnegative(const Cell& cell) {
  const std::optional<Bindings> point = negative_point(cell);
  if (!point) return;
  const auto is_negative = [&](const Piece* piece) {
    return try_compare(substitute(piece->density, *point), Expr()) == -1;
  };
  const Piece& culprit = **std::find_if(cell.pieces.begin(), cell.pieces.end() - 1, is_negative);
  const bool atom = culprit.seller.is_point() && culprit.buyer.is_point();
  throw InputError(fmt::format("{}: the {} must not be negative, but {} {} at {}", culprit.place,
                               culprit.is_rectangle() ? "density"
                               : atom                 ? "mass"
                                                      : "mass per unit of length",
                               cell.pieces.size() > 1 ? "the pieces add up to" : "it is",
                               shown(substitute(cell.density, *point)), point_text(*point)));
}

}  // namespace regret::trade
