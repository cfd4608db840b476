// Limits at infinity with no indeterminate form, as in `limit_at_infinity`.
#include <fmt/format.h>

#include "regretcheck/coq/notation.hpp"
#include "regretcheck/coq/proof/context.hpp"
#include "regretcheck/expr/functions.hpp"
#include "regretcheck/expr/print.hpp"

namespace regret::coq {
namespace {

struct Tendency {
  int infinite = 0;  ///< the sign of an infinite limit
  Expr value;
  Lemma why;
};

class Limits {
 public:
  Limits(Context& context, std::string x) : context_(context), x_(std::move(x)) {}

  Tendency of(const Expr& e) const {
    if (!e.depends_on(x_)) return tends(e, 0, e, "tends_constant", {});
    if (e.is(Kind::Symbol)) return tends(e, 1, 0, "grows_itself", {});
    if (e.is(Kind::Div)) return of(times(e[0], inverse(e[1])));
    if (is_plain_power(e) && e[1].number() < -1) return of(raise(inverse(e[0]), -e[1]));
    if (e.is(Kind::Add) || e.is(Kind::Mul)) {
      const Expr front = e.args().size() == 2 ? e[0] : e.with({e.args().begin(), e.args().end() - 1});
      return binary(e, of(front), of(e.args().back()));
    }
    const Tendency u = of(e[0]);
    if (u.infinite != 0) return unbounded(e, u);
    const auto at = [&](const Expr& point) { return e.is(Kind::Pow) ? raise(point, e[1]) : e.with({point}); };
    return tends(e, 0, at(u.value), "tends_through", {continuous(context_, at(Expr::symbol(x_)), x_, u.value), u.why});
  }

 private:
  Tendency tends(const Expr& e, int infinite, const Expr& value, const std::string& lemma,
                 const std::vector<Lemma>& from) const {
    const Formula states = infinite == 0 ? Formula::predicate("tends", {e, value}, x_)
                                         : Formula::predicate(infinite > 0 ? "grows" : "falls", {e}, x_);
    std::string how = lemma;
    for (std::size_t i = 0; i < from.size(); ++i) how += fmt::format(" ${}", i);
    return {infinite, value, applied(states, from.empty() ? how : fmt::format("let proof := {} in proof", how), from)};
  }

  static Undecided indeterminate(const Expr& e) {
    return Undecided(fmt::format("found no proof for Coq of the limit of {}", excerpt(e)));
  }

  Tendency binary(const Expr& e, const Tendency& a, const Tendency& b) const {
    const bool sum = e.is(Kind::Add);
    const std::string name = sum ? "limit_plus" : "limit_times";
    if (a.infinite == 0 && b.infinite == 0)
      return tends(e, 0, e.with({a.value, b.value}), sum ? "tends_plus" : "tends_times", {a.why, b.why});
    std::vector from{a.why, b.why};
    int side = a.infinite != 0 ? a.infinite : b.infinite;
    if (a.infinite * b.infinite != 0) {
      if (sum && a.infinite != b.infinite) throw indeterminate(e);
      side = sum ? side : a.infinite * b.infinite;
    } else if (!sum) {
      const Expr& factor = a.infinite == 0 ? a.value : b.value;
      const Sign sign = context_.algebra.sign(factor) & Sign::NonZero;
      if (!is_settled(sign)) throw indeterminate(e);
      from.push_back(require(context_, {factor, sign}));
      side = sign == Sign::Positive ? side : -side;
    }
    const Formula states = Formula::predicate(side > 0 ? "grows" : "falls", {e}, x_);
    return {side, 0,
            applied(states,
                    fmt::format("{} {} $0 $1 ltac:(infinite_result {})", name,
                                side > 0 ? "plus_infinity" : "minus_infinity", from.size() > 2 ? "$2" : "trivially"),
                    from)};
  }

  Tendency unbounded(const Expr& e, const Tendency& u) const {
    const bool up = u.infinite > 0;
    const std::string kind = up ? "_of_growing" : "_of_falling";
    if (e.is(Kind::Neg)) return tends(e, -u.infinite, 0, "opposite" + kind, {u.why});
    if (e.is(Kind::Pow) && e[1] == Expr(-1)) return tends(e, 0, 0, "inverse" + kind, {u.why});
    if (e.is(Kind::Pow) && up && e[1].is(Kind::Number) && !e[1].is_zero()) {
      if (is_plain_power(e)) return tends(e, 1, 0, "pow_of_growing " + to_string(e[1].number() - 1), {u.why});
      const int side = e[1].number().sign();
      return tends(e, side > 0 ? 1 : 0, 0, side > 0 ? "power_of_growing" : "negative_power_of_growing",
                   {require(context_, {e[1], sign_of(side)}), u.why});
    }
    const bool phi = e.is(Function::Phi);
    if (!phi && !e.is(Function::Exp) && !(up && (e.is(Function::Ln) || e.is(Function::Sqrt)))) throw indeterminate(e);
    return tends(e, up && !phi ? 1 : 0, up && phi ? 1 : 0, std::string(primitive(e.function()).name) + kind, {u.why});
  }

  Context& context_;
  std::string x_;
};

}  // namespace

Lemma converges(Context& context, const Expr& f, const std::string& x, const Expr& limit) {
  const Tendency found = Limits(context, x).of(f);
  return applied(Formula::predicate("tends", {f, limit}, x), "tends_equal",
                 {found.why, equal(context, found.value, limit)});
}

}  // namespace regret::coq
