#include "regretcheck/coq/proof/lemma.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace regret::coq {
namespace {

Lemma share(Inference inference) { return std::make_shared<const Inference>(std::move(inference)); }

}  // namespace

Lemma assumed(Formula states) { return share({Inference::Type::Assumed, std::move(states)}); }

Lemma applied(Formula states, std::string how, std::vector<Lemma> from, std::vector<Expr> terms) {
  const bool placed = how.find('$') != std::string::npos;
  for (std::size_t i = 0; !placed && i < from.size(); ++i) how += fmt::format(" ${}", i);
  return share({Inference::Type::Applied, std::move(states), std::move(from), std::move(how), std::move(terms)});
}

Lemma solved(Formula states, std::string tactic, std::vector<Lemma> from, std::vector<Expr> opaque,
             std::vector<Expr> terms) {
  std::erase_if(opaque, [](const Expr& e) { return e.is(Kind::Number); });
  return share({Inference::Type::Solved, std::move(states), std::move(from), std::move(tactic), std::move(terms),
                std::move(opaque)});
}

Lemma discharged(const std::vector<Lemma>& assumptions, Lemma conclusion) {
  for (auto assumption = assumptions.rbegin(); assumption != assumptions.rend(); ++assumption) {
    const Formula states{.type = Formula::Type::Implies, .parts = {(*assumption)->states, conclusion->states}};
    conclusion = share({Inference::Type::Discharged, states, {*assumption, conclusion}});
  }
  return conclusion;
}

Lemma generalised(const std::string& variable, bool integer, Lemma body) {
  Formula states = Formula::forall(variable, integer, body->states);
  return share({Inference::Type::Generalised, std::move(states), {std::move(body)}});
}

Lemma imported(const std::string& variable, Lemma outer) {
  Formula states = outer->states;
  return share({Inference::Type::Imported, std::move(states), {std::move(outer)}, variable});
}

Formula says(const Fact& fact) {
  switch (fact.sign) {
    case Sign::Positive:
      return Formula::compare(0, Relation::Less, fact.e);
    case Sign::NonNegative:
      return Formula::compare(0, Relation::LessEqual, fact.e);
    case Sign::Negative:
      return Formula::compare(fact.e, Relation::Less, 0);
    case Sign::NonPositive:
      return Formula::compare(fact.e, Relation::LessEqual, 0);
    case Sign::Zero:
      return equation(fact.e, 0);
    case Sign::NonZero:
      return Formula::compare(fact.e, Relation::NotEqual, 0);
    default:
      return fact.sign == Sign::Any ? Formula() : Formula::falsity();
  }
}

Fact fact_of(const Lemma& lemma) {
  const Formula& f = lemma->states;
  return f.terms[1].is_zero() ? Fact{f.terms[0], signs_for(f.relation)} : Fact{f.terms[1], -signs_for(f.relation)};
}

Formula equation(Expr left, Expr right) { return Formula::compare(std::move(left), Relation::Equal, std::move(right)); }

Lemma Lazy::operator()() const {
  if (state_->lemma) return state_->lemma;
  if (state_->busy) throw Undecided("an argument runs in a circle");
  const auto rest = [](State* state) { state->busy = false; };
  const std::unique_ptr<State, decltype(rest)> working(state_.get(), rest);
  working->busy = true;
  return working->lemma = working->work();
}

std::vector<Lemma> forced(const std::vector<Lazy>& reasons) {
  std::vector<Lemma> lemmas;
  lemmas.reserve(reasons.size());
  for (const Lazy& why : reasons) lemmas.push_back(why());
  return lemmas;
}

Lemma attempt(const std::function<Lemma()>& work) {
  try {
    return work();
  } catch (const Undecided&) {
    return nullptr;
  } catch (const InputError&) {
    return nullptr;
  }
}

}  // namespace regret::coq
