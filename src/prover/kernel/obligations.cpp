#include "regretcheck/prover/kernel/obligations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "regretcheck/expr/functions.hpp"
#include "regretcheck/expr/kinks.hpp"
#include "regretcheck/support/deadline.hpp"
#include "regretcheck/support/error.hpp"

namespace regret {
namespace {

constexpr std::size_t kMaxCases = 20'000;

using Union = std::vector<Facts>;

Fact fact_of(const Cond& comparison) {
  return {expand(comparison.left) - expand(comparison.right), signs_for(comparison.relation)};
}

class Collector {
 public:
  std::vector<Obligation> found;

  // The regions, within `facts`, in which the condition has the value `truth`.
  Union where(const Facts& facts, const Cond& cond, bool truth) {
    checkpoint();
    if (cond.type == Cond::Type::Not) return where(facts, cond.parts.front(), !truth);
    if (cond.type == Cond::Type::Compare) {
      const Fact fact = fact_of(cond);
      return {facts.with({fact.e, truth ? fact.sign : ~fact.sign})};
    }
    const bool goes_on = cond.type == Cond::Type::And;  // the value of a part after which the next is read
    Union reading{facts}, stopped;
    for (const Cond& part : cond.parts) {
      if (truth != goes_on) append(stopped, where(reading, part, truth));
      reading = where(reading, part, goes_on);
    }
    return truth == goes_on ? reading : stopped;
  }

  void require_defined(const Facts& facts, const Cond& cond) {
    if (cond.type == Cond::Type::Compare) {
      Algebra algebra(facts);
      std::unordered_set<Expr> done;
      require_defined(algebra, cond.left, done);
      require_defined(algebra, cond.right, done);
    }
    Union reading{facts};
    for (const Cond& part : cond.parts) {
      for (const Facts& region : reading) require_defined(region, part);
      if (&part != &cond.parts.back()) reading = where(reading, part, cond.type == Cond::Type::And);
    }
  }

  void require_true(const Facts& facts, const Cond& cond, bool truth, bool definedness) {
    if (cond.type == Cond::Type::Not) return require_true(facts, cond.parts.front(), !truth, definedness);
    if (cond.type == Cond::Type::Compare) {
      const Fact fact = fact_of(cond);
      if (found.size() > kMaxCases) throw too_many_cases();
      found.push_back({{facts, {fact.e, truth ? fact.sign : ~fact.sign}}, definedness});
    } else if ((cond.type == Cond::Type::And) == truth) {
      for (const Cond& part : cond.parts) require_true(facts, part, truth, definedness);
    } else if (cond.parts.empty()) {
      found.push_back({{facts, {0, Sign::Positive}}, definedness});
    } else {
      Union reading{facts};
      for (std::size_t i = 0; i + 1 < cond.parts.size(); ++i) reading = where(reading, cond.parts[i], !truth);
      for (const Facts& region : reading) require_true(region, cond.parts.back(), truth, definedness);
    }
  }

  // Operands first, so that each goal may take what is under it as defined.
  void require_defined(Algebra& algebra, const Expr& e, std::unordered_set<Expr>& done) {
    if (e.args().empty() && !e.is(Kind::Named)) return;
    if (!done.insert(e).second) return;
    const bool binds = e.is(Kind::Sum) || e.is(Kind::Integral);
    for (std::size_t i = 0; i < (binds ? 2 : e.args().size()); ++i) require_defined(algebra, e[i], done);
    const Cond domain = domain_of(e);
    if (e.is(Kind::Named)) require_defined(algebra.facts(), domain);
    require_unless_evident(algebra, domain);
    if (e.is(Kind::Named)) require_defined(algebra, unfold(e), done);
    if (binds && !is_total(e[2])) require_body(algebra.facts(), e);
  }

 private:
  static TooLarge too_many_cases() {
    return TooLarge(fmt::format("the claim has more cases than the limit of {}", kMaxCases));
  }

  static void append(Union& all, const Union& more) {
    all.insert(all.end(), more.begin(), more.end());
    if (all.size() > kMaxCases) throw too_many_cases();
  }

  Union where(const Union& regions, const Cond& cond, bool truth) {
    Union all;
    for (const Facts& region : regions) append(all, where(region, cond, truth));
    return all;
  }

  static bool is_total(const Expr& e) {
    try {
      return Algebra().evidently_defined(e);
    } catch (const InputError&) {
      return false;
    }
  }

  void require_unless_evident(Algebra& algebra, const Cond& cond) {
    if (cond.type == Cond::Type::And) {
      for (const Cond& part : cond.parts) require_unless_evident(algebra, part);
      return;
    }
    try {
      if (algebra.evidently(cond)) return;
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): then it is not evident
    }
    require_true(algebra.facts(), cond, true, true);
  }

