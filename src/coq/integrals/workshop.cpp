#include "regretcheck/coq/integrals/workshop.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "regretcheck/algebra/algebra.hpp"
#include "regretcheck/coq/certificate.hpp"
#include "regretcheck/coq/prelude.hpp"
#include "regretcheck/expr/print.hpp"
#include "regretcheck/support/error.hpp"

namespace regret::coq {
namespace {

/// A file grows with its cells, and past this many Coq would take minutes.
constexpr std::size_t kMostCells = 500;
/// Ample, so that a busy machine finds the same proofs. A caller's deadline comes first.
constexpr double kCellSeconds = 120;

bool is_evidently_linear(const Cond& goal, const Facts& facts) {
  if (goal.type == Cond::Type::Compare) {
    const Expr gap = goal.left - goal.right;
    return is_affine(gap) && implies(facts.sign(gap), signs_for(goal.relation));
  }
  const auto holds_here = [&](const Cond& part) { return is_evidently_linear(part, facts); };
  return goal.type == Cond::Type::And ? std::ranges::all_of(goal.parts, holds_here)
                                      : goal.type == Cond::Type::Or && std::ranges::any_of(goal.parts, holds_here);
}

/// Each hypothesis lengthens a cell's proof, so those that follow linearly from the others are left out.
std::vector<Cond> without_consequences(std::vector<Cond> known) {
  for (std::size_t i = known.size(); i-- > 0;) {
    Place others{.known = known};
    others.known.erase(others.known.begin() + static_cast<std::ptrdiff_t>(i));
    if (is_evidently_linear(known[i], others.linear_facts())) known = std::move(others.known);
  }
  return known;
}

}  // namespace

bool is_affine(const Expr& e) {
  return std::ranges::all_of(linearize(e).terms, [](const auto& term) { return term.first.is(Kind::Symbol); });
}

bool has_integrals(const Cond& cond) {
  return std::ranges::any_of(comparisons(cond), [](const Cond& part) {
    return part.left.contains(Kind::Integral) || part.right.contains(Kind::Integral);
  });
}

bool has_switch(const Expr& e) {
  return std::ranges::any_of(subterms(e), [](const Expr& node) { return switch_of(node).has_value(); });
}

Branch branch_of(const Expr& node, bool up) {
  const Expr& x = node[0];
  const Expr y = node.args().size() == 2 ? node[1] : 0;
  const Relation order = node.is(Function::Step) && !up ? Relation::Less : Relation::LessEqual;
  const Cond condition = up ? Cond::compare(y, order, x) : Cond::compare(x, order, y);
  if (node.is(Function::Min)) return {up ? "Rmin_right" : "Rmin_left", condition, up ? y : x};
  if (node.is(Function::Max)) return {up ? "Rmax_left" : "Rmax_right", condition, up ? x : y};
  if (node.is(Function::Abs))
    return {up ? "Rabs_pos_eq" : "Rabs_left1", condition, up ? x : Expr::node(Kind::Neg, {x})};
  return {up ? "step_from" : "step_before", condition, up ? 1 : 0};
}

Facts Place::linear_facts() const {
  std::vector<Fact> facts;
  for (const Cond& cond : known) {
    if (const Expr gap = cond.left - cond.right; is_affine(gap)) facts.push_back({gap, signs_for(cond.relation)});
  }
  return Facts(facts);
}

std::string focused(const std::string& tactics) {
  return "{ " + boost::replace_all_copy(tactics.substr(0, tactics.size() - 1), "\n", "\n  ") + " }\n";
}

std::string Workshop::unfold(const std::string& where) const {
  if (notation.defined_names().empty()) return "";
  return fmt::format("cbv beta delta [{}]{}.\n", fmt::join(notation.defined_names(), " "), where);
}

std::string Workshop::settle(const Cond& goal, const Place& place) {
  if (is_evidently_linear(goal, place.linear_facts())) return "lra.\n";
  Claim cell{.conclusion = goal};
  std::string arguments;
  if (!symbols_of(Formula::of(goal)).empty()) {
    cell.hypothesis = Cond::all(without_consequences(place.known));
    for (const auto& [name, cond] : place.pending) {
      if (!has_integrals(cond)) cell.hypothesis.parts.push_back(cond);
    }
    for (const std::string& name : place.variables) {
      cell.binders.push_back({.name = name, .integer = place.integers.contains(name)});
      arguments += " " + notation.variable(name);
    }
  }
  const std::size_t number = std::ranges::find(cells_, cell) - cells_.begin();
  if (number == cells_.size()) {
    if (number == kMostCells) throw Undecided(fmt::format("its integrals make more than {} cases", kMostCells));
    const Decision decision = prove(cell, kCellSeconds);
    if (decision.verdict != Verdict::Proved)
      throw Undecided("with its integrals done, this case is left: " + excerpt(goal));
    const std::string proof =
        boost::replace_first_copy(certificate(cell, decision).body, "Theorem claim", "Lemma claim");
    cell_proofs_ += fmt::format("Module Cell'{0}.\n{1}End Cell'{0}.\n\n", number, proof);
    cells_.push_back(cell);
  }
  return fmt::format("by_cell (Cell'{}.claim{}).\n", number, arguments);
}

void Workshop::share(const std::string& lemma) {
  if (std::ranges::count(shared_, lemma) == 0) shared_.push_back(lemma);
}

Script Workshop::finish(const Formula& statement, const std::string& remark, const std::string& proof) {
  Script script = theorem(notation, statement, remark, cell_proofs_, proof);
  script.shared = prelude_for(fmt::format("{} {}", fmt::join(shared_, " "), script.body));
  script.shared.insert(script.shared.end(), shared_.begin(), shared_.end());
  return script;
}

}  // namespace regret::coq
