#include "regretcheck/ledger/explain.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <unordered_set>

#include "regretcheck/algebra/value.hpp"
#include "regretcheck/support/deadline.hpp"
#include "regretcheck/support/error.hpp"
#include "regretcheck/support/toml.hpp"

namespace regret::ledger {
namespace {

Sides sides_of(const Cond& comparison, const Bindings& witness, long digits) {
  const Value left(substitute(comparison.left, witness));
  const Value right(substitute(comparison.right, witness));
  constexpr long kMostDigits = 200;
  if (compare(left.expr(), right.expr()) != 0) {
    while (digits < kMostDigits && left.decimal(digits) == right.decimal(digits)) digits += 10;
  }
  return {comparison, left.decimal(digits), right.decimal(digits)};
}

/// Collects the comparisons that give `cond` the truth value `truth`, which it has at the witness.
void collect_causes(const Cond& cond, bool truth, const Bindings& witness, std::vector<Cond>& causes) {
  if (cond.type == Cond::Type::Compare) return causes.push_back(cond);
  if (cond.type == Cond::Type::Not) return collect_causes(cond.parts[0], !truth, witness, causes);
  const bool one_suffices = (cond.type == Cond::Type::Or) == truth;
  for (const Cond& part : cond.parts) {
    if (holds(substitute(part, witness)) != truth) continue;
    collect_causes(part, truth, witness, causes);
    if (one_suffices) return;
  }
}

void collect_definitions(const Expr& e, std::unordered_set<const Definition*>& used) {
  if (e.is(Kind::Named) && used.insert(e.definition().get()).second) collect_definitions(e.definition()->body, used);
  for (const Expr& arg : e.args()) collect_definitions(arg, used);
}

std::unordered_set<const Definition*> all_used(const Ledger& ledger, const std::vector<std::size_t>& entries) {
  std::unordered_set<const Definition*> used;
  for (const std::size_t index : entries) {
    if (!ledger.entries[index].states) continue;
    for (const Cond& comparison : comparisons(all_parts(ledger.entries[index].states->claim))) {
      collect_definitions(comparison.left, used);
      collect_definitions(comparison.right, used);
    }
  }
  return used;
}

/// "w = 1/4, normalize = true" or "seller = [0, 1/2], buyer = 3/4, mass = w".
std::string as_typed(const Toml& value) {
  if (value.is(Toml::Type::Boolean)) return value.boolean() ? "true" : "false";
  if (!value.is(Toml::Type::Table) && !value.is(Toml::Type::Array)) return value.expression();
  std::vector<std::string> parts;
  for (const Toml& part : value.is(Toml::Type::Table) ? value.entries() : value.array())
    parts.push_back((value.is(Toml::Type::Table) ? part.key() + " = " : "") + as_typed(part));
  return fmt::format(fmt::runtime(value.is(Toml::Type::Table) ? "{}" : "[{}]"), fmt::join(parts, ", "));
}

std::string describe_instance(const std::string& name, const std::filesystem::path& path) {
  constexpr std::size_t kMostPieces = 12;
  const Toml file = Toml::read(path);
  std::string text = fmt::format("{} is {}", name, path.filename().string());
  for (const Toml& entry : file.entries()) {
    if (entry.key() != "piece") text += ", with " + (entry.key() == "let" ? "" : entry.key() + " = ") + as_typed(entry);
  }
  const std::vector<Toml>& pieces = file.at("piece").array();
  for (std::size_t i = 0; i < std::min(pieces.size(), kMostPieces); ++i)
    text += fmt::format(". Piece {}: {}", i + 1, as_typed(pieces[i]));
  return text + (pieces.size() > kMostPieces ? fmt::format(". It has {} pieces in all.", pieces.size()) : ".");
}

}  // namespace

std::vector<std::string> instances_used(const Ledger& ledger, const std::vector<std::size_t>& entries) {
  std::set<std::string> names;
  for (const Definition* definition : all_used(ledger, entries)) {
    // Only an instance's functions have a notation, as in "gft(NAME(w = {0}), {1})".
    const std::string rest = definition->notation.substr(definition->notation.find('(') + 1);
    names.insert(rest.substr(0, rest.find_first_of("(,)")));
  }
  std::vector<std::string> sentences;
  for (const auto& [name, path] : ledger.instances) {
    if (names.contains(name)) sentences.push_back(describe_instance(name, path));
  }
  return sentences;
}

std::vector<std::shared_ptr<const Definition>> definitions_used(const Ledger& ledger,
                                                                const std::vector<std::size_t>& entries) {
  const std::unordered_set<const Definition*> used = all_used(ledger, entries);
  std::vector<std::shared_ptr<const Definition>> definitions;
  for (const std::string& name : ledger.let_names) {
    const auto& definition = ledger.scope.find(name)->definition;
    if (used.contains(definition.get())) definitions.push_back(definition);
  }
  return definitions;
}

std::vector<std::size_t> errors(const Verified& verified) {
  std::vector<std::size_t> wrong;
  for (std::size_t index = 0; index < verified.results.size(); ++index) {
    if (verified.results[index].asked && is_wrong(verified.results[index].verdict)) wrong.push_back(index);
  }
  return wrong;
}

std::vector<std::size_t> touched_by(const Verified& verified, std::size_t index) {
  std::vector<std::size_t> touched;
  for (std::size_t other = 0; other < verified.results.size(); ++other) {
    if (std::ranges::count(verified.results[other].broken, index) > 0) touched.push_back(other);
  }
  return touched;
}

std::vector<Sides> failing_sides(const Verified& verified, std::size_t index, long digits) {
  const Entry& entry = verified.ledger.entries[index];
  if (!entry.states || verified.results[index].verdict != Verdict::Refuted) return {};
  const Bindings& witness = verified.results[index].witness;
  try {
    const Deadline deadline(5);
    std::vector<Cond> causes;
    collect_causes(entry.states->claim.conclusion, false, witness, causes);
    std::vector<Sides> sides;
    sides.reserve(causes.size());
    for (const Cond& comparison : causes) sides.push_back(sides_of(comparison, witness, digits));
    return sides;
  } catch (const TimedOut&) {
    return {};
  } catch (const Undecided&) {
    return {};
  } catch (const TooLarge&) {
    return {};
  }
}

}  // namespace regret::ledger
