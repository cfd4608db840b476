#include "regretcheck/trade/language.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <mutex>

#include "regretcheck/algebra/simplify.hpp"
#include "regretcheck/expr/print.hpp"
#include "regretcheck/support/suggest.hpp"
#include "regretcheck/trade/analysis/integrate.hpp"
#include "regretcheck/trade/distribution/family.hpp"
#include "regretcheck/trade/distribution/pointwise.hpp"
#include "regretcheck/trade/gft.hpp"
#include "regretcheck/trade/smoothness.hpp"

namespace regret::trade {
namespace {

// Over the part of a range where x is at most, or at least, the price; or over the rest. Clamping the limit keeps the
// integral inside the piece, where alone its density need be defined.
Expr over_part(const char* x, const Range& range, const Expr& body, const Expr& price, bool at_most, bool accepted) {
  if (range.is_point()) {
    const Expr accepts = step(at_most ? price - range.from : range.from - price);
    return (accepted ? accepts : 1 - accepts) * substitute(body, {{x, range.from}});
  }
  const Expr cut = max(range.from, min(price, range.to));
  return at_most == accepted ? integral(x, range.from, cut, body) : integral(x, cut, range.to, body);
}

Expr over_quadrant(const std::vector<Piece>& pieces, const Expr& weight, const Quadrant& quadrant) {
  std::vector<Expr> terms;
  for (const Piece& piece : pieces) {
    const Expr inner =
        over_part(kBuyer, piece.buyer, weight * piece.density, quadrant.q, false, quadrant.buyer_accepts);
    terms.push_back(over_part(kSeller, piece.seller, inner, quadrant.p, true, quadrant.seller_accepts));
  }
  return add(terms);
}

Expr over_square(const std::vector<Piece>& pieces) {
  const auto over = [](const char* x, const Range& range, const Expr& body) {
    return range.is_point() ? body : integral(x, range.from, range.to, body);
  };
  std::vector<Expr> terms;
  terms.reserve(pieces.size());
  for (const Piece& piece : pieces)
    terms.push_back(over(kSeller, piece.seller, over(kBuyer, piece.buyer, piece.density)));
  return add(terms);
}

// An instance whose closed settings are filled in, and whose others are the first parameters of its functions.
class Lowered {
 public:
  Lowered(const Toml& file, const std::string& name, const Bindings& settings) : name_(name) {
    std::vector<std::string> written;
    for (const std::string& setting : setting_names(file)) {
      if (!settings.contains(setting)) continue;
      const Expr& value = settings.at(setting);
      written.push_back(fmt::format("{} = {}", setting,
                                    value.is_closed() ? to_string(value) : fmt::format("{{{}}}", variables_.size())));
      if (!value.is_closed()) variables_.push_back(setting);
    }
    notation_ = written.empty() ? name : fmt::format("{}({})", name, fmt::join(written, ", "));
    const Draft draft = read_draft(file, {}, settings);
    bool scaled = draft.normalize;
    if (variables_.empty()) {
      Expr divisor;
      std::tie(closed_, divisor) = checked(draft);
      scaled = divisor != 1;
    }
    pieces_ = written_pieces(draft);
    if (!variables_.empty()) requirement_ = family_requirement(draft, over_square(pieces_));
    if (scaled) divisor_ = over_square(pieces_);
  }

  const std::vector<std::string>& variables() const { return variables_; }

  std::shared_ptr<const Definition> objective(const std::string& function, Objective objective, std::size_t prices) {
    return define(function, prices == 1 ? "" : "2", prices, "", [&](const Expr& p, const Expr& q) {
      return over_quadrant(pieces_, payoff(objective, p, q), {p, q}) / divisor_;
    });
  }

  std::shared_ptr<const Definition> feedback(int i, int j) {
    return define(
        "feedback", fmt::format("{}{}", i, j), 2, fmt::format(", {}, {}", i, j),
        [&](const Expr& p, const Expr& q) { return over_quadrant(pieces_, 1, {p, q, i == 1, j == 1}) / divisor_; });
  }

