// The tree walks of expr.hpp. Each visits a shared node once.
#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "regretcheck/expr/claim.hpp"
#include "regretcheck/support/deadline.hpp"

namespace regret {
namespace {

bool binds(const Expr& e) { return e.is(Kind::Sum) || e.is(Kind::Integral); }

// Rebuilds from the top: `rule(node, recurse)` gives a node's image, or nothing to map its operands.
template <class Rule>
class Rewriter {
 public:
  explicit Rewriter(Rule rule) : rule_(std::move(rule)) {}

  Expr operator()(const Expr& e) {
    if (const auto known = done_.find(e); known != done_.end()) return known->second;
    if (done_.size() % 256 == 255) checkpoint();
    std::optional<Expr> image = rule_(e, *this);
    if (!image) image = operands_of(e);
    done_.emplace(e, *image);
    return *image;
  }

  Expr operands_of(const Expr& e) {
    std::vector<Expr> args;
    args.reserve(e.args().size());
    for (const Expr& arg : e.args()) args.push_back((*this)(arg));
    return e.with(std::move(args));
  }

 private:
  Rule rule_;
  std::unordered_map<Expr, Expr> done_;
};

// The same sum or integral over a variable that is not `taken`.
template <class Taken>
Expr renamed(const Expr& e, Taken taken) {
  std::string name = e.name();
  while (taken(name) || (name != e.name() && e[2].depends_on(name))) name += '_';
  if (name == e.name()) return e;
  return Expr::binding(e.kind(), name, e[0], e[1], substitute(e[2], {{e.name(), Expr::symbol(name)}}));
}

void collect_subterms(const Expr& e, std::unordered_set<Expr>& seen, std::vector<Expr>& order) {
  if (!seen.insert(e).second) return;
  for (std::size_t i = 0; i < (binds(e) ? 2 : e.args().size()); ++i) collect_subterms(e[i], seen, order);
  order.push_back(e);
}

}  // namespace

Expr substitute(const Expr& e, const Bindings& values) {
  return Rewriter([&](const Expr& node, auto& recurse) -> std::optional<Expr> {
    if (std::ranges::none_of(node.symbols(), [&](const std::string& name) { return values.contains(name); }))
      return node;
    if (node.is(Kind::Symbol)) return values.at(node.name());
    if (!binds(node)) return std::nullopt;
    Bindings inner;
    for (const std::string& name : node[2].symbols()) {
      if (name != node.name() && values.contains(name)) inner.emplace(name, values.at(name));
    }
    const Expr safe = renamed(node, [&](const std::string& name) {
      return inner.contains(name) ||
             std::ranges::any_of(inner, [&](const auto& entry) { return entry.second.depends_on(name); });
    });
    return safe.with({recurse(node[0]), recurse(node[1]), substitute(safe[2], inner)});
  })(e);
}

Expr replace(const Expr& e, const Expr& term, const Expr& by) {
  return Rewriter([&](const Expr& node, auto& recurse) -> std::optional<Expr> {
    if (node == term) return by;
    if (node.size() <= term.size()) return node;
    if (!binds(node)) return std::nullopt;
    if (term.depends_on(node.name())) return node.with({recurse(node[0]), recurse(node[1]), node[2]});
    return recurse.operands_of(
        renamed(node, [&](const std::string& name) { return by.depends_on(name) || term.depends_on(name); }));
  })(e);
}

Expr unfold(const Expr& named) { return substitute(named.definition()->body, arguments_of(named)); }

Expr expand(const Expr& e) {
  return Rewriter([](const Expr& node, auto& recurse) -> std::optional<Expr> {
    if (!node.contains(Kind::Named)) return node;
    if (node.is(Kind::Named)) return recurse(unfold(node));
    return std::nullopt;
  })(e);
}

std::vector<Expr> subterms(const Expr& e) {
  std::unordered_set<Expr> seen;
  std::vector<Expr> order;
  collect_subterms(e, seen, order);
  return order;
}

}  // namespace regret
