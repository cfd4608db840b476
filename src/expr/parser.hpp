// The recursive-descent parser behind parse.hpp and `Scope::define`.
#pragma once

#include <functional>

#include "regretcheck/expr/lexer.hpp"

namespace regret {

class Parser {
 public:
  using Lookup = std::function<const Scope::Entry*(const std::string&)>;

  /// `variables` are bound throughout the text.
  Parser(const Source& source, Lookup lookup, std::vector<std::string> variables = {});

  // Each of these reads the whole text.
  Expr expression();
  Cond condition();
  Claim claim();
  /// The head of a definition, "a" or "tent(u, r, x)": its name, then its parameters.
  std::vector<std::string> head();

 private:
  /// Counts one level of nesting while it lives.
  struct Nested {
    explicit Nested(Parser& owner);
    ~Nested() { --parser.nesting_; }
    Parser& parser;
  };

  // parser/claims.cpp
  void binders(std::vector<Binder>& all);
  Binder range(const std::string& name);
  std::optional<Expr> range_end(bool upper);
  Cond disjunction();
  Cond conjunction();
  Cond comparison();
  bool opens_condition() const;

  // parser/terms.cpp
  Expr sum();
  Expr term();
  Expr power();
  Expr atom();
  Expr radical(const Token& sign);
  Expr name(const Token& token);
  Expr primitive_call(const Token& token, Function function);
  Expr binding(Kind kind);
  Expr use(const Token& token, const Scope::Entry& entry);
  InstanceName instance();
  std::vector<Expr> arguments();

  // parser/cursor.cpp
  static bool is_keyword(const std::string& name);
  std::string new_name();
  const Token& peek() const { return tokens_[next_]; }
  bool accept(std::string_view text);
  void expect(std::string_view text);
  void finish();
  [[noreturn]] void fail(const Token& token, const std::string& message) const;
  [[noreturn]] void unexpected(const std::string& wanted) const;

  const Source& source_;
  Lookup lookup_;
  std::vector<std::string> variables_;
  std::vector<Token> tokens_;
  std::size_t next_ = 0;
  int nesting_ = 0;
};

}  // namespace regret
