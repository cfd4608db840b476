#include "regretcheck/coq/notation.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "regretcheck/coq/prelude.hpp"
#include "regretcheck/coq/statement.hpp"
#include "regretcheck/support/deadline.hpp"

namespace regret::coq {
namespace {

constexpr char kOwnMark = '#';

// Coq's keywords, and the library's names that statements and proofs use outside the prelude.
bool is_reserved(const std::string& name) {
  constexpr std::string_view kWords =
      " _ as at by cofix else end exists exists2 fix for forall fun if IF in is isn let match mod of return then"
      " using where with Axiom CoFixpoint Definition Fixpoint Hypothesis Parameter Prop SProp Set Theorem Type"
      " Variable Inline Eval ltac nosimpl claim R Z IZR PI True False ln exp sqrt Rabs Rmin Rmax RInt ex_RInt"
      " derivable_pt_lim continuity_pt ";
  const std::size_t prime = name.find('\'');
  const bool own = prime != std::string::npos && name.back() >= '0' && name.back() <= '9';
  return own || kWords.find(" " + name + " ") != std::string_view::npos || is_in_prelude(name);
}

// Latin and Greek letters, digits and primes stay; any other character is spelt by its bytes.
std::string identifier(const std::string& name) {
  std::string kept;
  for (std::size_t i = 0; i < name.size(); ++i) {
    const auto c = static_cast<unsigned char>(name[i]);
    const std::string two = name.substr(i, 2);
    if ((two >= "Α" && two <= "Ρ") || (two >= "Σ" && two <= "Ω") || (two >= "α" && two <= "ω") || two == "ϵ") {
      kept += two;
      ++i;
    } else if (c >= 0x80) {
      kept += fmt::format("u{:x}", c);
    } else {
      kept += std::isalnum(c) != 0 || c == '\'' ? name[i] : '_';
    }
  }
  return kept;
}

// Coq's levels: a term needs parentheses where only a lower one is allowed.
enum Level {
  kAtom = 0,
  kCall = 10,
  kPower = 30,
  kSign = 35,
  kProduct = 40,
  kSum = 50,
  kRelation = 70,
  kNot = 75,
  kAnd = 80,
  kOr = 85,
  kArrow = 99,
  kAny = 200
};

struct Text {
  std::string text;
  int level = kAtom;

  std::string at(int allowed) const { return level <= allowed ? text : "(" + text + ")"; }
};

bool is_negative(const Expr& e) { return e.is(Kind::Neg) || (e.is(Kind::Number) && e.number() < 0); }
bool is_upward(const Formula& f) {
  return f.type == Formula::Type::Compare && (f.relation == Relation::Less || f.relation == Relation::LessEqual);
}

}  // namespace

bool is_plain_power(const Expr& e) {
  return e.is(Kind::Pow) && e[1].is(Kind::Number) && small_integer(e[1].number(), kMaxPlainExponent);
}

class Notation::Printer {
 public:
  Printer(Notation& notation, std::set<std::string> integers, Aliases aliases)
      : notation_(notation), integers_(std::move(integers)), aliases_(std::move(aliases)) {}

