#include "regretcheck/combinatorial/formulas.hpp"

#include "regretcheck/expr/print.hpp"
#include "regretcheck/expr/toml_source.hpp"
#include "regretcheck/support/files.hpp"

namespace regret::combinatorial {

const Scope& formulas() {
  static const Scope scope = [] {
    const std::string name = "combinatorial.toml";
    const Toml ledger = Toml::parse(builtin_files().at(name), name);
    Scope result;
    result.define(definitions_of(ledger));
    return result;
  }();
  return scope;
}

Expr formula(const std::string& name, const std::vector<Expr>& arguments) {
  const Scope::Entry* entry = formulas().find(name);
  if (entry == nullptr || entry->written_parameters != arguments.size()) {
    throw std::logic_error("the ledger has no such formula: " + name);
  }
  return expand(Expr::named(entry->definition, arguments));
}

std::string formula_text(const std::string& name, const std::vector<std::string>& variables) {
  std::vector<Expr> symbols;
  symbols.reserve(variables.size());
  for (const std::string& variable : variables) symbols.push_back(Expr::symbol(variable));
  return to_string(formula(name, symbols));
}

}  // namespace regret::combinatorial
