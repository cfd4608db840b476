// Once the order of the pieces' edges is known, the cells are the same at all settings. Where the requirement leaves
// the order open, each order is a case. A density that is linear in s and in b is least and greatest at corners.
#include "regretcheck/trade/distribution/family.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "regretcheck/algebra/algebra.hpp"
#include "regretcheck/algebra/simplify.hpp"
#include "regretcheck/expr/print.hpp"
#include "regretcheck/prover/prove.hpp"
#include "regretcheck/trade/analysis/integrate.hpp"
#include "regretcheck/trade/analysis/summit.hpp"
#include "regretcheck/trade/distribution/density.hpp"

namespace regret::trade {
namespace {

Cond at_most(const Expr& x, const Expr& y) { return Cond::compare(x, Relation::LessEqual, y); }

struct Case {
  std::vector<Cond> orders;  ///< each compares a gap with 0, by >= or <
  Facts facts;
  std::vector<Cell> cells;
};

struct OpenOrder : std::exception {
  explicit OpenOrder(Expr gap) : gap(std::move(gap)) {}
  Expr gap;
};

// In each case, the cells in which `sign` times the density may be positive.
std::vector<Case> cases_of(const std::vector<Piece>& pieces, int sign, const Facts& facts) {
  constexpr std::size_t kMostCases = 200;
  std::vector<Case> done;
  for (std::vector<Case> open{{{}, facts}}; !open.empty();) {
    Case next = std::move(open.back());
    open.pop_back();
    Algebra algebra(next.facts);
    const auto weak_order = [&](const Expr& x, const Expr& y) {
      const Sign known = algebra.sign(x - y);
      if (!is_one_sided(known)) throw OpenOrder(x - y);
      return allows(known, Sign::Negative) ? -1 : allows(known, Sign::Positive) ? 1 : 0;
    };
    try {
      search_cells(pieces, sign, Float(), [&](const Cell& cell) { next.cells.push_back(cell); }, weak_order);
      done.push_back(std::move(next));
    } catch (const OpenOrder& unknown) {
      if (done.size() + open.size() > kMostCases) {
        throw Undecided(
            fmt::format("{}: the pieces' edges can lie in more than {} orders; fix their order in 'requires'",
                        pieces.front().place, kMostCases));
      }
      for (const Relation relation : {Relation::GreaterEqual, Relation::Less}) {
        Case& part = open.emplace_back(Case{next.orders});
        part.orders.push_back(Cond::compare(unknown.gap, relation, 0));
        part.facts = assuming(next.facts, part.orders.back());
      }
    }
  }
  return done;
}

std::vector<Piece> simplified(std::vector<Piece> pieces) {
  for (Piece& piece : pieces) {
    for (Expr* end : {&piece.seller.from, &piece.seller.to, &piece.buyer.from, &piece.buyer.to}) *end = simplify(*end);
    piece.density = expand(piece.density);
  }
  return pieces;
}

std::optional<std::vector<Expr>> corner_values(const Cell& cell) {
  const auto moments = moments_of(cell.density);
  if (!moments || std::ranges::any_of(*moments, [](const Moment& m) { return m.seller > 1 || m.buyer > 1; }))
    return std::nullopt;
  std::vector<Expr> values;
  for (const Expr& s : {cell.seller.from, cell.seller.to}) {
    for (const Expr& b : {cell.buyer.from, cell.buyer.to}) {
      const Expr value = simplify(substitute(cell.density, {{kSeller, s}, {kBuyer, b}}));
      if (std::ranges::count(values, value) == 0) values.push_back(value);
    }
  }
  return values;
}

// The lengths of the cell's sides that may be 0.
std::vector<Expr> vanishing_sides(const Cell& cell, Algebra& algebra) {
  std::vector<Expr> sides;
  for (const Range& side : {cell.seller, cell.buyer}) {
    if (!side.is_point() && algebra.sign(side.to - side.from) != Sign::Positive) sides.push_back(side.to - side.from);
  }
  return sides;
}

void prove_nonnegative(const Cell& cell, const Case& where, const Cond& requirement) {
  if (is_plainly_nonnegative(cell.density, cell.seller, cell.buyer, where.facts)) return;
  Claim claim = throughout(cell.seller, cell.buyer, at_most(0, cell.density));
  std::set<std::string> settings;
  std::vector<Cond> known = where.orders;
  known.insert(known.begin(), requirement);
  claim.hypothesis = Cond::all(known);
  known.push_back(at_most(cell.density, cell.seller.from + cell.seller.to + cell.buyer.from + cell.buyer.to));
  for (const Cond& part : comparisons(Cond::all(known))) {
    for (const Expr& side : {part.left, part.right}) settings.insert(side.symbols().begin(), side.symbols().end());
  }
  for (const std::string& name : settings) {
    if (name != kSeller && name != kBuyer) claim.binders.insert(claim.binders.begin(), Binder{name});
  }
  const Decision decision = prove(claim);
  if (decision.verdict == Verdict::Proved) return;
  const std::string start = fmt::format(
      "{}: at all the settings that 'requires' allows, the density must not be negative", cell.pieces.back()->place);
  if (decision.verdict == Verdict::Refuted)
    throw InputError(fmt::format("{}, but it is at {}", start, to_string(decision.witness)));
  throw Undecided(fmt::format("{}, and that could not be shown: {}", start, decision.reason));
}

class Conditions {
 public:
  void add(const Cond& cond) {
    if (Algebra(facts_).evidently(cond)) return;
    list_.push_back(cond);
    facts_ = assuming(facts_, cond);
  }
  Cond all() const { return Cond::all(list_); }
  const Facts& facts() const { return facts_; }

