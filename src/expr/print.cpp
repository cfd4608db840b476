#include "regretcheck/expr/print.hpp"

#include <fmt/args.h>
#include <fmt/format.h>

#include <array>
#include <ostream>

#include "regretcheck/expr/functions.hpp"

namespace regret {
namespace {

enum class Level { Sum, Negation, Product, Power, Atom };

Level level_of(const Expr& e) {
  switch (e.kind()) {
    case Kind::Number:
      return e.number() < 0 ? Level::Negation : is_integer(e.number()) ? Level::Atom : Level::Product;
    case Kind::Add:
      return Level::Sum;
    case Kind::Neg:
      return Level::Negation;
    case Kind::Mul:
    case Kind::Div:
      return Level::Product;
    case Kind::Pow:
      return Level::Power;
    default:
      return Level::Atom;
  }
}

std::string at_level(const Expr& e, Level least) {
  return level_of(e) < least ? "(" + to_string(e) + ")" : to_string(e);
}

std::string call_text(std::string_view name, const std::vector<Expr>& args) {
  std::string text = std::string(name) + "(";
  for (const Expr& arg : args) text += (&arg == args.data() ? "" : ", ") + to_string(arg);
  return text + ")";
}

std::string named_text(const Expr& e) {
  const Definition& definition = *e.definition();
  if (definition.notation.empty()) return e.args().empty() ? definition.name : call_text(definition.name, e.args());
  fmt::dynamic_format_arg_store<fmt::format_context> args;
  for (const Expr& arg : e.args()) args.push_back(to_string(arg));
  return fmt::vformat(definition.notation, args);
}

std::string shortened(std::string text) {
  constexpr std::size_t kLongest = 160;
  if (text.size() > kLongest) text = text.substr(0, text.find_last_of(" *+-/^(0123456789", kLongest - 3) + 1) + "...";
  return text;
}

}  // namespace

std::string to_string(const Expr& e) {
  std::string text;
  switch (e.kind()) {
    case Kind::Number:
      return to_string(e.number());
    case Kind::Symbol:
      return e.name();
    case Kind::Pi:
      return "pi";
    case Kind::Neg:
      return "-" + at_level(e[0], Level::Product);
    case Kind::Div:
      return at_level(e[0], Level::Product) + "/" + at_level(e[1], Level::Power);
    case Kind::Pow:
      return at_level(e[0], Level::Atom) + "^" + at_level(e[1], Level::Power);
    case Kind::Named:
      return named_text(e);
    case Kind::Call:
      return e.is(Function::Exp) && e[0] == 1 ? "e" : call_text(primitive(e.function()).name, e.args());
    case Kind::Sum:
    case Kind::Integral:
      return call_text(e.is(Kind::Sum) ? "sum" : "integral", {Expr::symbol(e.name()), e[0], e[1], e[2]});
    case Kind::Add:
      for (const Expr& term : e.args()) {
        if (text.empty()) {
          text = at_level(term, Level::Negation);
        } else {
          text += level_of(term) == Level::Negation ? " - " + at_level(-term, Level::Product)
                                                    : " + " + at_level(term, Level::Product);
        }
      }
      break;
    case Kind::Mul:
      for (const Expr& factor : e.args()) {
        const bool leads = text.empty() && !factor.is(Kind::Mul);
        text += (text.empty() ? "" : "*") + at_level(factor, leads ? Level::Product : Level::Power);
      }
      break;
  }
  return text;
}

std::string to_string(Relation relation) {
  return std::array{"<", "<=", ">", ">=", "==", "!="}[static_cast<std::size_t>(relation)];
}

std::string to_string(const Cond& cond) {
  using enum Cond::Type;
  if (cond.type == Compare) return to_string(cond.left) + " " + to_string(cond.relation) + " " + to_string(cond.right);
  if (cond.parts.empty()) return cond.type == And ? "0 == 0" : "0 != 0";
  std::string text = cond.type == Not ? "not " : "";
  for (const Cond& part : cond.parts) {
    if (&part != cond.parts.data()) text += cond.type == And ? " and " : " or ";
    const bool bare = part.type == Compare || part.type == Not || (part.type == And && cond.type == Or);
    text += bare ? to_string(part) : "(" + to_string(part) + ")";
  }
  return text;
}

std::string to_string(const Binder& binder) {
  return fmt::format("{}{} in {}{}, {}{}", binder.integer ? "int " : "", binder.name, binder.lower_open ? '(' : '[',
                     binder.lower ? to_string(*binder.lower) : "-inf", binder.upper ? to_string(*binder.upper) : "inf",
                     binder.upper_open ? ')' : ']');
}

std::string to_string(const Claim& claim) {
  std::string text;
  for (const Binder& binder : claim.binders) text += (text.empty() ? "forall " : ", ") + to_string(binder);
  if (!text.empty()) text += ": ";
  if (!claim.hypothesis.is_trivial()) text += to_string(claim.hypothesis) + " -> ";
  return text + to_string(claim.conclusion);
}

std::string to_string(const Bindings& point) {
  std::string text;
  for (const auto& [name, value] : point) text += (text.empty() ? "" : ", ") + name + " = " + to_string(value);
  return text;
}

std::string excerpt(const Expr& e) { return shortened(to_string(e)); }
std::string excerpt(const Cond& cond) { return shortened(to_string(cond)); }

std::ostream& operator<<(std::ostream& out, const Expr& e) { return out << to_string(e); }

}  // namespace regret
