#include <fmt/format.h>

#include <cmath>

#include "regretcheck/expr/parse.hpp"
#include "regretcheck/prover/failures.hpp"
#include "regretcheck/report/curves.hpp"
#include "regretcheck/report/figures/papers.hpp"

namespace regret::report {
namespace {

// The perturbation that is drawn: wide enough to see, with plateau left on both sides.
constexpr const char* kDrawnCentre = "5/12";
constexpr const char* kDrawnScale = "1/16";

trade::Instance drawn_perturbation() {
  return trade::load_instance("perturbed", {{"v", kDrawnCentre}, {"eps", kDrawnScale}});
}

Box box_of(const trade::Piece& piece, std::string label, Box::Fill fill) {
  const auto at = [](const Expr& end) { return Value(end).to_double(); };
  return {at(piece.seller.from), at(piece.seller.to), at(piece.buyer.from), at(piece.buyer.to), std::move(label), fill};
}

Plot valuations_plot(std::string title) {
  return {.title = std::move(title),
          .x = {.label = "seller's valuation s", .range = {{0, 1}}},
          .y = {.label = "buyer's valuation b", .range = {{0, 1}}},
          .square = true};
}

void add_squares(Plot& plot, const std::string& instance, Box::Fill fill) {
  for (const trade::Piece& piece : trade::load_instance(instance).pieces) {
    plot.boxes.push_back(box_of(piece, fmt::format("Q{}", plot.boxes.size() + 1), fill));
  }
}

Figure six_squares(const ledger::Verified& /*paper*/) {
  Plot plot = valuations_plot("The six squares of f");
  add_squares(plot, "base", Box::Fill::Light);
  return {"six-squares", "The support of the base density f (Section 3.1).", plot};
}

Figure perturbation(const ledger::Verified& /*paper*/) {
  const std::size_t squares = trade::load_instance("base").pieces.size();
  const std::vector<trade::Piece> pieces = drawn_perturbation().pieces;
  Plot plot = valuations_plot("The perturbation, inside Q6");
  plot.x.range = {0.3, 0.55};
  plot.y.range = {0.625, 0.875};
  plot.boxes.push_back(box_of(pieces[squares - 1], "", Box::Fill::Light));
  for (std::size_t index = squares; index < pieces.size(); ++index) {
    const bool added = compare(pieces[index].density, 0) > 0;
    plot.boxes.push_back(box_of(pieces[index], fmt::format("R{} {}", index - squares + 1, added ? "+" : "−"),
                                added ? Box::Fill::Dark : Box::Fill::Hatched));
  }
  return {
      "perturbation",
      fmt::format("At v = {} and ε = {}. The perturbation adds density on R1 and R4 and takes as much from R2 and R3, "
                  "so only prices inside them can tell it from f.",
                  kDrawnCentre, kDrawnScale),
      plot};
}

Figure red_and_blue(const ledger::Verified& /*paper*/) {
  Plot plot = valuations_plot("Blue (solid) and red (hatched)");
  add_squares(plot, "blue", Box::Fill::Dark);
  add_squares(plot, "red", Box::Fill::Hatched);
  return {"red-and-blue",
          "The squares of Theorem 2. Any one price sees the same two bits under both colours, but blue's "
          "best price is 3/8 and red's is 5/8.",
          plot};
}

/// The two sides of Equation 4 as printed: the first is the truth. Each has `less` taken from it.
std::vector<Series> tent_series(const ledger::Verified& paper, const Expr& less) {
  constexpr int kSteps = 192;  // so that the corners of both tents are among the prices
  const Bindings drawn{{"v", parse_expr(kDrawnCentre)}, {"eps", parse_expr(kDrawnScale)}};
  const Cond equation = substitute(claim_of(paper, "equation-4").conclusion, drawn);
  std::vector<Series> series{{"as it is", {}}, {"as Equation 4 prints it", {}}};
  for (int step = 0; step <= kSteps; ++step) {
    const Rational price(step, kSteps);
    const auto at = [&](const Expr& side) {
      return Value(substitute(side - less, {{trade::kPrice, price}})).to_double();
    };
    series[0].points.push_back({price.convert_to<double>(), at(equation.left)});
    series[1].points.push_back({price.convert_to<double>(), at(equation.right)});
  }
  return series;
}

Figure tents(const ledger::Verified& paper) {
  Plot plot{.title = fmt::format("Expected gain from trade at v = {}, ε = {}", kDrawnCentre, kDrawnScale),
            .x = {.label = "price p", .range = {{0, 1}}},
            .y = {.label = "expected GFT", .range = {{0, 0.3}}},
            .series = tent_series(paper, 0)};
  Plot close_up{.title = "the plateau, magnified",
                .x = {.range = {{0.25, 0.55}}, .step = 0.1},
                .y = {.range = {{0.277, 0.2795}}, .step = 0.001},
                .series = plot.series};
  for (Series& series : close_up.series) series.name.clear();
  plot.inset.push_back(close_up);
  return {"tents", "The curve of Equations 4 and 5. The printed spike is 216 times too low, and flat at this scale.",
          plot};
}

Figure tents_alone(const ledger::Verified& paper) {
  Scope scope = paper.ledger.scope;
  scope.declare(trade::kPrice);
  return {"tents-alone",
          "The same, less the curve of f: the spike at v, of height ε/(4D), and the tent at 3/4, of height 3ε²/D.",
          {.title = "The two tents of Equation 4",
           .x = {.label = "price p", .range = {{0, 1}}},
           .y = {.label = "change in expected GFT"},
           .series = tent_series(paper, parse_expr("gft(base, p)", scope))}};
}

Figure lemma_three(const ledger::Verified& paper) {
  const Claim& claim = claim_of(paper, "lemma-3-first-case");
  const std::vector<FailingRun> runs = failures(claim, 60);
  Plot plot{.title = "Where Lemma 3's first case fails",
            .x = {.label = "horizon T", .logarithmic = true, .range = {{7e3, 3e6}}},
            .y = {.label = "left side ÷ right side", .range = {{0.92, 1.04}}}};
  Integer count = 0;
  std::vector<Rational> horizons;
  for (const FailingRun& run : runs) {
    count += run.to.value() - run.from.value() + 1;
    plot.boxes.push_back(
        {run.from->convert_to<double>(), run.to->convert_to<double>(), 0.92, 1, "", Box::Fill::Shaded});
    horizons.insert(horizons.end(), {Rational(*run.from - 1), Rational(*run.from)});
  }
  for (long horizon = 8008; horizon < 3'000'000; horizon += horizon / 300) horizons.emplace_back(horizon);
  std::ranges::sort(horizons);
  horizons.erase(horizons.begin());
  plot.series = {
      {"the ratio, with the printed spike", sample(claim.conclusion.left / claim.conclusion.right, "T", horizons)},
      {"what the step needs", {{7e3, 1}, {3e6, 1}}}};
  return {"lemma-3",
          fmt::format("With the printed c_spike the step fails at {} horizons, in {} runs (shaded), from {} to {}. "
                      "It is proved at every other T.",
                      count.str(), runs.size(), runs.front().from->str(), runs.back().to->str()),
          plot};
}

}  // namespace

std::vector<Drawing> trade_drawings() {
  return {six_squares, perturbation, tents, tents_alone, red_and_blue, lemma_three, regret_against_horizon};
}

}  // namespace regret::report