  // For bits that are not written as numbers.
  std::shared_ptr<const Definition> any_feedback() {
    const Expr i = parameter("i"), j = parameter("j");
    const std::size_t count = variables_.size() + 2;
    Definition definition = *define(
        "feedback", "", 2, fmt::format(", {{{}}}, {{{}}}", count, count + 1), [&](const Expr& p, const Expr& q) {
          const auto chance = [&](bool seller, bool buyer) {
            return (seller ? i : 1 - i) * (buyer ? j : 1 - j) * over_quadrant(pieces_, 1, {p, q, seller, buyer});
          };
          return add({chance(false, false), chance(false, true), chance(true, false), chance(true, true)}) / divisor_;
        });
    for (const Expr& bit : {i, j}) {
      definition.parameters.push_back(bit.name());
      definition.requirement.parts.push_back(
          Cond::any({Cond::compare(bit, Relation::Equal, 0), Cond::compare(bit, Relation::Equal, 1)}));
    }
    return std::make_shared<const Definition>(std::move(definition));
  }

  std::shared_ptr<const Definition> mass() {
    return define("mass", "", 0, "", [&](const Expr&, const Expr&) { return over_square(pieces_) / divisor_; });
  }

  // Where it can, the requirement ends with "sigma * density(I, s, b) == 1" at a peak, which shows Coq the density.
  std::shared_ptr<const Definition> sigma() {
    if (sigma_) return sigma_;
    Definition sigma = *define("smoothness", "", 0, "", [&](const Expr&, const Expr&) { return sigma_formula(); });
    const auto peak = sigma.body.is_zero()
                          ? std::nullopt
                          : corner_of_height(pieces_, divisor_ / sigma.body, assuming({}, requirement_));
    if (peak) {
      Definition density{
          "density_" + name_,
          variables_,
          peak->density / divisor_,
          {},
          fmt::format("density({}, {{{}}}, {{{}}})", notation_, variables_.size(), variables_.size() + 1)};
      density.parameters.insert(density.parameters.end(), {kSeller, kBuyer});
      std::vector<Expr> args;
      std::ranges::transform(variables_, std::back_inserter(args), Expr::symbol);
      args.insert(args.end(), {peak->seller, peak->buyer});
      const Expr top = Expr::named(std::make_shared<const Definition>(std::move(density)), std::move(args));
      sigma.requirement.parts.push_back(Cond::compare(Expr::node(Kind::Mul, {sigma.body, top}), Relation::Equal, 1));
    }
    return sigma_ = std::make_shared<const Definition>(std::move(sigma));
  }

 private:
  Expr sigma_formula() const {
    if (!variables_.empty()) return family_smoothness(pieces_, requirement_) * divisor_;
    const Real value = smoothness(closed_);
    if (value.expr()) return simplify(*value.expr());
    throw Undecided(
        fmt::format("the smoothness of {}, about {}, has no closed form to use in a claim", name_, value.decimal(6)));
  }

  Expr parameter(std::string name) const {
    while (std::ranges::count(variables_, name) > 0) name += '_';
    return Expr::symbol(name);
  }

  std::shared_ptr<const Definition> define(const std::string& function, const std::string& variant, std::size_t prices,
                                           const std::string& last_arguments,
                                           const std::function<Expr(const Expr&, const Expr&)>& body) {
    const std::string name = fmt::format("{}{}_{}", function, variant, name_);
    if (const auto known = definitions_.find(name); known != definitions_.end()) return known->second;
    const std::vector<Expr> price{parameter("p"), parameter(prices == 2 ? "q" : "p")};
    Definition definition{name, variables_, body(price[0], price[1]), {}, fmt::format("{}({}", function, notation_)};
    std::vector<Cond>& conditions = definition.requirement.parts;
    for (std::size_t i = 0; i < prices; ++i) {
      definition.notation += fmt::format(", {{{}}}", definition.parameters.size());
      definition.parameters.push_back(price[i].name());
      conditions.push_back(Cond::compare(i == 0 ? 0 : price[0], Relation::LessEqual, price[i]));
    }
    if (prices > 0) conditions.push_back(Cond::compare(price[1], Relation::LessEqual, 1));
    if (!requirement_.is_trivial()) conditions.push_back(requirement_);
    definition.notation += last_arguments + ")";
    return definitions_[name] = std::make_shared<const Definition>(std::move(definition));
  }

