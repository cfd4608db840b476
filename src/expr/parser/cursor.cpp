// Moving through the tokens, and saying what is wrong at one.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "regretcheck/expr/parse.hpp"
#include "regretcheck/expr/parser.hpp"
#include "regretcheck/support/error.hpp"

namespace regret {

Parser::Nested::Nested(Parser& owner) : parser(owner) {
  if (++parser.nesting_ <= kMaxNesting) return;
  throw TooLarge(point_at(parser.source_, parser.peek().offset,
                          fmt::format("nested deeper than the limit of {} levels", kMaxNesting)));
}

Parser::Parser(const Source& source, Lookup lookup, std::vector<std::string> variables)
    : source_(source), lookup_(std::move(lookup)), variables_(std::move(variables)), tokens_(tokenize(source)) {}

bool Parser::is_keyword(const std::string& name) {
  return std::ranges::count(std::array{"forall", "int", "in", "and", "or", "not", "inf", "pi", "e"}, name) > 0;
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

}  // namespace regret
