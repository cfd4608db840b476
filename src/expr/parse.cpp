#include "regretcheck/expr/parse.hpp"

#include "regretcheck/expr/functions.hpp"
#include "regretcheck/expr/parser.hpp"

namespace regret {
namespace {

Parser parser_for(const Source& source, const Scope& scope) {
  return {source, [&scope](const std::string& name) {
            const Scope::Entry* entry = scope.find(name);
            return entry != nullptr ? entry : library_functions().find(name);
          }};
}

}  // namespace

Expr parse_expr(const Source& source, const Scope& scope) { return parser_for(source, scope).expression(); }
Cond parse_cond(const Source& source, const Scope& scope) { return parser_for(source, scope).condition(); }
Claim parse_claim(const Source& source, const Scope& scope) { return parser_for(source, scope).claim(); }

}  // namespace regret