  void require_body(const Facts& facts, const Expr& e) {
    std::string name = e.name();
    while (facts.mentions(name) || e.depends_on(name)) name += '_';
    const Expr x = Expr::symbol(name);
    std::set<std::string> integers = facts.integers();
    if (e.is(Kind::Sum)) integers.insert(name);
    const Expr from = expand(e[0]), to = expand(e[1]);
    for (const Sign side : {Sign::NonNegative, Sign::NonPositive}) {
      const bool backwards = side == Sign::NonPositive;
      if (backwards && (e.is(Kind::Sum) || implies(facts.sign(to - from), Sign::NonNegative))) continue;
      Algebra inner(Facts(facts.list(), integers).with({x - from, side}).with({to - x, side}));
      std::unordered_set<Expr> done;
      const Expr body = substitute(e[2], {{e.name(), x}});
      require_defined(inner, body, done);
      if (e.is(Kind::Integral)) require_bounded(inner, expand(body), name);
    }
  }

  // A divisor that jumps may come as near to 0 as it likes without reaching it, and the integral then diverges. So may
  // one inside an inner sum or integral, or the limit of an inner integral to a pole; and a jump may lift a pole, as in
  // x^(-ceil(x)).
  static bool may_be_unbounded(Algebra& algebra, const Expr& node, const std::string& x,
                               const std::set<std::string>& bound = {}) {
    const auto has_positive_base = [&](const Expr& power) {
      return std::ranges::none_of(bound, [&](const std::string& name) { return power[0].depends_on(name); }) &&
             algebra.sign(power[0]) == Sign::Positive;
    };
    const auto jumps = [&](const Expr& e) {
      return e.depends_on(x) &&
             std::ranges::any_of(subterms(e), [&](const Expr& part) { return may_jump(part, x, has_positive_base); });
    };
    if (node.is(Kind::Div) || node.is(Function::Ln)) return jumps(node.args().back());
    if (node.is(Function::Kl)) return jumps(node[0]) || jumps(node[1]);
    if (node.is(Kind::Pow)) {
      if (node[1].is(Kind::Number) && node[1].number() >= 0) return false;
      return jumps(node[0]) || (jumps(node[1]) && !has_positive_base(node));
    }
    if (!node.is(Kind::Sum) && !node.is(Kind::Integral)) return false;
    const bool may_hide_a_pole =
        (node.is(Kind::Integral) || node[2].depends_on(x) || !bound.empty()) && !is_total(node[2]);
    if (may_hide_a_pole && (jumps(node[0]) || jumps(node[1]))) return true;
    std::set<std::string> inside = bound;
    inside.insert(node.name());
    return std::ranges::any_of(subterms(node[2]),
                               [&](const Expr& part) { return may_be_unbounded(algebra, part, x, inside); });
  }

  void require_bounded(Algebra& algebra, const Expr& body, const std::string& x) {
    for (const Expr& node : subterms(body)) {
      if (may_be_unbounded(algebra, node, x))
        require_unless_evident(algebra, Cond::compare(abs(node), Relation::LessEqual, pow(Expr(10), 100)));
    }
  }
};

}  // namespace

std::vector<Obligation> obligations(const Claim& claim) {
  Collector collector;
  Facts domain;
  for (const Binder& binder : claim.binders) {
    // The ends must be defined whatever the variable is, so neither guards the other.
    for (const Cond& end : comparisons(range_of(binder))) collector.require_defined(domain, end);
    std::set<std::string> integers = domain.integers();
    if (binder.integer) integers.insert(binder.name);
    domain = collector.where(Facts(domain.list(), integers), range_of(binder), true).front();
  }
  collector.require_defined(domain, claim.hypothesis);
  const Union regions = collector.where(domain, claim.hypothesis, true);
  for (const Facts& region : regions) collector.require_defined(region, claim.conclusion);
  for (const Facts& region : regions) collector.require_true(region, claim.conclusion, true, false);
  return std::move(collector.found);
}

std::vector<Goal> definedness_goals(const Expr& e, Algebra& algebra, const std::vector<Expr>& given) {
  std::unordered_set<Expr> done;
  for (const Expr& known : given) {
    for (const Expr& node : subterms(known)) done.insert(node);
  }
  Collector collector;
  collector.require_defined(algebra, e, done);
  std::vector<Goal> goals;
  goals.reserve(collector.found.size());
  for (Obligation& obligation : collector.found) goals.push_back(std::move(obligation.goal));
  return goals;
}

}  // namespace regret