  std::string name_, notation_;
  std::vector<std::string> variables_;
  std::vector<Piece> pieces_;
  Instance closed_;  ///< if there are no variables
  Cond requirement_;
  Expr divisor_ = 1;
  std::shared_ptr<const Definition> sigma_;
  std::map<std::string, std::shared_ptr<const Definition>> definitions_;
};

// The instances that a scope knows. Its copies share one, perhaps between threads.
class Catalogue {
 public:
  using Choice = std::function<std::shared_ptr<const Definition>(Lowered&)>;

  explicit Catalogue(std::map<std::string, std::filesystem::path> paths) : paths_(std::move(paths)) {}

  Expr call(const InstanceName& instance, std::vector<Expr> args, const Choice& choose) {
    const std::scoped_lock lock(mutex_);
    const Toml& file = file_named(instance.name);
    Bindings settings;
    for (const auto& [name, value] : instance.settings) {
      require_setting(name, setting_names(file), instance.name);
      settings.emplace(name, value.is_closed() ? value : Expr::symbol(name));
    }
    Lowered& lowered = lowered_.try_emplace({instance.name, settings}, file, instance.name, settings).first->second;
    auto position = args.begin();
    for (const std::string& name : lowered.variables())
      position = args.insert(position, instance.settings.at(name)) + 1;
    return Expr::named(choose(lowered), std::move(args));
  }

 private:
  const Toml& file_named(const std::string& name) {
    if (const auto known = files_.find(name); known != files_.end()) return known->second;
    if (paths_.contains(name)) return files_.emplace(name, Toml::read(paths_.at(name))).first->second;
    std::vector<std::string> names = builtin_instances();
    if (std::ranges::count(names, name) > 0) return files_.emplace(name, open_instance(name)).first->second;
    for (const auto& [own, path] : paths_) names.push_back(own);
    throw InputError(fmt::format("unknown instance {}{} (the instances are {}; a ledger adds more under [instances])",
                                 name, suggestion(name, names), fmt::join(names, ", ")));
  }

  std::mutex mutex_;
  std::map<std::string, std::filesystem::path> paths_;
  std::map<std::string, Toml> files_;
  std::map<std::pair<std::string, Bindings>, Lowered> lowered_;
};

void require_form(bool right, const std::string& function, const std::string& form, std::size_t given) {
  if (!right)
    throw InputError(
        fmt::format("{0} is written {1}, but has {2} argument{3}", function, form, given + 1, given == 0 ? "" : "s"));
}

}  // namespace

void define_instance_functions(Scope& scope, const std::map<std::string, std::filesystem::path>& files) {
  const auto catalogue = std::make_shared<Catalogue>(files);
  for (const std::string& function : std::vector<std::string>{"gft", "welfare", "profit", "volume"}) {
    const Objective objective = objective_named(function == "gft" ? "surplus" : function);
    scope.define_instance_function(function, [=](const InstanceName& instance, const std::vector<Expr>& args) {
      require_form(args.size() == 1 || args.size() == 2, function, fmt::format("{0}(I, p) or {0}(I, p, q)", function),
                   args.size());
      return catalogue->call(instance, args,
                             [&](Lowered& lowered) { return lowered.objective(function, objective, args.size()); });
    });
  }
  scope.define_instance_function("feedback", [=](const InstanceName& instance, const std::vector<Expr>& args) {
    require_form(args.size() == 4, "feedback", "feedback(I, p, q, i, j)", args.size());
    const auto is_bit = [](const Expr& e) { return e == 0 || e == 1; };
    if (!is_bit(args[2]) || !is_bit(args[3])) return catalogue->call(instance, args, &Lowered::any_feedback);
    return catalogue->call(instance, {args[0], args[1]}, [&](Lowered& lowered) {
      return lowered.feedback(args[2] == 1 ? 1 : 0, args[3] == 1 ? 1 : 0);
    });
  });
  for (const std::string& function : std::vector<std::string>{"mass", "smoothness"}) {
    scope.define_instance_function(function, [=](const InstanceName& instance, const std::vector<Expr>& args) {
      require_form(args.empty(), function, function + "(I)", args.size());
      return catalogue->call(instance, args, function == "mass" ? &Lowered::mass : &Lowered::sigma);
    });
  }
}

}  // namespace regret::trade
