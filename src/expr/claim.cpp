#include "regretcheck/expr/claim.hpp"

namespace regret {
namespace {

Cond joined(Cond::Type type, std::vector<Cond> parts) {
  if (parts.size() == 1) return std::move(parts.front());
  return {.type = type, .parts = std::move(parts)};
}

}  // namespace

Cond Cond::compare(Expr left, Relation relation, Expr right) {
  return {.type = Type::Compare, .relation = relation, .left = std::move(left), .right = std::move(right)};
}

Cond Cond::all(std::vector<Cond> parts) { return joined(Type::And, std::move(parts)); }
Cond Cond::any(std::vector<Cond> parts) { return joined(Type::Or, std::move(parts)); }
Cond Cond::negation(Cond part) { return {.type = Type::Not, .parts = {std::move(part)}}; }

Bindings arguments_of(const Expr& named) {
  Bindings values;
  const std::vector<std::string>& parameters = named.definition()->parameters;
  for (std::size_t i = 0; i < parameters.size(); ++i) values.emplace(parameters[i], named.args().at(i));
  return values;
}

Relation negated(Relation relation) {
  using enum Relation;
  switch (relation) {
    case Less:
      return GreaterEqual;
    case LessEqual:
      return Greater;
    case Greater:
      return LessEqual;
    case GreaterEqual:
      return Less;
    case Equal:
      return NotEqual;
    case NotEqual:
      break;
  }
  return Equal;
}

bool holds(Relation relation, int sign) {
  using enum Relation;
  if (sign == 0) return relation == LessEqual || relation == GreaterEqual || relation == Equal;
  if (sign < 0) return relation == Less || relation == LessEqual || relation == NotEqual;
  return relation == Greater || relation == GreaterEqual || relation == NotEqual;
}

std::vector<Cond> comparisons(const Cond& cond) {
  if (cond.type == Cond::Type::Compare) return {cond};
  std::vector<Cond> all;
  for (const Cond& part : cond.parts) {
    for (Cond& comparison : comparisons(part)) all.push_back(std::move(comparison));
  }
  return all;
}

Cond range_of(const Binder& binder) {
  const Expr x = Expr::symbol(binder.name);
  const auto below = [](bool open) { return open ? Relation::Less : Relation::LessEqual; };
  std::vector<Cond> ends;
  if (binder.lower) ends.push_back(Cond::compare(*binder.lower, below(binder.lower_open), x));
  if (binder.upper) ends.push_back(Cond::compare(x, below(binder.upper_open), *binder.upper));
  return Cond::all(std::move(ends));
}

Cond all_parts(const Claim& claim) {
  std::vector<Cond> parts{claim.hypothesis, claim.conclusion};
  for (const Binder& binder : claim.binders) parts.push_back(range_of(binder));
  return Cond::all(std::move(parts));
}

Cond transform(const Cond& cond, const std::function<Expr(const Expr&)>& image) {
  if (cond.type == Cond::Type::Compare) return Cond::compare(image(cond.left), cond.relation, image(cond.right));
  Cond result{.type = cond.type};
  for (const Cond& part : cond.parts) result.parts.push_back(transform(part, image));
  return result;
}

Cond substitute(const Cond& cond, const Bindings& values) {
  return transform(cond, [&](const Expr& side) { return substitute(side, values); });
}

Claim substitute(const Claim& claim, const Bindings& values) {
  Claim result = claim;
  Bindings free = values;
  for (Binder& binder : result.binders) {
    if (binder.lower) binder.lower = substitute(*binder.lower, free);
    if (binder.upper) binder.upper = substitute(*binder.upper, free);
    free.erase(binder.name);
  }
  result.hypothesis = substitute(claim.hypothesis, free);
  result.conclusion = substitute(claim.conclusion, free);
  return result;
}

}  // namespace regret
