// As in `Facts`, a first pass bounds the terms of the facts and a thorough one uses those bounds.
#include "regretcheck/coq/proof/estimates.hpp"

#include <algorithm>

#include "regretcheck/expr/evaluate.hpp"
#include "regretcheck/support/deadline.hpp"

namespace regret::coq {
namespace {

constexpr std::array kSides{Estimate::kLower, Estimate::kUpper};

struct Row {
  Constraint constraint;
  Lazy why;
};
using Rows = std::vector<Row>;

void add_rows(Rows& rows, const Fact& fact, const Lazy& why) {
  const bool strict = !allows(fact.sign, Sign::Zero);
  if (implies(fact.sign, Sign::NonNegative)) rows.push_back({{linearize(fact.e), strict}, why});
  if (implies(fact.sign, Sign::NonPositive)) rows.push_back({{linearize(-fact.e), strict}, why});
}

Range range_under(const Linear& form, const Rows& rows) {
  std::vector<const Constraint*> constraints;
  constraints.reserve(rows.size());
  for (const Row& row : rows) constraints.push_back(&row.constraint);
  return range_of(form, constraints);
}

// From as few rows as will do. The last are the dearest to prove, so they are the first to go.
Lemma from_fewest(const Formula& states, const Linear& form, Rows rows,
                  const std::function<bool(const Range&)>& suffices) {
  for (std::size_t i = rows.size(); i-- > 0;) {
    Rows fewer = rows;
    fewer.erase(fewer.begin() + static_cast<long>(i));
    if (const Range range = range_under(form, fewer); range.empty || suffices(range)) rows = std::move(fewer);
  }
  std::vector<Lemma> premises;
  for (const Row& row : rows) premises.push_back(row.why());
  return linear(states, premises);
}

// The sign follows from the ends, and the ends from the sign.
void reconcile(Estimate& known, const Expr& e) {
  for (const std::size_t side : kSides) {
    const int up = side == Estimate::kLower ? 1 : -1;
    const auto by = [&](const Formula& states, const Lazy& why) {
      return Lazy([=] { return solved(states, "lra", {why()}, {e}); });
    };
    if (const auto& end = known.ends[side]; end && end->value.sign() != -up) {
      const Sign sign = sign_of(up) | sign_of(end->value.sign());
      add_sign(known, e, sign, by(says({e, sign}), end->why));
    }
    if (!allows(known.sign, sign_of(-up))) add_end(known, side, 0, by(bounded(e, side, 0), known.why));
  }
}

void add_all(Estimate& known, const Expr& e, const Estimate& more) {
  add_sign(known, e, more.sign, more.why);
  for (const std::size_t side : kSides) {
    if (const auto& end = more.ends[side]) add_end(known, side, end->value, end->why);
  }
}

void add_nonzero(Context& context, Estimate& known, const Expr& e) {
  const Linear form = linearize(e);
  for (const Clue& clue : context.clues) {
    if (clue.fact.sign != Sign::NonZero || !is_multiple(form, linearize(clue.fact.e))) continue;
    add_sign(known, e, Sign::NonZero, Lazy([e, clue] { return linear(says({e, Sign::NonZero}), {clue.why()}); }));
  }
}

void add_exact(Estimate& known, const Expr& e, const Rational& value,
               const std::function<Lemma(const Formula&)>& prove) {
  known = {};
  const Sign sign = sign_of(value.sign());
  add_sign(known, e, sign, Lazy([=] { return prove(says({e, sign})); }));
  for (const std::size_t side : kSides)
    add_end(known, side, value, Lazy([=] { return prove(bounded(e, side, value)); }));
}

void add_numerics(Context& context, Estimate& known, const Expr& e) {
  constexpr long kFirstBits = 96, kMostBits = 1536, kKeptBits = 50, kLargest = 1500;
  const auto numerically = [&context](const Fact& fact) {
    if (Lemma lemma = by_intervals(context, fact)) return lemma;
    throw Undecided("Coq's interval arithmetic cannot settle a constant");
  };
  if (e.contains(Kind::Integral)) return;
  Ball ball = enclose(e, kFirstBits);
  for (long bits = 4 * kFirstBits; bits <= kMostBits && ball.accurate_bits() < kKeptBits + 8; bits *= 4)
    ball = enclose(e, bits);
  if (ball.sign().value_or(0) == 0) return;
  const Fact fact{e, sign_of(*ball.sign())};
  add_sign(known, e, fact.sign, Lazy([=] { return numerically(fact); }));
  if (std::abs(ball.magnitude()) > kLargest) return;
  const auto [lo, hi] = *ball.ends();
  const Rational slack = abs(lo) / (Integer(1) << kKeptBits);
  for (const std::size_t side : kSides) {
    const bool lower = side == Estimate::kLower;
    const Rational value =
        lower ? simplest_between(lo - 2 * slack, lo - slack) : simplest_between(hi + slack, hi + 2 * slack);
    add_end(known, side, value, Lazy([=] {
              return solved(bounded(e, side, value), "lra",
                            {numerically({minus(e, value), lower ? Sign::Positive : Sign::Negative})}, {e});
            }));
  }
}

// For a term that the laws bring to a number. A long number is written out only to break a near tie,
// or if the term has one already.
void add_rational(Context& context, Estimate& known, const Expr& e, const Rational& value) {
  const auto exactly = [&context, e, value](const Formula& states) {
    return solved(states, "lra", {equal(context, e, value)}, {e});
  };
  if (bit_size(value) <= kMostHandyBits) return add_exact(known, e, value, exactly);
  const Fact fact{e, sign_of(value.sign())};
  add_sign(known, e, fact.sign, Lazy([&context, fact, exactly] {
             const auto is_long = [](const Expr& node) {
               return node.is(Kind::Number) && bit_size(node.number()) > kMostHandyBits;
             };
             const Lemma lemma = std::ranges::any_of(subterms(fact.e), is_long) ? nullptr : by_intervals(context, fact);
             return lemma ? lemma : exactly(says(fact));
           }));
  add_numerics(context, known, e);
}

// Of a term of a linear form, by itself.
const Estimate& of_term(Context& context, const Expr& e, bool thorough) {
  auto& memory = context.term_estimates[thorough && !e.is_closed() ? 1 : 0];
  if (const auto found = memory.find(e); found != memory.end()) return found->second;
  Estimate known;
  if (const auto value = rational_value(e); value && (e.is(Kind::Number) || bit_size(*value) <= kMostHandyBits)) {
    add_exact(known, e, *value, [](const Formula& states) { return solved(states, "lra", {}, {}); });
  } else if (const Expr simple = e.is_closed() ? context.algebra.simplify(e) : e; simple.is(Kind::Number)) {
    add_rational(context, known, e, simple.number());
  } else {
    known = from_operands(context, e, thorough && !e.is_closed());
    reconcile(known, e);  // the cheaper reason for a sign comes first
    if (e.is_closed()) add_numerics(context, known, e);
    add_nonzero(context, known, e);
    reconcile(known, e);
  }
  return memory.emplace(e, std::move(known)).first->second;
}

// The facts that shared terms connect to the form, or all of them; then the terms' signs; then their bounds.
Rows rows_for(Context& context, const Linear& form, bool thorough, bool every_fact) {
  Rows rows, waiting, ends;
  for (const Clue& clue : context.clues) add_rows(waiting, clue.fact, clue.why);
  std::set<Expr> terms;
  for (const auto& [term, coefficient] : form.terms) terms.insert(term);
  for (std::size_t before = -1; before != rows.size();) {
    before = rows.size();
    std::erase_if(waiting, [&](const Row& row) {
      const auto& own = row.constraint.form.terms;
      if (!every_fact && std::ranges::none_of(own, [&](const auto& term) { return terms.contains(term.first); }))
        return false;
      for (const auto& [term, coefficient] : own) terms.insert(term);
      rows.push_back(row);
      return true;
    });
  }
  // The bounds of another constant may rest on those of a constant form.
  const bool varies = std::ranges::any_of(form.terms, [](const auto& term) { return !term.first.is_closed(); });
  for (const Expr& term : terms) {
    const bool own = form.terms.contains(term) || (varies && term.is_closed());
    if (!own && !thorough) continue;
    const Estimate known =
        own || term.is(Kind::Symbol) ? of_term(context, term, thorough) : estimate(context, term, false);
    add_rows(rows, {term, known.sign}, known.why);
    for (const std::size_t side : kSides) {
      const auto& end = known.ends[side];
      if (end && end->value != 0)
        add_rows(ends, {term - end->value, side == Estimate::kLower ? Sign::NonNegative : Sign::NonPositive}, end->why);
    }
  }
  rows.insert(rows.end(), ends.begin(), ends.end());
  return rows;
}

void add_linear(Context& context, Estimate& known, const Expr& e, const Linear& form, bool thorough) {
  const auto rows = std::make_shared<const Rows>(rows_for(context, form, thorough, false));
  const Range range = range_under(form, *rows);
  const Sign sign = signs_within(range);
  add_sign(known, e, sign, Lazy([=] {
             return from_fewest(says({e, sign}), form, *rows,
                                [&](const Range& wider) { return implies(signs_within(wider), sign); });
           }));
  for (const std::size_t side : kSides) {
    const auto end = side == Estimate::kLower ? &Range::lower : &Range::upper;
    if (range.empty || !(range.*end)) continue;
    const Rational value = (range.*end)->value;
    add_end(known, side, value, Lazy([=] {
              return from_fewest(bounded(e, side, value), form, *rows,
                                 [&](const Range& wider) { return wider.*end && (wider.*end)->value == value; });
            }));
  }
}

}  // namespace

Formula bounded(const Expr& e, std::size_t side, const Expr& value) {
  return side == Estimate::kLower ? Formula::compare(value, Relation::LessEqual, e)
                                  : Formula::compare(e, Relation::LessEqual, value);
}

void add_sign(Estimate& known, const Expr& e, Sign sign, const Lazy& why) {
  if (implies(known.sign, sign)) return;
  const Sign both = known.sign & sign;
  known.why =
      both == sign ? why : Lazy([=, old = known.why] { return solved(says({e, both}), "lra", {old(), why()}, {e}); });
  known.sign = both;
}

void add_end(Estimate& known, std::size_t side, const Rational& value, const Lazy& why) {
  constexpr std::size_t kLongest = 4000;
  std::optional<Estimate::End>& end = known.ends[side];
  if (bit_size(value) <= kLongest && (!end || (side == Estimate::kLower ? value > end->value : value < end->value)))
    end = {value, why};
}

Estimate estimate(Context& context, const Expr& e, bool thorough) {
  if (e.is(Kind::Number)) return of_term(context, e, false);
  auto& memory = context.estimates[thorough ? 1 : 0];
  if (const auto found = memory.find(e); found != memory.end()) return found->second;
  checkpoint();
  const Linear form = linearize(e);
  const bool single = form.terms.size() == 1 && form.terms.contains(e);
  Estimate known = single ? of_term(context, e, thorough) : Estimate();
  for (const Clue& clue : context.clues) {
    if (clue.fact.e == e) add_sign(known, e, clue.fact.sign, clue.why);
  }
  const auto has_it = [&](const Clue& clue) { return !e.is_closed() && linearize(clue.fact.e).terms.contains(e); };
  if (!single || std::ranges::any_of(context.clues, has_it))
    add_linear(context, known, e, form, thorough && !e.is_closed());
  if (!single && e.is_closed() && !is_settled(known.sign)) add_all(known, e, of_term(context, e, false));
  add_nonzero(context, known, e);
  reconcile(known, e);
  return memory.emplace(e, std::move(known)).first->second;
}

Lemma contradiction(Context& context) {
  const Rows rows = rows_for(context, {}, true, true);
  if (range_under({}, rows).empty) return from_fewest(Formula::falsity(), {}, rows, [](const Range&) { return false; });
  for (const Clue& clue : context.clues) {
    if (const Estimate known = estimate(context, clue.fact.e); known.sign == Sign::None) return known.why();
  }
  return nullptr;
}

}  // namespace regret::coq