  explicit Conditions(const Cond& given) : list_(given.is_trivial() ? 0 : 1, given), facts_(assuming({}, given)) {}

 private:
  std::vector<Cond> list_;
  Facts facts_;
};

void add_nonnegativity(const std::vector<Piece>& pieces, Conditions& conditions) {
  const Cond before = conditions.all();
  for (const Case& where : cases_of(pieces, -1, conditions.facts())) {
    Algebra algebra(where.facts);
    for (const Cell& cell : where.cells) {
      const auto corners = corner_values(cell);
      if (!corners) prove_nonnegative(cell, where, before);
      for (const Expr& corner : corners.value_or(std::vector<Expr>())) {
        if (algebra.evidently(at_most(0, corner))) continue;
        std::vector<Cond> ways;
        ways.reserve(where.orders.size());
        for (const Cond& part : where.orders)
          ways.push_back(Cond::compare(part.left, negated(part.relation), part.right));
        for (const Expr& side : vanishing_sides(cell, algebra)) ways.push_back(at_most(side, 0));
        ways.push_back(at_most(0, corner));
        conditions.add(ways.size() == 1 ? ways[0] : Cond::any(ways));
      }
    }
  }
}

Expr greatest_density(const Case& where) {
  Algebra algebra(where.facts);
  Real fixed = Expr(0);
  std::vector<std::pair<Expr, Expr>> moving;  // a value, and 1 if its cell has an area
  for (const Cell& cell : where.cells) {
    Expr has_area = 1;
    for (const Expr& side : vanishing_sides(cell, algebra)) has_area = has_area * (1 - step(-side));
    const Expr everything = substitute(cell.density, {{kSeller, 0}, {kBuyer, 0}}) + cell.seller.from + cell.seller.to +
                            cell.buyer.from + cell.buyer.to;
    if (everything.is_closed()) {
      fixed = max(fixed, summit(cell.density, cell.seller, cell.buyer));
    } else if (const auto corners = corner_values(cell)) {
      for (const Expr& corner : *corners) moving.emplace_back(corner, has_area);
    } else {
      throw Undecided(fmt::format("{}: with variable settings, smoothness needs a density that is linear in s and in b",
                                  cell.pieces.back()->place));
    }
  }
  if (!fixed.expr()) throw Undecided("the smoothness has no closed form");
  Expr top = *fixed.expr();
  for (const auto& [value, has_area] : moving) {
    if (!algebra.evidently(at_most(value, top))) top = max(top, value * has_area);
  }
  return top;
}

}  // namespace

Facts assuming(Facts facts, const Cond& cond) {
  if (cond.type == Cond::Type::Compare) return facts.with({expand(cond.left - cond.right), signs_for(cond.relation)});
  if (cond.type != Cond::Type::And) return facts;
  for (const Cond& part : cond.parts) facts = assuming(facts, part);
  return facts;
}

std::vector<Piece> written_pieces(const Draft& draft) {
  std::vector<Piece> pieces;
  for (Draft::Part part : draft.parts) {
    for (Range* side : {&part.seller, &part.buyer}) {
      const Expr length = side->to - side->from;
      if (length.is(Kind::Number) ? length.is_zero() : simplify(length).is_zero()) side->to = side->from;
    }
    if (const Piece piece = part.piece(); part.is_mass || piece.is_rectangle()) pieces.push_back(piece);
  }
  return pieces;
}

Cond family_requirement(const Draft& draft, const Expr& mass) {
  Conditions conditions(draft.requirement);
  for (const Draft::Part& part : draft.parts) {
    for (const Range& side : {part.seller, part.buyer}) {
      conditions.add(at_most(0, side.from));
      // Mass is spread by dividing by the length.
      const bool spread = part.is_mass && !simplify(side.to - side.from).is_zero();
      if (!side.is_point())
        conditions.add(Cond::compare(side.from, spread ? Relation::Less : Relation::LessEqual, side.to));
      conditions.add(at_most(side.to, 1));
    }
  }
  const std::vector<Piece> pieces = simplified(written_pieces(draft));
  const auto plainly_nonnegative = [&](const Piece& piece) {
    return is_plainly_nonnegative(piece.density, piece.seller, piece.buyer, conditions.facts());
  };
  if (!std::ranges::all_of(pieces, plainly_nonnegative)) add_nonnegativity(pieces, conditions);
  const Expr total = simplify(mass, conditions.facts());
  conditions.add(draft.normalize ? Cond::compare(total, Relation::Greater, 0)
                                 : Cond::compare(total, Relation::Equal, 1));
  // Simplifying took the densities to be defined.
  if (Algebra(conditions.facts()).evidently_defined(mass)) return conditions.all();
  return Cond::all({conditions.all(), Cond::compare(mass, Relation::Equal, mass)});
}

Expr family_smoothness(const std::vector<Piece>& pieces, const Cond& requirement) {
  std::vector<Piece> rectangles;
  Expr singular = 0;
  for (const Piece& piece : simplified(pieces)) {
    if (piece.is_rectangle()) rectangles.push_back(piece);
    if (!piece.is_rectangle()) singular = singular + piece.density * piece.seller.length() * piece.buyer.length();
  }
  const Facts facts = assuming({}, requirement);
  const Expr is_smooth = simplify(step(-singular), facts);
  if (is_smooth.is_zero()) return 0;
  Expr top = 0;
  for (const Case& where : cases_of(rectangles, 1, facts)) {
    Expr applies = 1;
    for (const Cond& part : where.orders)
      applies = applies * (part.relation == Relation::Less ? 1 - step(part.left) : step(part.left));
    top = top + applies * greatest_density(where);
  }
  return is_smooth / (top + 1 - is_smooth);
}

}  // namespace regret::trade
