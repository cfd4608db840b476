#include "regretcheck/prover/search/sampler.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace regret {
namespace {

constexpr double kEnd = std::numeric_limits<double>::infinity();
constexpr double kNearEnd = 56;
constexpr std::array kLadder{0.01, 0.15, 0.5,  1.0,  1.6,  2.3,  3.1,  4.0,
                             5.5,  7.0,  10.0, 14.0, 20.0, 28.0, 40.0, kNearEnd};
constexpr std::array kFarLadder{80.0, 120.0, 200.0, 400.0, 1000.0, 4000.0};

Ball power_of_two(double z, const Ball&) {
  return Ball(Rational(std::exp2(z - std::floor(z))), kSampleBits) *
         pow(Ball(2, kSampleBits), Ball(Rational(std::floor(z)), kSampleBits));
}

Expr power_of_two(double z, const Expr&) {
  return Rational(std::exp2(z - std::floor(z))) * pow(Expr(2), Rational(std::floor(z)));
}

// The value at coordinate z between two ends, as a ball or as an expression. `scale` and `span` are about log2 of the
// size of the nearer end and of the width.
template <class Number>
Number position(double z, const Number* lo, const Number* hi, const Number& one, double scale, double span,
                bool whole) {
  if (lo != nullptr && hi != nullptr) {
    if (std::isinf(z)) return z < 0 ? *lo : *hi;
    const Number odds = power_of_two(
        std::clamp(z, -2 * kNearEnd, 2 * kNearEnd) * (z < 0 ? std::max(1.0, (span - scale) / 14) : 1), one);
    return *lo + (*hi - *lo) * odds / (one + odds);
  }
  if (lo == nullptr && hi == nullptr) {
    const Number size = power_of_two(std::isinf(z) ? 0 : std::abs(z), one) - one;
    return z < 0 ? -size : size;
  }
  if (z == -kEnd) return lo != nullptr ? *lo : *hi;
  const Number offset = power_of_two(whole && z < 0 ? std::log2(-z) : (z == kEnd ? kNearEnd : z) + scale, one);
  return lo != nullptr ? *lo + offset : *hi - offset;
}

// The nearest integer on the inner side of a bound. A tie that the ball cannot settle is taken as exact.
Ball inward(const Ball& bound, int side, bool strict) {
  const auto ends = bound.ends();
  if (!ends || ends->second - ends->first >= 1) return bound;
  const Integer n = side > 0 ? ceil(ends->first) : floor(ends->second);
  return {n + (strict && n >= ends->first && n <= ends->second ? side : 0), kSampleBits};
}

double size_of(const Ball& x) { return static_cast<double>(std::max(0L, x.magnitude() - 1)); }

}  // namespace

// NOLINTNEXTLINE(bugprone-random-generator-seed): every run is to take the same course
Sampler::Sampler(Algebra& algebra, std::vector<std::string> variables)
    : facts_(algebra.facts().list()), variables_(std::move(variables)), evaluator_(variables_, kSampleBits, 300) {
  std::vector<Axis> left;
  left.reserve(variables_.size());
  for (std::size_t i = 0; i < variables_.size(); ++i) {
    left.push_back({i, algebra.facts().integers().contains(variables_[i]), ends_of(variables_[i], algebra)});
  }
  // The variable that the most facts can be solved for is placed last, so that few points are wasted.
  std::set<std::string> later;
  const auto is_open = [&](const Expr& e) {
    return std::ranges::none_of(e.symbols(), [&](const std::string& name) { return later.contains(name); });
  };
  while (!left.empty()) {
    const auto last = std::ranges::min_element(left, {}, [&](const Axis& axis) {
      long unsolved = 0;
      for (std::size_t i = 0; i < facts_.size(); ++i) {
        const bool solved = std::ranges::count(axis.ends, i, &End::fact) > 0 || facts_[i].sign == Sign::NonZero;
        unsolved += !solved && facts_[i].e.depends_on(variables_[axis.index]) && is_open(facts_[i].e) ? 1 : 0;
      }
      return std::pair(unsolved, axis.whole);
    });
    std::erase_if(last->ends, [&](const End& end) { return !is_open(end.value); });
    const Range range = algebra.facts().range(Expr::symbol(variables_[last->index]));
    if (range.lower) last->ends.push_back({range.lower->value, 1, range.lower->strict, facts_.size()});
    if (range.upper) last->ends.push_back({range.upper->value, -1, range.upper->strict, facts_.size()});
    later.insert(variables_[last->index]);
    axes_.insert(axes_.begin(), std::move(*last));
    left.erase(last);
  }
}

