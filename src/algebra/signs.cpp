// The members of Algebra that answer yes or no.
#include <algorithm>

#include "regretcheck/algebra/algebra.hpp"
#include "regretcheck/expr/functions.hpp"

namespace regret {

Sign Algebra::sign(const Poly& p) {
  if (const auto value = as_constant(p)) return sign_of(value->sign());
  const Sign known = facts_.sign(to_expr(p));
  if (is_settled(known) || p.size() == 1) return known;
  const Term& factors = factor(p);
  return known & facts_.sign(factors.coefficient == 0 ? Expr() : to_expr(factors));
}

Sign Algebra::sign(const Expr& e) {
  const Sign known = facts_.sign(e);
  return is_settled(known) ? known : known & sign(normal(e));
}

bool Algebra::is_whole(const Poly& p) {
  const auto is_whole_atom = [&](const Expr& atom) {
    using enum Function;
    if (atom.is(Kind::Symbol)) return facts_.integers().contains(atom.name());
    if (atom.is(Kind::Number)) return is_integer(atom.number());
    if (atom.is(Kind::Add)) return is_whole(normal(atom));
    if (!atom.is(Exp))
      return atom.is(Floor) || atom.is(Ceil) || atom.is(Step) || atom.is(Factorial) || atom.is(Binomial);
    return std::ranges::any_of(subterms(atom[0]), [&](const Expr& log) {  // 2^n, as exp(n ln 2)
      if (!log.is(Ln) || !log[0].is(Kind::Number) || !is_integer(log[0].number()) || log[0].number() < 2) return false;
      const Poly n = normal(atom[0] / log);
      return is_whole(n) && implies(sign(n), Sign::NonNegative);
    });
  };
  return std::ranges::all_of(p, [&](const auto& term) {
    return is_integer(term.second) && std::ranges::all_of(term.first, [&](const auto& factor) {
             return factor.second > 0 && is_integer(factor.second) && is_whole_atom(factor.first);
           });
  });
}

bool Algebra::evidently(const Cond& cond) {
  const auto plain = [&](const Cond& part) { return evidently(part); };
  switch (cond.type) {
    case Cond::Type::Compare: {
      const Expr difference = cond.left - cond.right;
      const Sign wanted = signs_for(cond.relation);
      return implies(facts_.sign(difference), wanted) || implies(sign(difference), wanted);
    }
    case Cond::Type::And:
      return std::ranges::all_of(cond.parts, plain);
    case Cond::Type::Or:
      return plain(cond.parts.front()) ||
             std::ranges::any_of(cond.parts.begin() + 1, cond.parts.end(), [&](const Cond& part) {
               // A later part may be undefined where an earlier one holds.
               return std::ranges::all_of(
                          comparisons(part),
                          [&](const Cond& c) { return evidently_defined(c.left) && evidently_defined(c.right); }) &&
                      plain(part);
             });
    case Cond::Type::Not:
      break;
  }
  const Cond& inner = cond.parts.front();
  return inner.type == Cond::Type::Compare && plain(Cond::compare(inner.left, negated(inner.relation), inner.right));
}

bool Algebra::evidently_defined(const Expr& e) {
  return std::ranges::all_of(subterms(e), [&](const Expr& node) {
    const Cond domain = domain_of(node);
    if (node.is(Kind::Named)) {  // its requirement may itself be undefined
      const auto defined = [&](const Cond& c) { return evidently_defined(c.left) && evidently_defined(c.right); };
      return std::ranges::all_of(comparisons(domain), defined) && evidently(domain) && evidently_defined(unfold(node));
    }
    if (!evidently(domain)) return false;
    if (!node.is(Kind::Sum) && !node.is(Kind::Integral)) return true;
    if (const auto region = inside(node, false)) return Algebra(region->first).evidently_defined(region->second[2]);
    return !facts_.mentions(node.name()) && evidently_defined(node[2]);
  });
}

std::optional<std::pair<Facts, Expr>> Algebra::inside(const Expr& binding, bool open) {
  std::string name = binding.name();
  while (facts_.mentions(name) || binding.depends_on(name)) name += '_';
  const Expr x = Expr::symbol(name);
  const Expr renamed =
      Expr::binding(binding.kind(), name, binding[0], binding[1], substitute(binding[2], {{binding.name(), x}}));
  const Sign order = binding.is(Kind::Sum) ? Sign::Positive : sign(binding[1] - binding[0]);
  if (!is_one_sided(order)) return std::nullopt;
  const int up = implies(order, Sign::NonNegative) ? 1 : -1;
  const Sign side = open ? Sign::Positive : Sign::NonNegative;
  std::vector<Fact> list = facts_.list();
  list.push_back({to_expr(normal(up * (x - binding[0]))), side});
  list.push_back({to_expr(normal(up * (binding[1] - x))), side});
  std::set<std::string> integers = facts_.integers();
  if (binding.is(Kind::Sum)) integers.insert(name);
  return std::pair(Facts(std::move(list), std::move(integers)), renamed);
}

std::optional<Expr> switch_of(const Expr& node) {
  if (node.is(Function::Min) || node.is(Function::Max)) return node[0] - node[1];
  if (node.is(Function::Abs) || node.is(Function::Step)) return node[0];
  return std::nullopt;
}

std::optional<std::pair<Poly, Poly>> as_line(const Poly& p, const std::string& x) {
  Poly slope, offset;
  for (const auto& [monomial, coefficient] : p) {
    auto [own, rest] = separate(monomial, x);
    if (!own.empty() && own != Monomial{{Expr::symbol(x), 1}}) return std::nullopt;
    (own.empty() ? offset : slope).emplace(std::move(rest), coefficient);
  }
  return std::pair(slope, offset);
}

bool is_continuous(const Expr& e, const std::string& x) {
  return std::ranges::all_of(subterms(e), [&](const Expr& node) {
    using enum Function;
    if (!node.depends_on(x)) return true;
    if (node.is(Kind::Call))
      return node.is(Ln) || node.is(Exp) || node.is(Sqrt) || node.is(Phi) || node.function() >= FirstSpecial;
    if (node.is(Kind::Pow)) return node[1].is(Kind::Number);
    return !node.is(Kind::Sum) && !node.is(Kind::Integral) && !node.is(Kind::Named);
  });
}

std::optional<Expr> linear_root(const Expr& e, const std::string& x, Algebra& algebra) {
  const auto line = as_line(algebra.normal(e), x);
  if (!line || line->first.empty() || !implies(algebra.sign(line->first), Sign::NonZero)) return std::nullopt;
  return algebra.simplified(algebra.product(scaled(line->second, -1), algebra.power(line->first, -1)));
}

}  // namespace regret
