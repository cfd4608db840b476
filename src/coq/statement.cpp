#include "regretcheck/coq/statement.hpp"

#include <algorithm>
#include <ranges>

#include "regretcheck/expr/functions.hpp"
#include "regretcheck/support/deadline.hpp"

namespace regret::coq {
namespace {

using Formulas = std::vector<Formula>;

// Such as 2 <> 0, or that 3 is whole: true of the numbers as written, and not worth stating.
bool goes_without_saying(const Cond& cond) {
  if (cond.type == Cond::Type::And) return std::ranges::all_of(cond.parts, goes_without_saying);
  if (cond.type == Cond::Type::Or) return !cond.parts.empty() && goes_without_saying(cond.parts.front());
  if (cond.type == Cond::Type::Not || !cond.right.is(Kind::Number)) return false;
  if (cond.left == floor(cond.right)) return cond.relation == Relation::Equal && is_integer(cond.right.number());
  return cond.left.is(Kind::Number) && holds(cond.relation, (cond.left.number() - cond.right.number()).sign());
}

// Collects conditions, operands first, and none twice. A copy knows what the original has said so far.
class Conditions {
 public:
  Formula of(const Cond& cond) {
    Formulas found;
    if (cond.type == Cond::Type::Compare) {
      collect(cond.left, found);
      collect(cond.right, found);
    } else if (!cond.parts.empty()) {
      found = {of(cond.parts.front()), Conditions(*this).after(cond, 0)};
    }
    return Formula::all(std::move(found));
  }

  /// The conditions, and the condition itself.
  Formula with(const Cond& cond) {
    if (cond.type != Cond::Type::And) return Formula::all({of(cond), Formula::of(cond)});
    Formulas parts;
    for (const Cond& part : cond.parts) parts.push_back(with(part));
    return Formula::all(std::move(parts));
  }

  Formula of(const Expr& e) {
    Formulas found;
    collect(e, found);
    return Formula::all(std::move(found));
  }

  /// Neither end guards the other.
  Formula of(const Binder& binder) {
    return Formula::all({of(binder.lower.value_or(0)), of(binder.upper.value_or(0))});
  }

  /// A new variable of this name makes what was said of the old one useless.
  void bind(const std::string& variable) {
    std::erase_if(seen_, [&](const Expr& e) { return e.depends_on(variable); });
    std::erase_if(said_, [&](const Formula& formula) { return symbols_of(formula).contains(variable); });
  }

 private:
  // For the parts after this one, which are read only if it does not settle the matter.
  Formula after(const Cond& cond, std::size_t part) {
    if (part + 1 == cond.parts.size()) return {};
    const Formula guard = Formula::of(cond.parts[part]);
    return Formula::implication(cond.type == Cond::Type::And ? guard : Formula::negation(guard),
                                Formula::all({of(cond.parts[part + 1]), after(cond, part + 1)}));
  }

  void collect(const Expr& e, Formulas& found) {
    if (!seen_.insert(e).second) return;
    checkpoint();
    const bool binds = e.is(Kind::Sum) || e.is(Kind::Integral);
    for (std::size_t i = 0; i < (binds ? 2 : e.args().size()); ++i) collect(e[i], found);
    if (!e.is(Kind::Named)) {
      require(domain_of(e), found);
    } else if (!definedness_of(*e.definition()).is_trivial()) {
      found.push_back({.type = Formula::Type::Defined, .terms = {e}});
    }
    if (binds) collect_body(e, found);
  }

  void require(const Cond& cond, Formulas& found) {
    if (cond.type == Cond::Type::And) {
      for (const Cond& part : cond.parts) require(part, found);
    } else if (const Formula formula = Formula::of(cond);
               !goes_without_saying(cond) && std::ranges::count(said_, formula) == 0) {
      said_.push_back(formula);
      found.push_back(formula);
    }
  }

  void collect_body(const Expr& e, Formulas& found) const {
    std::string name = e.name();
    while (e.depends_on(name)) name += '_';
    const Expr x = Expr::symbol(name);
    const auto between = [&](const Expr& from, const Expr& to) {
      return Formula::all(
          {Formula::compare(from, Relation::LessEqual, x), Formula::compare(x, Relation::LessEqual, to)});
    };
    Conditions inner = *this;
    inner.bind(name);
    const Formula body = inner.of(replaced(e[2], {{Expr::symbol(e.name()), x}}));
    const bool sum = e.is(Kind::Sum);
    const Formula range =
        sum ? between(e[0], e[1])
            : between(Expr::call(Function::Min, {e[0], e[1]}), Expr::call(Function::Max, {e[0], e[1]}));
    if (!body.is_trivial()) found.push_back(Formula::forall(name, sum, Formula::implication(range, body)));
    if (!sum) found.push_back(Formula::predicate("ex_RInt", {e[2], e[0], e[1]}, e.name()));
  }

  std::set<Expr> seen_;
  Formulas said_;
};

// `provided` joins conditions of definedness to what follows them: as more to prove, or as hypotheses.
Formula quantified(const Claim& claim, std::size_t first, Conditions conditions, bool provided) {
  const auto joined = [&](Formula defined, Formula rest) {
    return provided ? Formula::implication(std::move(defined), std::move(rest))
                    : Formula::all({std::move(defined), std::move(rest)});
  };
  if (first < claim.binders.size()) {
    const Binder& binder = claim.binders[first];
    const Formula ends = conditions.of(binder);
    conditions.bind(binder.name);
    const Formula rest = quantified(claim, first + 1, conditions, provided);
    return joined(
        ends, Formula::forall(binder.name, binder.integer, Formula::implication(Formula::of(range_of(binder)), rest)));
  }
  const Formula before = conditions.of(claim.hypothesis);
  const Cond& conclusion = claim.conclusion;
  const Formula after =
      provided ? Formula::implication(conditions.of(conclusion), Formula::of(conclusion)) : conditions.with(conclusion);
  return joined(before, Formula::implication(Formula::of(claim.hypothesis), after));
}

}  // namespace

Formula affirmation(const Claim& claim) { return quantified(claim, 0, {}, false); }

Formula denial(const Claim& claim) { return Formula::negation(quantified(claim, 0, {}, true)); }

Formula definedness_of(const Definition& definition) {
  Conditions conditions;
  return Formula::all({conditions.with(definition.requirement), conditions.of(definition.body),
                       bound_on_density(definition).value_or(Formula())});
}

std::optional<Formula> bound_on_density(const Definition& definition) {
  if (!definition.notation.starts_with("smoothness(") || definition.requirement.parts.empty()) return std::nullopt;
  const Expr& product = definition.requirement.parts.back().left;
  if (!product.is(Kind::Mul) || !product[1].is(Kind::Named)) return std::nullopt;
  const Definition& density = *product[1].definition();
  if (!density.notation.starts_with("density(")) return std::nullopt;
  std::vector<Expr> anywhere;
  std::ranges::transform(density.parameters, std::back_inserter(anywhere), Expr::symbol);
  Formula bound = Formula::compare(product.with({product[0], product[1].with(anywhere)}), Relation::LessEqual, 1);
  for (std::size_t i = anywhere.size(); i-- > definition.parameters.size();)
    bound = Formula::forall(anywhere[i].name(), false, bound);
  return Formula::all({Formula::compare(0, Relation::Less, product[0]), bound});
}

}  // namespace regret::coq