std::optional<std::pair<Sampler::Edge, Sampler::Edge>> Sampler::edges(const Axis& axis,
                                                                      const std::vector<Ball>& values) {
  evaluator_.move_to(values);
  std::pair<Edge, Edge> both;
  for (const End& end : axis.ends) {
    Ball value = evaluator_[evaluator_.add(end.value)];
    if (!value.is_finite()) return std::nullopt;
    if (axis.whole) value = inward(value, end.side, end.strict);
    Edge& edge = end.side > 0 ? both.first : both.second;
    if (edge.end == nullptr || (value - edge.value).sign() == end.side) edge = {&end, value};
  }
  return both;
}

std::optional<Sample> Sampler::at(std::vector<double> place) {
  std::vector<Ball> values(variables_.size(), Ball::unknown(kSampleBits));
  for (const Axis& axis : axes_) {
    const auto range = edges(axis, values);
    if (!range) return std::nullopt;
    const auto& [lo, hi] = *range;
    double& z = place[axis.index];
    const End* reached = z == kEnd || lo.end == nullptr ? hi.end : lo.end;
    if (std::isinf(z) && reached != nullptr && reached->strict && !axis.whole) z = std::copysign(kNearEnd, z);
    Ball x = position(z, lo.end != nullptr ? &lo.value : nullptr, hi.end != nullptr ? &hi.value : nullptr,
                      Ball(1, kSampleBits), size_of(lo.end != nullptr ? lo.value : hi.value),
                      size_of(hi.value - lo.value), axis.whole);
    values[axis.index] = axis.whole ? inward(x + Ball(Rational(1) / 2, kSampleBits), -1, false) : x;
  }
  evaluator_.move_to(values);
  for (const Fact& fact : facts_) {
    const Ball& value = evaluator_[evaluator_.add(fact.e)];
    if (!value.is_finite() || !allows(fact.sign, sign_of(value.sign().value_or(0)))) return std::nullopt;
  }
  return Sample{std::move(place), std::move(values)};
}

std::optional<Sample> Sampler::draw() {
  std::vector<double> place;
  for (std::size_t i = 0; i < variables_.size(); ++i) {
    const double kind = uniform(), side = uniform() < 0.5 ? -1 : 1;
    const auto rung = [&](const auto& ladder) { return ladder[random_() % ladder.size()] * (0.8 + 0.4 * uniform()); };
    if (kind < 0.12 && i > 0) {
      place.push_back(place[random_() % i] + (kind < 0.03 ? 0 : side * std::exp2(-8 * uniform())));
    } else {
      place.push_back(kind < 0.22   ? -kEnd
                      : kind < 0.27 ? kEnd
                      : kind < 0.31 ? rung(kFarLadder)
                                    : side * (kind < 0.65 ? 3 * uniform() : rung(kLadder)));
    }
  }
  return at(std::move(place));
}

std::vector<Sample> Sampler::spread() {
  std::vector<Sample> samples;
  const auto keep = [&](std::optional<Sample> sample) {
    const auto same = [&](const Sample& other) {
      return std::ranges::equal(sample->values, other.values, &Ball::overlaps);
    };
    if (sample && std::ranges::none_of(samples, same)) samples.push_back(std::move(*sample));
  };
  for (const double z : {-kEnd, 0.0, kEnd}) keep(at(std::vector(variables_.size(), z)));
  if (variables_.size() == 1) {
    for (const double z : kLadder) {
      for (const double side : {-1, 1}) keep(at({side * z}));
    }
    for (const double z : kFarLadder) keep(at({z}));
  }
  const std::size_t wanted = variables_.size() <= 1 ? 16 * variables_.size() : 30 + 20 * variables_.size();
  for (std::size_t tries = 0; samples.size() < wanted && tries < 5 * wanted; ++tries) keep(draw());
  return samples;
}

Bindings Sampler::exact(const Sample& sample) {
  Bindings point;
  for (const Axis& axis : axes_) {
    const Ball& value = sample.values[axis.index];
    const auto ends = value.is_exact() ? value.ends() : std::nullopt;
    if (ends && ends->first == ends->second) {
      point[variables_[axis.index]] = ends->first;
      continue;
    }
    const auto [lo, hi] = edges(axis, sample.values).value();
    const Expr from = lo.end != nullptr ? substitute(lo.end->value, point) : Expr();
    const Expr to = hi.end != nullptr ? substitute(hi.end->value, point) : Expr();
    const Expr x =
        position(sample.place[axis.index], lo.end != nullptr ? &from : nullptr, hi.end != nullptr ? &to : nullptr,
                 Expr(1), size_of(lo.end != nullptr ? lo.value : hi.value), size_of(hi.value - lo.value), axis.whole);
    point[variables_[axis.index]] = axis.whole ? floor(x) : x;
  }
  return point;
}

}  // namespace regret
