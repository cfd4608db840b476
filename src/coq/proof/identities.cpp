// Identities: the laws bring each leaf to the normal form's atoms, and Coq's `field` does the rest.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <unordered_set>

#include "regretcheck/coq/notation.hpp"
#include "regretcheck/coq/proof/context.hpp"

namespace regret::coq {
namespace {

// `e` with each leaf replaced by its image. With `powers`, a whole power is a leaf too, unless it is a short number.
Expr over_leaves(const Expr& e, bool powers, const std::function<Expr(const Expr&)>& image) {
  const auto inner = [&](const Expr& part) { return over_leaves(part, powers, image); };
  if (const auto value = rational_value(e);
      value && (!powers || e.is(Kind::Number) || bit_size(*value) <= kMostHandyBits))
    return e;
  if (e.is(Kind::Div))
    return rational_value(e[1]) ? e.with({inner(e[0]), e[1]}) : times(inner(e[0]), image(inverse(e[1])));
  if (is_plain_power(e) && !powers)
    return e[1].number() < 0 ? raise(image(inverse(e[0])), -e[1]) : e.with({inner(e[0]), e[1]});
  if (!e.is(Kind::Add) && !e.is(Kind::Neg) && !e.is(Kind::Mul)) return image(e);
  std::vector<Expr> args;
  for (const Expr& arg : e.args()) args.push_back(inner(arg));
  return e.with(std::move(args));
}

bool is_inverse(const Expr& e) { return e.is(Kind::Pow) && e[1] == Expr(-1); }
bool is_root(const Expr& e) { return e.is(Kind::Pow) && e[1].is(Kind::Number) && numerator(e[1].number()) == 1; }

// A list with no repeats, in the order of arrival.
struct Terms {
  std::vector<Expr> list;
  std::unordered_set<Expr> seen;

  void add(const Expr& e) {
    if (seen.insert(e).second) list.push_back(e);
  }
  void add_leaves(const Expr& e, bool powers = false) {
    over_leaves(e, powers, [&](const Expr& leaf) { return add(leaf), leaf; });
  }
  void add_leaves(const Formula& formula) {
    for (const Expr& term : formula.terms) add_leaves(term, true);
    for (const Formula& part : formula.parts) add_leaves(part);
  }
};

// The leaves that do not cancel when `e` is multiplied out.
std::vector<Expr> surviving_leaves(const Expr& e, const std::vector<Expr>& all) {
  const Expr skeleton = over_leaves(e, false, [&](const Expr& leaf) {
    return Expr::symbol(std::to_string(std::ranges::find(all, leaf) - all.begin()));
  });
  const Expr rest = to_expr(Algebra().normal(skeleton));
  std::vector<Expr> surviving;
  for (const std::string& index : rest.symbols()) surviving.push_back(all[std::stoul(index)]);
  return surviving;
}

bool has_division(const Expr& e) {
  bool found = false;
  const Expr skeleton =
      over_leaves(e, false, [&](const Expr& leaf) { return found = found || is_inverse(leaf), Expr::pi(); });
  return found || std::ranges::any_of(subterms(skeleton), [](const Expr& node) {
           return node.is(Kind::Div) || (node.is(Kind::Number) && !is_integer(node.number()));
         });
}

class Identity {
 public:
  explicit Identity(Context& context) : context_(context) {}

  Lemma prove(const Expr& a, const Expr& b) {
    const std::vector<Expr> all = leaves(minus(a, b));
    for (const Expr& leaf : surviving_leaves(minus(a, b), all)) reached_.add(leaf);
    for (std::size_t i = 0; i < reached_.list.size(); ++i) reduce(Expr(reached_.list[i]));
    for (const auto& [base, roots] : roots_) unite(base, roots);
    for (const Expr& leaf : all) reached_.add(leaf);
    std::erase_if(reached_.list, [&](const Expr& leaf) { return divided_.contains(leaf); });

    // A relation says that a power is a polynomial. It arrives as a difference, which `subst` leaves alone.
    std::string tactic = premises_.empty() ? "" : "subst; ";
    std::vector<std::string> names;
    for (const Lemma& relation : relations_) {
      names.push_back(fmt::format("${}", premises_.size()));
      tactic += fmt::format("apply Rminus_diag_uniq in {}; ", names.back());
      premises_.push_back(relation);
    }
    tactic += fmt::format("identical || (field{}; nonzero)",
                          names.empty() ? "" : fmt::format(" [{}]", fmt::join(names, " ")));
    return solved(equation(a, b), tactic, premises_, reached_.list);
  }

