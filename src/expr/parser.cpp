#include "regretcheck/expr/parser.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "regretcheck/expr/functions.hpp"
#include "regretcheck/expr/parse.hpp"
#include "regretcheck/expr/print.hpp"
#include "regretcheck/support/deadline.hpp"
#include "regretcheck/support/error.hpp"
#include "regretcheck/support/suggest.hpp"

namespace regret {
namespace {

std::optional<Relation> relation_of(const Token& token) {
  using enum Relation;
  for (const Relation relation : {Less, LessEqual, Greater, GreaterEqual, Equal, NotEqual}) {
    if (token.type == Token::Type::Sign && token.text == to_string(relation)) return relation;
  }
  return std::nullopt;
}

std::optional<Function> function_named(const std::string& name) {
  if (name == "log") return Function::Ln;
  const auto found = std::ranges::find(primitives(), name, &Primitive::name);
  return found == primitives().end() ? std::nullopt : std::optional(found->function);
}

bool is_keyword(const std::string& name) {
  return std::ranges::count(std::array{"forall", "int", "in", "and", "or", "not", "inf", "pi", "e"}, name) > 0;
}

Expr minus(const Expr& x) { return x.is(Kind::Number) ? -x : Expr::node(Kind::Neg, {x}); }

Expr over(const Expr& x, const Expr& y) {
  const auto whole = [](const Expr& n) { return n.is(Kind::Number) && is_integer(n.number()); };
  return whole(x) && whole(y) ? x / y : Expr::node(Kind::Div, {x, y});
}

Expr chain(Kind kind, std::vector<Expr> parts) {
  return parts.size() == 1 ? parts[0] : Expr::node(kind, std::move(parts));
}

Parser parser_for(const Source& source, const Scope& scope) {
  return {source, [&scope](const std::string& name) {
            const Scope::Entry* entry = scope.find(name);
            return entry != nullptr ? entry : library_functions().find(name);
          }};
}

}  // namespace

struct Parser::Nested {
  Parser& parser;

