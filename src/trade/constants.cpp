#include "regretcheck/trade/constants.hpp"

#include <fmt/format.h>

#include "regretcheck/expr/parse.hpp"
#include "regretcheck/expr/toml_source.hpp"
#include "regretcheck/support/files.hpp"
#include "regretcheck/support/suggest.hpp"
#include "regretcheck/trade/language.hpp"

namespace regret::trade {

Expr tent(const Expr& centre, const Expr& radius, const Expr& x) { return max(0, 1 - abs(x - centre) / radius); }

Value paper_constant(const std::string& name) {
  const Toml ledger = Toml::parse(builtin_files().at("trade.toml"), "trade");
  Scope scope;
  define_instance_functions(scope);
  scope.define(definitions_of(ledger));
  if (scope.find(name) != nullptr) return Value(parse_expr(name, scope));
  throw InputError(fmt::format("the paper has no constant '{}'{}", name, suggestion(name, scope.names())));
}

}  // namespace regret::trade
