#include "regretcheck/trade/game/remembered.hpp"

#include "regretcheck/sim/memo.hpp"
#include "regretcheck/support/files.hpp"
#include "regretcheck/trade/smoothness.hpp"

namespace regret::trade::remembered {
namespace {

/// Each lambda has a type, and so a memo, of its own.
template <class Work>
auto once_for(const Instance& instance, const Work& work) {
  std::vector<Expr> key;
  for (const Piece& piece : instance.pieces) {
    key.insert(key.end(), {piece.seller.from, piece.seller.to, piece.buyer.from, piece.buyer.to, piece.density});
  }
  static Memo<std::vector<Expr>, decltype(work())> memo;
  return memo.get(std::move(key), work);
}

}  // namespace

std::vector<Instance> instances(const std::vector<std::string>& names_or_paths, const Settings& settings) {
  const auto load = [&] { return load_instances(names_or_paths, settings); };
  const std::vector<std::string> builtin = builtin_instances();
  std::vector<std::pair<std::string, std::string>> files, values;
  for (const std::string& name : names_or_paths) {
    const bool is_file = std::ranges::count(builtin, name) == 0;
    // A pipe can be read only once.
    if (std::error_code ignored; is_file && !std::filesystem::is_regular_file(name, ignored)) return load();
    files.emplace_back(name, is_file ? read_file(name) : "");
  }
  for (const auto& [name, source] : settings) values.emplace_back(name, source.text);
  static Memo<std::array<decltype(files), 2>, std::vector<Instance>> memo;
  return *memo.get({std::move(files), std::move(values)}, load);
}

std::shared_ptr<const std::vector<Arc>> curve(const Instance& instance) {
  return once_for(instance, [&] { return gft_curve(instance); });
}

std::shared_ptr<const Sampler> sampler(const Instance& instance) {
  return once_for(instance, [&] { return Sampler(instance); });
}

double best_gain(const Instance& instance) {
  return *once_for(instance, [&] { return maximum(*curve(instance)).value.to_double(); });
}

double smoothness(const Instance& instance) {
  return *once_for(instance, [&] { return trade::smoothness(instance).to_double(); });
}

}  // namespace regret::trade::remembered
