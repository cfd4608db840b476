#include "regretcheck/report/latex.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <boost/algorithm/string/replace.hpp>

#include "regretcheck/expr/functions.hpp"
#include "regretcheck/report/text.hpp"

namespace regret::report {
namespace {

constexpr std::string_view kListSeparator = ",\\allowbreak\\ ";

/// Tall delimiters only around tall contents, since a line cannot break inside them.
std::string fenced(std::string_view open, const std::string& inside, std::string_view close) {
  const bool tall = inside.find("frac{") != std::string::npos || inside.find("\\int") != std::string::npos ||
                    inside.find("\\sum") != std::string::npos;
  return tall ? fmt::format("\\left{} {} \\right{}", open, inside, close)
              : fmt::format("{} {} {}", open, inside, close);
}

std::string parenthesised(const std::string& inside) { return fenced("(", inside, ")"); }

/// 2.015 is 403/200 by now: a number is written as a decimal again where that is no longer than its fraction.
std::string unsigned_number(const Rational& x) {
  if (is_integer(x)) return to_string(x);
  constexpr std::size_t kMostPlaces = 60;
  Rational scaled = x;
  for (std::size_t places = 1; places <= kMostPlaces && numerator(x) != 1 && denominator(x) >= 25; ++places) {
    scaled *= 10;
    if (!is_integer(scaled)) continue;
    std::string digits = fmt::format("{:0>{}}", to_string(scaled), places + 1);
    if (digits.size() < to_string(x).size()) return digits.insert(digits.size() - places, ".");
    break;
  }
  return fmt::format("\\tfrac{{{}}}{{{}}}", numerator(x).str(), denominator(x).str());
}

bool is_negative(const Expr& e) { return e.is(Kind::Neg) || (e.is(Kind::Number) && e.number() < 0); }

std::string as_term(const Expr& e) {
  return e.is(Kind::Add) || is_negative(e) ? parenthesised(to_latex(e)) : to_latex(e);
}

std::string as_factor(const Expr& e) {
  return e.is(Kind::Sum) || e.is(Kind::Integral) ? parenthesised(to_latex(e)) : as_term(e);
}

std::string as_base(const Expr& e) {
  const bool natural = e.is(Kind::Number) && is_integer(e.number()) && e.number() >= 0;
  const bool bare = natural || e.is(Kind::Symbol) || e.is(Kind::Pi) || e.is(Kind::Named) || e.is(Function::Abs) ||
                    e.is(Function::Floor) || e.is(Function::Ceil) || (e.is(Function::Exp) && e[0] == 1);
  return bare ? to_latex(e) : parenthesised(to_latex(e));
}

std::string as_exponent(const Expr& e) { return e.is(Kind::Number) ? to_string(e.number()) : to_latex(e); }

std::string applied(const std::string& head, const std::vector<Expr>& args) {
  if (args.empty()) return head;
  std::vector<std::string> parts;
  parts.reserve(args.size());
  for (const Expr& arg : args) parts.push_back(to_latex(arg));
  return head + " " + parenthesised(fmt::format("{}", fmt::join(parts, ", ")));
}

std::string call_latex(const Expr& e) {
  switch (e.function()) {
    case Function::Sqrt:
      return fmt::format("\\sqrt{{{}}}", to_latex(e[0]));
    case Function::Abs:
      return fenced("\\lvert", to_latex(e[0]), "\\rvert");
    case Function::Floor:
      return fenced("\\lfloor", to_latex(e[0]), "\\rfloor");
    case Function::Ceil:
      return fenced("\\lceil", to_latex(e[0]), "\\rceil");
    case Function::Factorial:
      return as_base(e[0]) + "!";
    case Function::Binomial:
      return fmt::format("\\binom{{{}}}{{{}}}", to_latex(e[0]), to_latex(e[1]));
    default:
      break;
  }
  if (e.is(Function::Exp) && e[0] == 1) return "e";
  if (e.is(Function::Ln) && e[0].is(Kind::Symbol)) return "\\ln " + to_latex(e[0]);
  return applied(latex_name(primitive(e.function()).name), e.args());
}

/// Follows a notation such as "gft(perturbed(v = {0}), {1})", shortening a setting "v = v" to "v".
std::string named_latex(const Expr& e) {
  std::string_view rest = e.definition()->notation;
  const std::string& name = e.definition()->name;
  if (name == "log2" || name == "log10") return applied(fmt::format("\\log_{{{}}}", name.substr(3)), e.args());
  if (rest.empty()) return applied(latex_name(e.definition()->name), e.args());
  std::string text;
  while (!rest.empty()) {
    std::size_t size = std::min(rest.find_first_of("(){}, ="), rest.size());
    if (size > 0) {
      text += latex_name(rest.substr(0, size)) + " ";
    } else if (rest[0] == '{') {
      size = rest.find('}') + 1;
      text += to_latex(e[std::stoul(std::string(rest.substr(1, size - 2)))]) + " ";
    } else {
      size = 1;
      if (rest[0] != ' ') text += rest[0] == '=' ? "{=}" : std::string(1, rest[0]);
    }
    rest.remove_prefix(size);
  }
  for (const std::string& symbol : e.symbols()) {
    for (const char* before : {"(", ","}) {
      for (const char* after : {")", ","}) {
        boost::replace_all(text, fmt::format("{0}{1} {{=}}{1} {2}", before, latex_name(symbol), after),
                           before + latex_name(symbol) + after);
      }
    }
  }
  return text;
}

std::string sum_latex(const Expr& e) {
  std::string text = to_latex(e[0]);
  for (const Expr& term : std::span(e.args()).subspan(1)) {
    text += is_negative(term) ? " - " + as_term(term.is(Kind::Neg) ? term[0] : -term) : " + " + as_term(term);
  }
  return text;
}

std::string product_latex(const Expr& e) {
  std::string text = is_negative(e[0]) ? to_latex(e[0]) : as_factor(e[0]);
  for (std::size_t index = 1; index < e.args().size(); ++index) {
    const std::string factor = as_factor(e[index]);
    // Side by side, these would read as one number, a mixed fraction, or more of a logarithm's argument.
    const bool needs_dot = (factor[0] >= '0' && factor[0] <= '9') || factor.starts_with("\\frac") ||
                           factor.starts_with("\\tfrac") || e[index - 1].is(Function::Ln);
    text += (needs_dot ? " \\cdot " : " \\, ") + factor;
  }
  return text;
}

/// a/b*c/d is one fraction, and not a stack of them.
std::string fraction_latex(const Expr& e) {
  std::vector<Expr> above{e}, below;
  while (above.front().is(Kind::Div) || (above.front().is(Kind::Mul) && above.front()[0].is(Kind::Div))) {
    const Expr first = above.front();
    if (first.is(Kind::Div)) below.insert(below.begin(), first[1]);
    above.front() = first[0];
    if (first.is(Kind::Mul)) above.insert(above.begin() + 1, first.args().begin() + 1, first.args().end());
  }
  const auto product = [](const std::vector<Expr>& factors) {
    return to_latex(factors.size() == 1 ? factors.front() : Expr::node(Kind::Mul, factors));
  };
  return fmt::format("\\frac{{{}}}{{{}}}", product(above), product(below));
}

std::string relation_and_right(const Cond& comparison) {
  constexpr std::array kSigns{"<", "\\le", ">", "\\ge", "=", "\\ne"};
  return fmt::format(" {} {}", kSigns.at(static_cast<std::size_t>(comparison.relation)), to_latex(comparison.right));
}

std::string cond_latex(const Cond& cond);

/// The parts of a conjunction, with a chain such as 0 < x <= 1 joined up again.
std::vector<std::string> conjuncts(const Cond& cond) {
  if (cond.type != Cond::Type::And) return {cond_latex(cond)};
  std::vector<std::string> parts;
  const Cond* previous = nullptr;
  for (const Cond& part : cond.parts) {
    const bool compares = part.type == Cond::Type::Compare;
    if (compares && previous != nullptr && previous->right == part.left) {
      parts.back() += relation_and_right(part);
    } else if (part.type == Cond::Type::Or) {
      parts.push_back(parenthesised(cond_latex(part)));
    } else {
      for (std::string& inner : conjuncts(part)) parts.push_back(std::move(inner));
    }
    previous = compares ? &part : nullptr;
  }
  return parts;
}

std::string cond_latex(const Cond& cond) {
  if (cond.type == Cond::Type::Compare) return to_latex(cond.left) + relation_and_right(cond);
  if (cond.type == Cond::Type::Not) return "\\text{not } " + parenthesised(cond_latex(cond.parts[0]));
  if (cond.type == Cond::Type::And) return fmt::format("{}", fmt::join(conjuncts(cond), " \\text{ and } "));
  std::vector<std::string> parts;
  parts.reserve(cond.parts.size());
  for (const Cond& part : cond.parts) {
    parts.push_back(conjuncts(part).size() > 1 ? parenthesised(cond_latex(part)) : cond_latex(part));
  }
  return fmt::format("{}", fmt::join(parts, " \\text{ or } "));
}

std::string binder_latex(const Binder& binder) {
  const std::string ends = fmt::format("{}, {}", binder.lower ? to_latex(*binder.lower) : "-\\infty",
                                       binder.upper ? to_latex(*binder.upper) : "\\infty");
  return fmt::format(
      "{{{} \\in {}{}}}", latex_name(binder.name), binder.integer ? "\\mathbb{Z} \\cap " : "",
      fenced(binder.lower_open || !binder.lower ? "(" : "[", ends, binder.upper_open || !binder.upper ? ")" : "]"));
}

}  // namespace

std::string to_latex(const Expr& e) {
  switch (e.kind()) {
    case Kind::Number:
      return e.number() < 0 ? "-" + unsigned_number(-e.number()) : unsigned_number(e.number());
    case Kind::Symbol:
      return latex_name(e.name());
    case Kind::Pi:
      return "\\pi";
    case Kind::Add:
      return sum_latex(e);
    case Kind::Neg:
      return "-" + as_term(e[0]);
    case Kind::Mul:
      return product_latex(e);
    case Kind::Div:
      return fraction_latex(e);
    case Kind::Pow:
      return fmt::format("{}^{{{}}}", as_base(e[0]), as_exponent(e[1]));
    case Kind::Call:
      return call_latex(e);
    case Kind::Named:
      return named_latex(e);
    case Kind::Sum:
      return fmt::format("\\sum_{{{} = {}}}^{{{}}} {}", latex_name(e.name()), as_exponent(e[0]), as_exponent(e[1]),
                         as_term(e[2]));
    case Kind::Integral:
      break;
  }
  return fmt::format("\\int_{{{}}}^{{{}}} {} \\,\\mathrm{{d}}{}", as_exponent(e[0]), as_exponent(e[1]), as_term(e[2]),
                     latex_name(e.name()));
}

std::vector<std::string> to_latex(const Claim& claim) {
  std::vector<std::string> lines;
  std::vector<std::string> binders;
  binders.reserve(claim.binders.size());
  for (const Binder& binder : claim.binders) binders.push_back(binder_latex(binder));
  if (!binders.empty()) lines.push_back(fmt::format("\\text{{for all }} {}{{:}}", fmt::join(binders, kListSeparator)));
  if (!claim.hypothesis.is_trivial()) {
    lines.push_back(fmt::format("\\text{{if }} {}, \\text{{ then}}", cond_latex(claim.hypothesis)));
  }
  const std::vector<std::string> parts = conjuncts(claim.conclusion);
  for (const std::string& part : parts) lines.push_back(&part == &parts.back() ? part : part + " \\ \\text{ and}");
  return lines;
}

std::string to_latex(const Bindings& point) {
  std::vector<std::string> parts;
  for (const auto& [name, value] : point) parts.push_back(fmt::format("{} = {}", latex_name(name), to_latex(value)));
  return fmt::format("{}", fmt::join(parts, kListSeparator));
}

std::string to_latex(const Definition& definition) {
  std::vector<Expr> parameters;
  parameters.reserve(definition.parameters.size());
  for (const std::string& name : definition.parameters) parameters.push_back(Expr::symbol(name));
  return fmt::format("{} = {}", applied(latex_name(definition.name), parameters), to_latex(definition.body));
}

}  // namespace regret::report
