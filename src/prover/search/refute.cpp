#include "regretcheck/prover/search/refute.hpp"

#include <algorithm>
#include <cmath>

#include "regretcheck/algebra/value.hpp"
#include "regretcheck/support/deadline.hpp"
#include "regretcheck/support/error.hpp"

namespace regret {
namespace {

// How far a point is from failing, relative to the size of the terms that are compared: from -1 to 1.
class Margin {
 public:
  Margin(const Goal& goal, Region& region) : evaluator_(region.variables, kSampleBits, 3000) {
    const Expr f =
        implies(goal.target.sign, Sign::NonPositive) && goal.target.sign != Sign::Zero ? -goal.target.e : goal.target.e;
    std::vector<Expr> sizes;
    for (const Expr& term : goal.target.e.is(Kind::Add) ? goal.target.e.args() : std::vector{f, Expr(1)})
      sizes.push_back(abs(term));
    const Expr ratio = f / add(sizes);
    handle_ = evaluator_.add(goal.target.sign == Sign::Zero ? -abs(ratio) : ratio);
  }

  double operator()(const Sample& sample) {
    evaluator_.move_to(sample.values);
    const Ball& margin = evaluator_[handle_];
    return margin.sign().value_or(0) == 0 ? 2 : *margin.sign() * std::max(std::abs(margin.to_double()), 1e-300);
  }

 private:
  Evaluator<Ball> evaluator_;
  std::size_t handle_;
};

// A pattern search over the sampler's coordinates, along each axis and each diagonal.
void walk_downhill(Sample sample, Sampler& sampler, Margin& margin, const Search::Suspect& suspect) {
  const std::size_t n = sample.place.size();
  double best = margin(sample), stride = 1;
  for (int round = 0; round < 60 && stride > 1e-9 && best > 0; ++round) {
    const double before = best;
    for (std::size_t i = 0; i < n; ++i) {
      for (std::size_t j = i; j < n; ++j) {
        for (const double move : {stride, -stride}) {
          std::vector<double> place = sample.place;
          for (const std::size_t k : std::set{i, j})
            place[k] = (std::isinf(place[k]) ? std::copysign(8, place[k]) : place[k]) + move;
          std::optional<Sample> next = sampler.at(std::move(place));
          if (const double value = next ? margin(*next) : best; value < best)
            std::tie(best, sample) = std::tie(value, *next);
        }
      }
    }
    stride *= best < before ? 1.5 : 0.3;
  }
  if (best < 0) suspect(sampler.exact(sample));
}

// Simpler numbers first, ever closer to the value.
std::vector<Expr> simpler_values(const Expr& value, const Binder& binder, const Bindings& point) {
  std::vector<Expr> values;
  const auto end_at = [&](const Expr& end) { return Value(substitute(end, point)).expr(); };
  if (binder.lower && !binder.lower_open) values.push_back(end_at(*binder.lower));
  values.insert(values.end(), {0, 1, -1, 2, Rational(1) / 2});
  if (binder.upper && !binder.upper_open) values.push_back(end_at(*binder.upper));
  std::erase_if(values, [&](const Expr& other) { return other.size() > value.size() + 6; });
  for (int n = 3; binder.integer && n <= 32; ++n) values.emplace_back(n);
  constexpr long kBits = 512;
  const Ball ball = enclose(value, kBits);
  const long digits = ball.magnitude() / 10 * 3;
  if (ball.is_finite() && std::abs(ball.magnitude()) > 16) {
    const int side = ball.sign().value_or(1);
    const auto ten_to = [&](const Rational& power) {
      return side * (abs(power) > 60 ? Expr::node(Kind::Pow, {10, power}) : pow(Expr(10), power));
    };
    const auto exact = floor(ln(abs(ball)) / ln(Ball(10, kBits))).ends();
    for (long power = digits > 0 ? 2 : -2; std::abs(power) < std::abs(digits);
         power += std::abs(power) < 60 ? (digits > 0 ? 1 : -1) : power)
      values.push_back(ten_to(power));
    for (int extra = 0; exact && extra <= 1; ++extra) values.push_back(ten_to(exact->first + extra));
  }
  const auto ends = ball.ends();
  for (long bits = 0; ends && bits < kBits - 16; bits += 1 + bits / 16) {
    const Rational reach = abs(ends->first) / *exact_power(2, bits + 1);
    const Rational simple = simplest_between(ends->first - reach, ends->second + reach);
    if (std::ranges::count(values, Expr(simple)) == 0) values.emplace_back(simple);
    // The value may lie just beside a simple number that is no witness.
    if (const auto unit = bits < 24 && std::abs(digits) < 100 ? exact_power(10, digits - 1 - bits / 4) : std::nullopt) {
      for (const Integer& steps : {floor(ends->first / *unit), ceil(ends->second / *unit)}) {
        if (const Expr next = steps * *unit; std::ranges::count(values, next) == 0) values.push_back(next);
      }
    }
  }
  return values;
}

// The simplest values of a variable, given those before it. A narrow range holds few of the usual ones.
std::vector<Expr> grid_values(const Binder& binder, const Bindings& point) {
  const auto end_at = [&](const std::optional<Expr>& end) {
    return end ? Value(substitute(*end, point)).rational() : std::nullopt;
  };
  const auto lo = end_at(binder.lower), hi = end_at(binder.upper);
  std::vector<Expr> values;
  if (!lo || !hi || *hi - *lo >= 1 || *hi <= *lo) {
    for (const char* text : {"1", "0", "1/2", "2", "1/4", "4", "3", "3/4", "-1", "1/10", "10", "9/10", "100", "1/100"})
      if (const Rational value(text); lo.value_or(value) <= value && value <= hi.value_or(value))
        values.emplace_back(value);
    if (binder.lower && !binder.lower_open && !lo)
      values.insert(values.begin(), Value(substitute(*binder.lower, point)).expr());
    for (const auto& [name, earlier] : point) {
      if (std::ranges::count(values, earlier) == 0)
        values.insert(values.begin() + std::min(std::ssize(values), 1L), earlier);
    }
    return values;
  }
  const Rational fifth = (*hi - *lo) / 5;
  for (const int from : {2, 0, 3, 1, 4})
    values.emplace_back(simplest_between(*lo + from * fifth + fifth / 100, *lo + (from + 1) * fifth));
  return values;
}

// Several variables may be simple only together. Tries the points of a small grid, simplest first.
std::optional<Bindings> grid_point(const Claim& claim, const std::function<bool(const Bindings&)>& test) {
  constexpr std::size_t kMostPoints = 400, kWidest = 14;
  const std::size_t n = claim.binders.size();
  std::size_t tried = 0;
  for (std::size_t width = 1; width <= kWidest; ++width) {
    for (std::vector<std::size_t> digits(n); digits.back() < width;) {
      if (std::ranges::count(digits, width - 1) > 0) {
        if (tried > kMostPoints) return std::nullopt;
        Bindings point;
        for (std::size_t i = 0; i == point.size() && i < n; ++i) {
          std::vector<Expr> values;
          if_possible([&] { values = grid_values(claim.binders[i], point); });
          if (digits[i] < values.size()) point[claim.binders[i].name] = values[digits[i]];
        }
        if (point.size() == n && test(point)) return point;
        ++tried;
      }
      for (std::size_t i = 0; ++digits[i] == width && i + 1 < n; ++i) digits[i] = 0;
    }
  }
  return std::nullopt;
}

}  // namespace

void try_samples(const Goal& goal, Region& region, const Search::Suspect& suspect) {
  constexpr std::size_t kMostOffers = 4;
  std::vector<std::size_t> failing = region.violations(goal.target);
  // A ball around 0 may be an exact tie, which is enough to break a strict inequality.
  const std::vector<Ball>& values = region.values(goal.target.e);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const bool is_corner =
        std::ranges::all_of(region.samples()[i].place, [](double z) { return std::isinf(z) || z == 0; });
    if (is_corner && !values[i].sign() && (!values[i].is_finite() || !allows(goal.target.sign, Sign::Zero)))
      failing.push_back(i);
  }
  std::ranges::stable_sort(failing, {}, [&](std::size_t i) {  // moderate numbers first
    double extremity = region.values(goal.target.e)[i].sign() ? 0 : 1e9;
    for (const double z : region.samples()[i].place) extremity += std::isinf(z) ? 0 : std::abs(z);
    return extremity;
  });
  failing.resize(std::min(failing.size(), kMostOffers));
  for (const std::size_t i : failing) suspect(region.sampler().exact(region.samples()[i]));
}

