#include "regretcheck/algebra/value.hpp"
#include "regretcheck/expr/parse.hpp"
#include "regretcheck/ledger/verify.hpp"
#include "regretcheck/prover/best.hpp"
#include "regretcheck/python/bindings.hpp"

namespace regret::python {
namespace {

using Names = std::map<std::string, std::string>;
using LedgerName = std::optional<std::string>;

Scope scope_of(const LedgerName& ledger, const Names& names) {
  Scope scope = ledger ? ledger::read_scope(*ledger) : ledger::builtin_scope();
  std::vector<std::pair<Source, Source>> entries;
  for (const auto& [name, text] : names) entries.emplace_back(Source(name, "names"), Source(text, name));
  scope.define(entries);
  return scope;
}

std::string evaluate(const std::string& text, const LedgerName& ledger, const Names& names, long digits) {
  return text_of(to_json(Value(parse_expr(text, scope_of(ledger, names))), digits));
}

std::string decide(const std::string& claim, const LedgerName& ledger, const Names& names, double timeout,
                   const std::vector<std::string>& lemmas) {
  const Scope scope = scope_of(ledger, names);
  std::vector<Claim> parsed;
  parsed.reserve(lemmas.size());
  for (const std::string& text : lemmas) parsed.push_back(parse_claim({text, "using"}, scope));
  return text_of(to_json(prove(parse_claim(claim, scope), timeout, parsed)));
}

std::string sharpen(const std::string& claim, const std::string& constant, const LedgerName& ledger, const Names& names,
                    long digits, double timeout) {
  Scope scope = scope_of(ledger, names);
  scope.declare(constant);
  const SharpConstant sharp = best(parse_claim(claim, scope), constant, digits, timeout);
  return text_of(
      {{"lo", to_string(sharp.lo)}, {"hi", to_string(sharp.hi)}, {"holds", sharp.holds_above ? "above" : "below"}});
}

std::string verify_ledgers(const std::vector<std::string>& ledgers, const std::vector<std::string>& only, bool thorough,
                           double timeout) {
  return text_of(to_json(
      ledger::verify(ledger::read_all(ledgers), {.only = only, .thorough = thorough, .timeout_seconds = timeout})));
}

}  // namespace

void bind_claims(py::module_& core) {
  core.attr("DIGITS") = kDefaultDigits;
  core.attr("MAX_DIGITS") = kMaxDigits;
  core.attr("TIMEOUT") = kDefaultTimeout;
  core.def("eval", evaluate, Long());
  core.def("prove", decide, Long());
  core.def("best", sharpen, Long());
  core.def("verify", verify_ledgers, Long());
}

}  // namespace regret::python
