#include "regretcheck/coq/formula.hpp"

#include <algorithm>

#include "regretcheck/support/deadline.hpp"

namespace regret::coq {
namespace {

using Images = std::map<Expr, Expr>;

Expr with_operands(const Expr& e, std::vector<Expr> args) {
  checkpoint();
  if (e.is(Kind::Pow) && args[1].is(Kind::Number) && !e[1].is(Kind::Number)) args[1] = Expr::node(Kind::Add, {args[1]});
  return e.with(std::move(args));
}

// The images that hold where `variable` is bound. It is renamed, in them too, if it would capture.
Images under(std::string& variable, const std::set<std::string>& free, Images images) {
  std::erase_if(images, [&](const auto& entry) { return entry.first.depends_on(variable); });
  const auto captures = [&] {
    return std::ranges::any_of(images, [&](const auto& entry) { return entry.second.depends_on(variable); });
  };
  if (!captures()) return images;
  const Expr old = Expr::symbol(variable);
  while (captures() || free.contains(variable)) variable += '_';
  images.emplace(old, Expr::symbol(variable));
  return images;
}

}  // namespace

Formula Formula::compare(Expr left, Relation relation, Expr right) {
  return {.type = Type::Compare, .terms = {std::move(left), std::move(right)}, .relation = relation};
}

Formula Formula::of(const Cond& cond) {
  if (cond.type == Cond::Type::Compare) return compare(cond.left, cond.relation, cond.right);
  Formula formula{.type = cond.type == Cond::Type::And  ? Type::And
                          : cond.type == Cond::Type::Or ? Type::Or
                                                        : Type::Not};
  for (const Cond& part : cond.parts) formula.parts.push_back(of(part));
  return formula;
}

Formula Formula::all(std::vector<Formula> parts) {
  Formula formula;
  for (Formula& part : parts) {
    if (part.type == Type::And) {
      std::ranges::move(part.parts, std::back_inserter(formula.parts));
    } else {
      formula.parts.push_back(std::move(part));
    }
  }
  return formula.parts.size() == 1 ? formula.parts.front() : formula;
}

Formula Formula::negation(Formula part) { return {.type = Type::Not, .parts = {std::move(part)}}; }

Formula Formula::implication(Formula premise, Formula conclusion) {
  if (premise.is_trivial() || conclusion.is_trivial()) return conclusion;
  return {.type = Type::Implies, .parts = {std::move(premise), std::move(conclusion)}};
}

Formula Formula::forall(std::string variable, bool integer, Formula body) {
  return {.type = Type::Forall, .parts = {std::move(body)}, .variable = std::move(variable), .integer = integer};
}

Formula Formula::predicate(std::string name, std::vector<Expr> terms, std::string variable) {
  return {.type = Type::Predicate, .terms = std::move(terms), .name = std::move(name), .variable = std::move(variable)};
}

std::set<std::string> symbols_of(const Formula& formula) {
  std::set<std::string> symbols;
  for (const Formula& part : formula.parts) symbols.merge(symbols_of(part));
  symbols.erase(formula.variable);
  for (const Expr& term : formula.terms) {
    symbols.insert(term.symbols().begin(), term.symbols().end());
    if (&term == &formula.terms.front()) symbols.erase(formula.variable);
  }
  return symbols;
}

Expr replaced(const Expr& e, const Images& images) {
  if (const auto image = images.find(e); image != images.end()) return image->second;
  if (e.is(Kind::Sum) || e.is(Kind::Integral)) {
    std::string name = e.name();
    const Images inner = under(name, {e[2].symbols().begin(), e[2].symbols().end()}, images);
    return Expr::binding(e.kind(), name, replaced(e[0], images), replaced(e[1], images), replaced(e[2], inner));
  }
  std::vector<Expr> args;
  for (const Expr& arg : e.args()) args.push_back(replaced(arg, images));
  return with_operands(e, std::move(args));
}

Formula replaced(const Formula& formula, const Images& images) {
  Formula result = formula;
  const Images inner = formula.variable.empty() ? images : under(result.variable, symbols_of(formula), images);
  for (Formula& part : result.parts) part = replaced(part, inner);
  for (Expr& term : result.terms) term = replaced(term, &term == &result.terms.front() ? inner : images);
  return result;
}

Images images_of_parameters(const Expr& named) {
  Images images;
  for (const auto& [name, value] : arguments_of(named)) images.emplace(Expr::symbol(name), value);
  return images;
}

Expr unfolded(const Expr& e) {
  if (!e.contains(Kind::Named)) return e;
  if (e.is(Kind::Named)) return unfolded(replaced(e.definition()->body, images_of_parameters(e)));
  std::vector<Expr> args;
  for (const Expr& arg : e.args()) args.push_back(unfolded(arg));
  return with_operands(e, std::move(args));
}

}  // namespace regret::coq
