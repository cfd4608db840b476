#include "regretcheck/coq/proof/writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <ios>
#include <unordered_map>

namespace regret::coq {
namespace {

using Names = std::vector<std::string>;

// The text with each $n and @n filled in.
std::string filled(const std::string& pattern, const Names& premises, const Names& terms) {
  std::string text;
  for (std::size_t at = 0; at < pattern.size();) {
    const char c = pattern[at++];
    if (c != '$' && c != '@') {
      text += c;
      continue;
    }
    std::size_t digits = 0;
    text += (c == '$' ? premises : terms).at(std::stoul(pattern.substr(at, 10), &digits));
    at += digits;
  }
  return text;
}

// Coq reads a decimal numeral in quadratic time, a second for a thousand digits, and a hexadecimal one at once.
std::string with_long_numbers_in_hex(const std::string& text) {
  constexpr std::size_t kFewDigits = 60;
  constexpr auto kDigits = "0123456789";
  std::string result;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t end = std::min(text.find_first_not_of(kDigits, at), text.size());
    const std::string digits = text.substr(at, end - at);
    const bool is_long =
        digits.size() > kFewDigits && (text[at - 1] == ' ' || text[at - 1] == '(' || text[at - 1] == '-');
    if (is_long && digits.size() > kMaxDigits)
      throw Undecided(
          fmt::format("the proof has a number of {} digits, past the limit of {}", digits.size(), kMaxDigits));
    result += (is_long ? "0x" + Integer(digits).str(0, std::ios::hex) : digits) + text.substr(end, 1);
    at = end + 1;
  }
  return result;
}

class Writer {
 public:
  explicit Writer(Notation& notation) : notation_(notation) {}

  Written run(const Lemma& goal) {
    const std::string proof = proof_of(goal);
    return {with_long_numbers_in_hex(lemmas_), with_long_numbers_in_hex(proof)};
  }

 private:
  struct Place {
    std::string name;
    std::size_t depth = 0;
  };
  // What follows one `intro`.
  struct Scope {
    std::string text, variable;
    std::set<std::string> integers;
    Notation::Aliases renamed;  ///< variables that hide older ones
    std::unordered_map<const Inference*, std::string> by_inference;
    std::unordered_map<std::string, std::string> by_statement;
  };

  std::string next_name() { return fmt::format("H'{}", ++serial_); }
  std::string statement(const Lemma& lemma) {
    return notation_.formula(lemma->states, scopes_.back().integers, scopes_.back().renamed);
  }
  std::string argument(const Expr& e) { return notation_.argument(e, scopes_.back().integers, scopes_.back().renamed); }

  void introduce(const Inference& goal) {
    const std::string& variable = goal.states.variable;
    Scope scope{.variable = variable, .integers = scopes_.back().integers, .renamed = scopes_.back().renamed};
    std::string name = next_name();
    if (variable.empty()) {
      scope.by_inference.emplace(goal.from.front().get(), name);
      scope.by_statement.emplace(statement(goal.from.front()), name);
    } else if (std::ranges::count(scopes_, variable, &Scope::variable) > 0) {
      name.front() = 'v';
      scope.renamed[Expr::symbol(variable)] = goal.states.integer ? "(IZR " + name + ")" : name;
    } else {
      name = notation_.variable(variable);
      if (goal.states.integer) scope.integers.insert(variable);
    }
    scope.text = fmt::format("  intro {}.\n", name);
    scopes_.push_back(std::move(scope));
  }

  Place outside(const std::string& variable, const Lemma& lemma) {
    std::vector<Scope> inner;
    while (inner.empty() || inner.back().variable != variable) {
      inner.push_back(std::move(scopes_.back()));
      scopes_.pop_back();
    }
    Place place = place_of(lemma);
    std::move(inner.rbegin(), inner.rend(), std::back_inserter(scopes_));
    return place;
  }

  std::string proof_of(Lemma goal) {
    const std::size_t outer = scopes_.size();
    if (outer == 0) scopes_.emplace_back();
    for (; goal->type == Inference::Type::Discharged || goal->type == Inference::Type::Generalised;
         goal = goal->from.back())
      introduce(*goal);
    const std::string last = place_of(goal).name;
    std::string text;
    for (std::size_t depth = outer; depth < scopes_.size(); ++depth) text += scopes_[depth].text;
    scopes_.resize(outer);
    return text + fmt::format("  exact {}.\n", last);
  }

  template <class Table, class Key>
  std::optional<Place> find(Table Scope::* table, const Key& key) const {
    for (std::size_t depth = 0; depth < scopes_.size(); ++depth) {
      if (const auto found = (scopes_[depth].*table).find(key); found != (scopes_[depth].*table).end())
        return Place{found->second, depth};
    }
    return std::nullopt;
  }