 private:
  void reduce(const Expr& leaf) {
    if (const Lemma step = law(context_, leaf)) {
      premises_.push_back(step);
      reached_.add_leaves(right_side(step));
    } else if (is_inverse(leaf)) {
      divided_.insert(leaf);
      premises_.push_back(require(context_, {leaf[0], Sign::NonZero}));
      reached_.add_leaves(leaf[0]);
    } else if (is_root(leaf)) {
      roots_[leaf[0]].push_back(leaf);
      reached_.add_leaves(leaf[0]);
    } else if (leaf.is(Function::Abs) && !has_division(leaf[0])) {
      relations_.push_back(applied(equation(minus(raise(leaf, 2), raise(leaf[0], 2)), 0), "abs_squared"));
      reached_.add_leaves(leaf[0]);
    }
  }

  // All the roots of one base are powers of one.
  void unite(const Expr& base, const std::vector<Expr>& roots) {
    Integer order = 1;
    for (const Expr& root : roots) order = lcm(order, denominator(root[1].number()));
    if (order > kMaxPlainExponent) return;
    const Expr least = raise(base, 1 / Rational(order));
    reached_.add(least);
    for (const Expr& root : roots) {
      if (root != least) premises_.push_back(as_power_of(context_, root, least[1].number()));
    }
    if (has_division(base)) return;
    relations_.push_back(
        applied(equation(minus(raise(least, order), base), 0), "root_raised " + order.str(),
                {require(context_, {base, Sign::NonNegative}), linear(equation(times(order, least[1]), 1), {})}));
  }

  Context& context_;
  Terms reached_;
  std::unordered_set<Expr> divided_;
  std::map<Expr, std::vector<Expr>> roots_;
  std::vector<Lemma> premises_, relations_;
};

}  // namespace

std::vector<Expr> leaves(const Expr& e) {
  Terms found;
  found.add_leaves(e);
  return found.list;
}

std::optional<Rational> rational_value(const Expr& e) {
  if (e.is(Kind::Number)) return e.number();
  const bool arithmetic = e.is(Kind::Add) || e.is(Kind::Neg) || e.is(Kind::Mul) || e.is(Kind::Div) || is_plain_power(e);
  if (!arithmetic || !e.is_closed()) return std::nullopt;
  std::vector<Expr> values;
  for (const Expr& arg : e.args()) {
    const std::optional<Rational> value = rational_value(arg);
    if (!value) return std::nullopt;
    values.emplace_back(*value);
  }
  const Expr value = e.is(Kind::Add)   ? add(values)
                     : e.is(Kind::Mul) ? multiply(values)
                     : e.is(Kind::Neg) ? -values[0]
                     : e.is(Kind::Div) ? values[0] / values[1]
                                       : pow(values[0], values[1]);
  return value.is(Kind::Number) ? std::optional(value.number()) : std::nullopt;
}

Lemma linear(Formula states, std::vector<Lemma> from) {
  for (const Lemma& premise : from) {
    if (premise->states == states) return premise;
  }
  Terms found;
  found.add_leaves(states);
  for (const Lemma& premise : from) found.add_leaves(premise->states);
  // To `linearize`, x/(2y) is half of x/y.
  std::string tactic;
  for (const Expr& leaf : std::vector(found.list)) {
    const auto [scale, rest] = is_inverse(leaf) ? split_constant(leaf[0]) : std::pair<Rational, Expr>();
    if (scale == 0 || rest == leaf[0]) continue;
    tactic += fmt::format("rewrite ${0} in *; clear ${0}; ", from.size());
    from.push_back(applied(equation(leaf, over(inverse(rest), scale)), "inverse_scaled",
                           {linear(equation(leaf[0], times(rest, scale)), {})}));
    found.add(inverse(rest));
  }
  return solved(std::move(states), tactic + "lra", std::move(from), found.list);
}

Lemma equal(Context& context, const Expr& a, const Expr& b) {
  return a == b ? applied(equation(a, b), "same_term") : Identity(context).prove(a, b);
}

}  // namespace regret::coq