  Text term(const Expr& e) const {
    if (const auto alias = aliases_.find(e); alias != aliases_.end()) return {alias->second};
    checkpoint();
    if (is_negative(e)) {
      const Text size = term(-e);
      // Coq reads - 1 as one number, which its tactics tell from the opposite of 1.
      if (e.is(Kind::Neg) && e[0].is(Kind::Number)) return {"- (" + size.text + ")", kSign};
      return {"- " + size.at(std::isdigit(size.text.front()) != 0 && size.level > kAtom ? kAtom : kPower), kSign};
    }
    switch (e.kind()) {
      case Kind::Number:
        if (is_integer(e.number())) return {to_string(e.number())};
        return {numerator(e.number()).str() + " / " + denominator(e.number()).str(), kProduct};
      case Kind::Symbol:
        if (integers_.contains(e.name())) return {"IZR " + notation_.variable(e.name()), kCall};
        return {notation_.variable(e.name())};
      case Kind::Pi:
        return {"PI"};
      case Kind::Add:
      case Kind::Mul:
        return chain(e);
      case Kind::Div: {
        const auto alias = aliases_.find(Expr::node(Kind::Pow, {e[1], -1}));
        return {
            term(e[0]).at(kProduct) + (alias == aliases_.end() ? " / " + term(e[1]).at(kPower) : " * " + alias->second),
            kProduct};
      }
      case Kind::Pow:
        return power(e);
      case Kind::Sum:
      case Kind::Integral:
        return applied(e.is(Kind::Sum) ? "sum_of" : "RInt", {e[2], e[0], e[1]}, e.name());
      case Kind::Named:
        return applied(notation_.name_of(e.definition()), e.args());
      default:
        static constexpr std::array kNames{"ln",   "exp", "sqrt", "Rabs",      "Rfloor", "Rceil", "Rmin",
                                           "Rmax", "Phi", "kl",   "factorial", "choose", "step"};
        return applied(kNames.at(static_cast<std::size_t>(e.function())), e.args());
    }
  }

  Text formula(const Formula& f) const {
    using enum Formula::Type;
    switch (f.type) {
      case Compare:
        // RInt's type is R only up to conversion, and a plain = would take it from the left.
        return {side(f.terms[0]) + relation(f) + side(f.terms[1]) +
                    (f.terms[0].is(Kind::Integral) && f.relation >= Relation::Equal ? " :> R" : ""),
                kRelation};
      case Predicate:
        return applied(f.name, f.terms, f.variable);
      case Defined:
        return applied(notation_.name_of(f.terms[0].definition(), true), f.terms[0].args());
      case Not:
        return {"~ " + formula(f.parts[0]).at(kCall), kNot};
      case Implies:
        return {formula(f.parts[0]).at(kOr) + " -> " + formula(f.parts[1]).text, kArrow};
      case Forall: {
        const std::string name = notation_.variable(f.variable);  // outer variables choose their names first
        return {fmt::format("forall {} : {}, {}", name, f.integer ? "Z" : "R",
                            binding(f.variable, f.integer).formula(f.parts[0]).text),
                kAny};
      }
      default:
        return junction(f);
    }
  }

 private:
  Printer binding(const std::string& variable, bool integer) const {
    Printer inner = *this;
    inner.integers_.erase(variable);
    if (integer) inner.integers_.insert(variable);
    std::erase_if(inner.aliases_, [&](const auto& alias) { return alias.first.depends_on(variable); });
    return inner;
  }

  Text applied(std::string text, const std::vector<Expr>& args, const std::string& variable = "") const {
    for (const Expr& arg : args) {
      text += variable.empty() || &arg != &args.front()
                  ? " " + term(arg).at(kAtom)
                  : fmt::format(" (fun {} : R => {})", notation_.variable(variable),
                                binding(variable, false).term(arg).text);
    }
    return {std::move(text), args.empty() ? kAtom : kCall};
  }

  Text chain(const Expr& e) const {
    if (e.args().size() == 1) return term(e[0]);
    const bool sum = e.is(Kind::Add);
    std::string text = term(e[0]).at(sum ? kSum : kProduct);
    for (std::size_t i = 1; i < e.args().size(); ++i) {
      const bool minus = sum && is_negative(e[i]) && !aliases_.contains(e[i]);
      text += (minus ? " - " : sum ? " + " : " * ") + term(minus ? -e[i] : e[i]).at(sum ? kProduct : kPower);
    }
    return {std::move(text), sum ? kSum : kProduct};
  }

  Text power(const Expr& e) const {
    if (!is_plain_power(e)) return applied("power", e.args());
    const Rational& n = e[1].number();
    if (n == -1) return {"/ " + term(e[0]).at(kCall), kSign};
    return {term(n < 0 ? e.with({e[0], -1}) : e[0]).at(kCall) + " ^ " + to_string(abs(n)), kPower};
  }