  explicit Nested(Parser& owner) : parser(owner) {
    if (++parser.nesting_ <= kMaxNesting) return;
    throw TooLarge(point_at(parser.source_, parser.peek().offset,
                            fmt::format("nested deeper than the limit of {} levels", kMaxNesting)));
  }
  ~Nested() { --parser.nesting_; }
};

Parser::Parser(const Source& source, Lookup lookup, std::vector<std::string> variables)
    : source_(source), lookup_(std::move(lookup)), variables_(std::move(variables)), tokens_(tokenize(source)) {}

Expr Parser::expression() {
  const Expr result = sum();
  finish();
  return result;
}

Cond Parser::condition() {
  Cond result = disjunction();
  finish();
  return result;
}

Claim Parser::claim() {
  Claim result;
  if (accept("forall")) {
    do {
      result.binders.push_back(binder());
    } while (accept(","));
    expect(":");
  }
  result.conclusion = disjunction();
  if (accept("->")) result.hypothesis = std::exchange(result.conclusion, disjunction());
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

Binder Parser::binder() {
  if (variables_.size() >= kMaxVariables)
    fail(peek(), fmt::format("more variables than the limit of {}", kMaxVariables));
  Binder result{.integer = accept("int")};
  result.name = new_name();
  const std::string relation = peek().text;
  if (accept(">") || accept(">=") || accept("<") || accept("<=")) {
    const bool above = relation[0] == '>';
    (above ? result.lower : result.upper) = range_end(!above);
    result.lower_open = relation != ">=" || !result.lower;
    result.upper_open = relation != "<=" || !result.upper;
  } else {
    if (!accept("in")) unexpected(fmt::format("a range for {0}, such as {0} in (-inf, inf) or {0} > 0", result.name));
    result.lower_open = accept("(");
    if (!result.lower_open && !accept("[")) unexpected("[ or (");
    result.lower = range_end(false);
    expect(",");
    result.upper = range_end(true);
    result.upper_open = accept(")");
    if (!result.upper_open && !accept("]")) unexpected("] or )");
  }
  variables_.push_back(result.name);
  return result;
}

std::optional<Expr> Parser::range_end(bool upper) {
  const std::size_t start = next_;
  const bool negative = accept("-");
  if (!negative) accept("+");
  if (accept("inf")) {
    if (negative == upper) fail(tokens_[start], upper ? "an upper end cannot be -inf" : "a lower end cannot be inf");
    return std::nullopt;
  }
  next_ = start;
  return sum();
}

Cond Parser::disjunction() {
  std::vector<Cond> parts{conjunction()};
  while (accept("or")) parts.push_back(conjunction());
  return Cond::any(std::move(parts));
}

Cond Parser::conjunction() {
  std::vector<Cond> parts{comparison()};
  while (accept("and")) parts.push_back(comparison());
  return Cond::all(std::move(parts));
}

Cond Parser::comparison() {
  const Nested nested(*this);
  if (accept("not")) return Cond::negation(comparison());
  if (opens_condition()) {
    expect("(");
    Cond inner = disjunction();
    expect(")");
    return inner;
  }
  std::vector<Cond> links;
  Expr left = sum();
  while (const auto relation = relation_of(peek())) {
    ++next_;
    links.push_back(Cond::compare(left, *relation, sum()));
    left = links.back().right;
  }
  if (links.empty()) unexpected("a comparison (<, <=, >, >=, == or !=)");
  return Cond::all(std::move(links));
}

// A parenthesis holds a condition exactly when a comparison comes before its end.
bool Parser::opens_condition() const {
  if (peek().text != "(") return false;
  for (std::size_t i = next_ + 1, open = 1; open > 0 && i < tokens_.size(); ++i) {
    if (tokens_[i].text == "(") {
      ++open;
    } else if (tokens_[i].text == ")") {
      --open;
    } else if (relation_of(tokens_[i])) {
      return true;
    }
  }
  return false;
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
  const Expr base = atom();
  return accept("^") ? Expr::node(Kind::Pow, {base, power()}) : base;
}

Expr Parser::atom() {
  const Token& token = peek();
  if (accept("(")) {
    const Expr inner = sum();
    expect(")");
    return inner;
  }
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

Expr Parser::name(const Token& token) {
  const std::string& text = token.text;
  if (text == "pi") return Expr::pi();
  if (text == "e") return exp(Expr(1));
  if (text == "inf") fail(token, "inf may only be an end of a variable's range");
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

std::string Parser::new_name() {
  const Token& token = peek();
  if (token.type != Token::Type::Name) unexpected("a name");
  if (is_keyword(token.text))
    fail(token, fmt::format("{} has a meaning in the language; choose another name", token.text));
  if (std::ranges::count(variables_, token.text) > 0) fail(token, fmt::format("{} is named twice", token.text));
  return tokens_[next_++].text;
}

bool Parser::accept(std::string_view text) {
  if (peek().text != text) return false;
  ++next_;
  return true;
}

void Parser::expect(std::string_view text) {
  if (!accept(text)) unexpected(std::string(text));
}

void Parser::finish() {
  if (peek().type != Token::Type::End) unexpected("an operator or the end");
}

void Parser::fail(const Token& token, const std::string& message) const {
  throw InputError(point_at(source_, token.offset, message));
}

void Parser::unexpected(const std::string& wanted) const {
  const Token& token = peek();
  const bool operand =
      token.type == Token::Type::Number || token.text == "(" ||
      (token.type == Token::Type::Name && (!is_keyword(token.text) || token.text == "pi" || token.text == "e"));
  const bool after_operand =
      next_ > 0 && (tokens_[next_ - 1].type != Token::Type::Sign || tokens_[next_ - 1].text == ")");
  const char* hint = token.text == "=" ? " (equality is ==)"
                     : operand && after_operand && wanted.find(" after ") == std::string::npos && wanted != "in"
                         ? " (a product needs *)"
                         : "";
  fail(token, fmt::format("expected {}, found {}{}", wanted,
                          token.type == Token::Type::End ? "the end" : token.text.substr(0, 40), hint));
}

Expr parse_expr(const Source& source, const Scope& scope) { return parser_for(source, scope).expression(); }
Cond parse_cond(const Source& source, const Scope& scope) { return parser_for(source, scope).condition(); }
Claim parse_claim(const Source& source, const Scope& scope) { return parser_for(source, scope).claim(); }

}  // namespace regret