  Place place_of(const Lemma& lemma) {
    if (const auto known = find(&Scope::by_inference, lemma.get())) return *known;
    const std::string stated = statement(lemma);
    std::optional<Place> place = find(&Scope::by_statement, stated);
    if (!place) place = asserted(lemma, stated);
    scopes_[place->depth].by_inference.emplace(lemma.get(), place->name);
    return *place;
  }

  Place asserted(const Lemma& lemma, const std::string& stated) {
    if (lemma->type == Inference::Type::Imported) return outside(lemma->how, lemma->from.front());
    if (lemma->type == Inference::Type::Assumed) throw Undecided("nothing gives the assumption " + stated);
    if (lemma->type != Inference::Type::Applied && lemma->type != Inference::Type::Solved) {
      const std::string proof = proof_of(lemma);
      return add(scopes_.size() - 1, stated, ". {\n" + proof + "  }");
    }
    Names premises, terms;
    std::size_t depth = 0;
    std::set<std::string> symbols = symbols_of(lemma->states);
    for (const Lemma& premise : lemma->from) {
      const Place place = place_of(premise);
      premises.push_back(place.name);
      depth = std::max(depth, place.depth);
    }
    if (const auto known = find(&Scope::by_statement, stated)) return *known;
    for (const Expr& term : lemma->terms) symbols.insert(term.symbols().begin(), term.symbols().end());
    for (std::size_t inner = depth; inner < scopes_.size(); ++inner)
      depth = symbols.contains(scopes_[inner].variable) ? inner : depth;
    if (lemma->type == Inference::Type::Solved)
      return add(depth, stated, fmt::format(" by exact ({}).", instance(*lemma, premises)));
    for (const Expr& term : lemma->terms) terms.push_back(argument(term));
    return add(depth, stated, fmt::format(" by exact ({}).", filled(lemma->how, premises, terms)));
  }

  Place add(std::size_t depth, const std::string& stated, const std::string& proof) {
    const std::string name = next_name();
    const std::string sentence = fmt::format("  assert ({} : {}){}\n", name, stated, proof);
    if (proof.front() != '.') bytes_ += sentence.size();  // a nested proof's sentences are counted already
    if (bytes_ + lemmas_.size() > kMaxProofBytes)
      throw Undecided(fmt::format("the proof is longer than the limit of {} bytes", kMaxProofBytes));
    scopes_[depth].text += sentence;
    scopes_[depth].by_statement.emplace(stated, name);
    return {name, depth};
  }

  // States and proves the inference in general, and returns its use here.
  std::string instance(const Inference& inference, const Names& premises) {
    std::vector<Expr> general = inference.opaque;
    std::set<std::string> symbols = symbols_of(inference.states);
    for (const Lemma& premise : inference.from) symbols.merge(symbols_of(premise->states));
    for (const std::string& name : symbols) general.push_back(Expr::symbol(name));
    // The names follow the order of first use, so that lemmas of one shape have one text.
    Notation::Aliases aliases;
    for (std::size_t i = 0; i < general.size(); ++i) aliases.emplace(general[i], fmt::format("@{}", i));
    Names hypotheses, terms, variables(general.size());
    std::string text;
    for (const Lemma& premise : inference.from) {
      hypotheses.push_back(fmt::format("h{}", hypotheses.size()));
      text += fmt::format(" ({} : {})", hypotheses.back(), notation_.formula(premise->states, {}, aliases));
    }
    for (const Expr& term : inference.terms) terms.push_back(notation_.argument(term, {}, aliases));
    text += fmt::format(" : {}.\nProof. {}. Qed.\n", notation_.formula(inference.states, {}, aliases),
                        filled(inference.how, hypotheses, terms));
    std::string binders, use;
    for (std::size_t at = text.find('@'), count = 0; at != std::string::npos; at = text.find('@', at + 1)) {
      const std::size_t index = std::stoul(text.substr(at + 1, 10));
      if (!variables[index].empty()) continue;
      variables[index] = own_name(++count);
      binders += variables[index] + " ";
      use += " " + argument(general[index]);
    }
    text = (binders.empty() ? "" : " (" + binders + ": R)") + filled(text, {}, variables);
    const auto [known, added] = general_.try_emplace(text, fmt::format("step'{}", general_.size() + 1));
    if (added) lemmas_ += "Lemma " + known->second + text;
    for (const std::string& premise : premises) use += " " + premise;
    return known->second + use;
  }

  static std::string own_name(std::size_t serial) { return fmt::format("t'{}", serial); }

  Notation& notation_;
  std::deque<Scope> scopes_;
  std::unordered_map<std::string, std::string> general_;
  std::string lemmas_;
  std::size_t serial_ = 0, bytes_ = 0;
};

}  // namespace

Written write_out(const Lemma& goal, Notation& notation) { return Writer(notation).run(goal); }

}  // namespace regret::coq