void hunt(const Goal& goal, Region& region, const Search::Suspect& suspect) {
  constexpr std::size_t kStarts = 4;
  if (region.variables.empty() || goal.target.sign == Sign::NonZero || goal.target.e.contains(Kind::Integral)) return;
  Sampler& sampler = region.sampler();
  Margin margin(goal, region);
  std::multimap<double, Sample> ranked;
  const auto rank = [&](const std::optional<Sample>& sample) {
    if (sample) ranked.emplace(margin(*sample), *sample);
  };
  for (const Sample& sample : region.samples()) rank(sample);
  for (std::size_t i = 0; i < 100 * region.variables.size(); ++i) rank(sampler.draw());
  for (std::size_t i = 0; i < region.variables.size() && !ranked.empty(); ++i) {
    std::vector<double> place = ranked.begin()->second.place;
    for (int power = 7; power < 58; power += 2) {
      for (const double side : {1, -1}) {
        place[i] = std::ldexp(side, power);
        rank(sampler.at(place));
      }
    }
  }
  // The closest calls may all hug one point of equality, so the starts are spread over the better half.
  for (std::size_t start = 0; start < kStarts && !ranked.empty(); ++start) {
    walk_downhill(
        std::next(ranked.begin(), static_cast<long>(start * start * ranked.size() / (2 * kStarts * kStarts)))->second,
        sampler, margin, suspect);
  }
}

Bindings simplest_point(Bindings point, const Claim& claim, const std::function<bool(const Bindings&)>& test) {
  try {
    if (point.size() > 1) point = grid_point(claim, test).value_or(point);
    for (int pass = 0; pass < (point.size() > 1 ? 3 : 1); ++pass) {
      for (const Binder& binder : claim.binders) {
        Bindings trial = point;
        for (const Expr& value : simpler_values(point.at(binder.name), binder, point)) {
          trial[binder.name] = value;
          if (value != point.at(binder.name) && !test(trial)) continue;
          point = trial;
          break;
        }
      }
    }
    for (auto& [name, value] : point) {
      if (const Expr plain = Value(value).expr();
          plain.size() < value.size() && (!plain.is(Kind::Number) || bit_size(plain.number()) < 200))
        value = plain;
    }
  } catch (const TimedOut&) {   // NOLINT(bugprone-empty-catch): the point so far will do
  } catch (const Undecided&) {  // NOLINT(bugprone-empty-catch)
  } catch (const TooLarge&) {   // NOLINT(bugprone-empty-catch)
  }
  return point;
}

}  // namespace regret
