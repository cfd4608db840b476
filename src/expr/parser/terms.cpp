// Numbers, names, calls and the operators between them.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "regretcheck/expr/functions.hpp"
#include "regretcheck/expr/parser.hpp"
#include "regretcheck/support/deadline.hpp"
#include "regretcheck/support/error.hpp"
#include "regretcheck/support/suggest.hpp"

namespace regret {
namespace {

std::optional<Function> function_named(const std::string& name) {
  if (name == "log") return Function::Ln;
  const auto found = std::ranges::find(primitives(), name, &Primitive::name);
  return found == primitives().end() ? std::nullopt : std::optional(found->function);
}

Expr minus(const Expr& x) { return x.is(Kind::Number) ? -x : Expr::node(Kind::Neg, {x}); }

Expr over(const Expr& x, const Expr& y) {
  const auto whole = [](const Expr& n) { return n.is(Kind::Number) && is_integer(n.number()); };
  return whole(x) && whole(y) ? x / y : Expr::node(Kind::Div, {x, y});
}

Expr chain(Kind kind, std::vector<Expr> parts) {
  return parts.size() == 1 ? parts[0] : Expr::node(kind, std::move(parts));
}

}  // namespace

Expr Parser::expression() {
  const Expr result = sum();
  finish();
  return result;
}

std::vector<std::string> Parser::head() {
  const Token& first = peek();
  std::string defined = new_name();
  if (accept("(")) {
    if (function_named(defined) || defined == "sum" || defined == "integral")
      fail(first, fmt::format("{} is a function of the language; choose another name", defined));
    do {
      variables_.push_back(new_name());
    } while (accept(","));
    expect(")");
  }
  finish();
  variables_.insert(variables_.begin(), std::move(defined));
  return variables_;
}

Expr Parser::sum() {
  std::vector<Expr> terms{term()};
  while (peek().text == "+" || peek().text == "-")
    terms.push_back(tokens_[next_++].text == "-" ? minus(term()) : term());
  return chain(Kind::Add, std::move(terms));
}

Expr Parser::term() {
  if (accept("-")) {
    const Nested nested(*this);
    return minus(term());
  }
  std::vector<Expr> factors{power()};
  while (peek().text == "*" || peek().text == "/") {
    if (tokens_[next_++].text == "*") {
      factors.push_back(power());
    } else {
      const Expr numerator = chain(Kind::Mul, std::move(factors));
      factors = {over(numerator, power())};
    }
  }
  return chain(Kind::Mul, std::move(factors));
}

Expr Parser::power() {
  const Nested nested(*this);
  if (accept("-")) return minus(power());
  if (accept("+")) return power();
  Expr base = atom();
  if (accept("!")) base = Expr::call(Function::Factorial, {base});
  if (!accept("^")) return base;
  // The tokens of a raised integer are all at one place.
  const std::size_t after = next_ + (peek().text == "-" ? 2 : 1);
  if (peek().offset == tokens_[next_ - 1].offset && (tokens_[after].text == "^" || tokens_[after].text == "!"))
    fail(tokens_[after], "after a raised exponent, it is not clear what this applies to; add parentheses");
  return Expr::node(Kind::Pow, {base, power()});
}

Expr Parser::atom() {
  const Token& token = peek();
  if (accept("(")) {
    const Expr inner = sum();
    expect(")");
    return inner;
  }
  for (const auto& [open, close, function] :
       {std::tuple("|", "|", Function::Abs), {"⌊", "⌋", Function::Floor}, {"⌈", "⌉", Function::Ceil}}) {
    if (!accept(open)) continue;
    const Expr inner = sum();
    expect(close);
    return Expr::call(function, {inner});
  }
  if (accept("√")) return radical(token);
  if (token.type == Token::Type::Name) return name(tokens_[next_++]);
  if (token.type != Token::Type::Number) unexpected("a number, a name or (");
  checkpoint();
  ++next_;
  try {
    return parse_decimal(token.text);
  } catch (const TooLarge& error) {
    throw TooLarge(point_at(source_, token.offset, error.what()));
  }
}

// Pasted text has lost the bar over the radicand.
Expr Parser::radical(const Token& sign) {
  const Nested nested(*this);
  const bool fenced = peek().text == "(";
  const Expr radicand = atom();
  if (!fenced && std::ranges::count(std::array{"*", "/", "^", "!"}, peek().text) > 0)
    fail(sign, "it is not clear how far this root reaches; write √(...) or sqrt(...)");
  return Expr::call(Function::Sqrt, {radicand});
}

Expr Parser::name(const Token& token) {
  const std::string& text = token.text;
  if (text == "pi") return Expr::pi();
  if (text == "e") return exp(Expr(1));
  if (text == "inf")
    fail(token,
         "inf may only be an end of a variable's range; to bound a series or an improper integral, let its limit be a "
         "variable, as in forall int n >= 1: sum(t, 1, n, ...)");
  if (is_keyword(text)) fail(token, fmt::format("expected a number, a name or (, found {}", text));
  if (peek().text == "(") {
    if (const auto function = function_named(text)) return primitive_call(token, *function);
    if (text == "sum" || text == "integral") return binding(text == "sum" ? Kind::Sum : Kind::Integral);
  }
  const bool bound = std::ranges::count(variables_, text) > 0;
  if (bound && peek().text != "(") return Expr::symbol(text);
  if (const Scope::Entry* entry = lookup_(text); entry != nullptr && (!bound || entry->written_parameters > 0))
    return use(token, *entry);
  if (bound) return Expr::symbol(text);
  if (function_named(text)) unexpected(fmt::format("( after {}", text));
  if (peek().text != "(") fail(token, "unknown name " + text);
  std::vector<std::string> known = library_functions().names();
  for (const Primitive& function : primitives()) known.emplace_back(function.name);
  fail(token, "unknown function " + text + suggestion(text, known));
}

Expr Parser::primitive_call(const Token& token, Function function) {
  expect("(");
  std::vector<Expr> args = arguments();
  while ((function == Function::Min || function == Function::Max) && args.size() > 2) {
    const Expr last = Expr::call(function, {args.end() - 2, args.end()});
    args.pop_back();
    args.back() = last;
  }
  const std::size_t arity = primitive(function).arity;
  if (args.size() != arity)
    fail(token, fmt::format("{} takes {} argument{}, not {}", token.text, arity, arity == 1 ? "" : "s", args.size()));
  return Expr::call(function, std::move(args));
}

Expr Parser::binding(Kind kind) {
  expect("(");
  std::vector<std::string> outer = std::exchange(variables_, {});  // it may hide one of these
  std::string variable = new_name();
  variables_ = std::move(outer);
  expect(",");
  Expr from = sum();
  expect(",");
  Expr to = sum();
  expect(",");
  variables_.push_back(variable);
  Expr body = sum();
  variables_.pop_back();
  expect(")");
  return Expr::binding(kind, std::move(variable), std::move(from), std::move(to), std::move(body));
}

Expr Parser::use(const Token& token, const Scope::Entry& entry) {
  if (entry.value) return *entry.value;
  std::vector<Expr> args;
  if (entry.instance_function) {
    expect("(");
    const InstanceName named = instance();
    if (accept(",")) {
      args = arguments();
    } else {
      expect(")");
    }
    try {
      return entry.instance_function(named, args);
    } catch (const InputError& error) {
      fail(token, error.what());
    }
  }
  if (entry.written_parameters > 0 && accept("(")) args = arguments();
  if (args.size() != entry.written_parameters) {
    fail(token, fmt::format("{} takes {} argument{}, not {}", token.text, entry.written_parameters,
                            entry.written_parameters == 1 ? "" : "s", args.size()));
  }
  const std::vector<std::string>& parameters = entry.definition->parameters;
  while (args.size() < parameters.size()) {
    const std::string& passed_on = parameters[args.size()];
    if (std::ranges::count(variables_, passed_on) > 0)
      fail(token, fmt::format("{} uses {}, which a variable of that name hides here; rename the variable", token.text,
                              passed_on));
    args.push_back(Expr::symbol(passed_on));
  }
  return Expr::named(entry.definition, std::move(args));
}

InstanceName Parser::instance() {
  if (peek().type != Token::Type::Name) unexpected("the name of an instance");
  InstanceName result{tokens_[next_++].text};
  if (peek().text == ".")
    fail(peek(), "a claim knows an instance by a name, which a ledger's [instances] gives to a file");
  if (!accept("(") || accept(")")) return result;
  do {
    const Token& setting = peek();
    if (setting.type != Token::Type::Name) unexpected("a setting, such as v = 2/5");
    ++next_;
    expect("=");
    if (!result.settings.emplace(setting.text, sum()).second)
      fail(setting, fmt::format("{} is set twice", setting.text));
  } while (accept(","));
  expect(")");
  return result;
}

// After the opening parenthesis.
std::vector<Expr> Parser::arguments() {
  std::vector<Expr> args{sum()};
  while (accept(",")) args.push_back(sum());
  expect(")");
  return args;
}

}  // namespace regret
