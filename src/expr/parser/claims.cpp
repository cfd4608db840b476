// Binders and conditions.
#include <fmt/format.h>

#include "regretcheck/expr/parse.hpp"
#include "regretcheck/expr/parser.hpp"
#include "regretcheck/expr/print.hpp"

namespace regret {
namespace {

std::optional<Relation> relation_of(const Token& token) {
  using enum Relation;
  for (const Relation relation : {Less, LessEqual, Greater, GreaterEqual, Equal, NotEqual}) {
    if (token.type == Token::Type::Sign && token.text == to_string(relation)) return relation;
  }
  return std::nullopt;
}

}  // namespace

Cond Parser::condition() {
  Cond result = disjunction();
  finish();
  return result;
}

Claim Parser::claim() {
  Claim result;
  if (accept("forall")) {
    do {
      binders(result.binders);
    } while (accept(","));
    expect(":");
  }
  result.conclusion = disjunction();
  if (accept("->")) result.hypothesis = std::exchange(result.conclusion, disjunction());
  finish();
  return result;
}

// Names that come before one range share it.
void Parser::binders(std::vector<Binder>& all) {
  const std::size_t first = variables_.size();
  std::vector<std::pair<std::string, bool>> names;
  do {
    if (variables_.size() >= kMaxVariables)
      fail(peek(), fmt::format("more variables than the limit of {}", kMaxVariables));
    const bool integer = accept("int");
    const Token& name = peek();
    variables_.push_back(new_name());
    if (!integer && !names.empty() && names.back().second) {
      fail(name, fmt::format("it is not clear whether {0} is an integer; write int {0}, or give {1} a range of its own",
                             name.text, names.back().first));
    }
    names.emplace_back(name.text, integer);
  } while (accept(","));
  variables_.resize(first);
  Binder shared = range(names.back().first);
  for (const auto& named : names) {
    std::tie(shared.name, shared.integer) = named;
    all.push_back(shared);
    variables_.push_back(shared.name);
  }
}

Binder Parser::range(const std::string& name) {
  Binder result;
  const std::string relation = peek().text;
  if (accept(">") || accept(">=") || accept("<") || accept("<=")) {
    const bool above = relation[0] == '>';
    (above ? result.lower : result.upper) = range_end(!above);
    result.lower_open = relation != ">=" || !result.lower;
    result.upper_open = relation != "<=" || !result.upper;
  } else {
    if (!accept("in")) unexpected(fmt::format("a range for {0}, such as {0} in (-inf, inf) or {0} > 0", name));
    result.lower_open = accept("(");
    if (!result.lower_open && !accept("[")) unexpected("[ or (");
    result.lower = range_end(false);
    expect(",");
    result.upper = range_end(true);
    result.upper_open = accept(")");
    if (!result.upper_open && !accept("]")) unexpected("] or )");
  }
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

}  // namespace regret