  std::string side(const Expr& e) const { return term(e).at(kSum); }

  static std::string relation(const Formula& comparison) {
    static constexpr std::array kSigns{" < ", " <= ", " > ", " >= ", " = ", " <> "};
    return kSigns.at(static_cast<std::size_t>(comparison.relation));
  }

  Text junction(const Formula& f) const {
    const bool all = f.type == Formula::Type::And;
    if (f.parts.empty()) return {all ? "True" : "False"};
    if (all && f.parts.size() == 2 && std::ranges::all_of(f.parts, is_upward) &&
        f.parts[0].terms[1] == f.parts[1].terms[0])
      return {formula(f.parts[0]).text + relation(f.parts[1]) + side(f.parts[1].terms[1]), kRelation};
    std::vector<std::string> parts;
    parts.reserve(f.parts.size());
    for (const Formula& part : f.parts) parts.push_back(formula(part).at(kNot));
    return {fmt::to_string(fmt::join(parts, all ? " /\\ " : " \\/ ")), all ? kAnd : kOr};
  }

  Notation& notation_;
  std::set<std::string> integers_;
  Aliases aliases_;
};

std::string Notation::term(const Expr& e, const std::set<std::string>& integers, const Aliases& aliases) {
  return Printer(*this, integers, aliases).term(e).text;
}

std::string Notation::argument(const Expr& e, const std::set<std::string>& integers, const Aliases& aliases) {
  return Printer(*this, integers, aliases).term(e).at(kAtom);
}

std::string Notation::formula(const Formula& formula, const std::set<std::string>& integers, const Aliases& aliases) {
  return Printer(*this, integers, aliases).formula(formula).text;
}

std::string Notation::unused(const std::string& wish) {
  std::string name = identifier(wish);
  while (is_reserved(name) || !taken_.insert(name).second) name += '_';
  return name;
}

std::string Notation::variable(const std::string& name) {
  if (name.front() == kOwnMark) return "x'" + name.substr(1);
  const auto [place, added] = variables_.try_emplace(name);
  if (added) place->second = unused(name);
  return place->second;
}

std::string Notation::name_of(const std::shared_ptr<const Definition>& definition, bool definedness) {
  for (const auto& [known, of_definedness, name] : named_) {
    if (of_definedness == definedness && (known == definition || *known == *definition)) return name;
  }
  std::string name = unused(definition->name + (definedness ? "_defined" : ""));
  named_.emplace_back(definition, definedness, name);
  std::string parameters;
  for (const std::string& parameter : definition->parameters) parameters += variable(parameter) + " ";
  const std::string body = definedness ? formula(definedness_of(*definition)) : term(definition->body);
  definitions_ += fmt::format("Definition {} {}: {} := {}.\n", name,
                              parameters.empty() ? "" : "(" + parameters + ": R) ", definedness ? "Prop" : "R", body);
  defined_names_.push_back(name);
  return name;
}

std::string own_variable(std::size_t serial) { return kOwnMark + std::to_string(serial); }

// Coq nests comments and reads strings inside them.
std::string comment(const std::string& text) {
  std::string safe = " ";
  for (const char c : text) {
    if ((safe.back() == '(' && c == '*') || (safe.back() == '*' && c == ')')) safe += ' ';
    safe += c == '"' ? '\'' : c != '\n' && std::iscntrl(static_cast<unsigned char>(c)) != 0 ? ' ' : c;
    if (c == '\n') safe += "   ";
  }
  return "(*" + safe + " *)\n";
}

Script theorem(Notation& notation, const Formula& statement, const std::string& remark, const std::string& lemmas,
               const std::string& proof) {
  const std::string stated = notation.formula(statement);
  std::string body;
  for (const std::string& part : {lemmas, notation.definitions()}) body += part.empty() ? "" : part + "\n";
  body += fmt::format("{}Theorem claim :\n  {}.\nProof.\n{}Qed.\n", comment(remark), stated, proof);
  return {prelude_for(body), body};
}

}  // namespace regret::coq
