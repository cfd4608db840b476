// A piece trades while its lowest seller <= p <= its highest buyer, and its formula changes only where p passes one of
// its four edges. So each piece adds at most three formulas to a difference array over the edges, swept once.
#include "regretcheck/trade/curve.hpp"

#include <algorithm>
#include <array>

#include "regretcheck/algebra/simplify.hpp"
#include "regretcheck/support/deadline.hpp"
#include "regretcheck/trade/analysis/integrate.hpp"
#include "regretcheck/trade/analysis/peaks.hpp"
#include "regretcheck/trade/distribution/cells.hpp"

namespace regret::trade {
namespace {

// What happens as p passes one edge.
struct Edge {
  Terms change;           ///< from the formula before it to the formula after it
  Terms arrives, leaves;  ///< the value at the edge, less the limit from the left and from the right
};

void add_piece(const Piece& piece, const Axis& axis, PieceIntegrals& integral_over, std::vector<Edge>& edges) {
  static const Expr p = Expr::symbol(kPrice);
  const std::size_t first = axis.index(piece.seller.from), last = axis.index(piece.buyer.to);
  if (first > last) return;
  const std::size_t all_sellers = axis.index(piece.seller.to), all_buyers = axis.index(piece.buyer.from);
  std::array cuts{first, std::clamp(all_sellers, first, last), std::clamp(all_buyers, first, last), last};
  std::ranges::sort(cuts);
  for (std::size_t i = 0; i + 1 < cuts.size(); ++i) {
    const std::size_t from = cuts[i], to = cuts[i + 1];
    if (from == to) continue;
    const Terms part = integral_over(piece, {piece.seller.from, from >= all_sellers ? piece.seller.to : p},
                                     {to <= all_buyers ? piece.buyer.from : p, piece.buyer.to}, {axis[from], axis[to]});
    edges[from].change += part;
    edges[to].change -= part;
  }
  const auto value_at_edge = [&](std::size_t edge) {
    return integral_over(piece, {piece.seller.from, axis[std::min(edge, all_sellers)]},
                         {axis[std::max(edge, all_buyers)], piece.buyer.to});
  };
  if (piece.seller.is_point()) edges[first].arrives += value_at_edge(first);
  if (piece.buyer.is_point()) edges[last].leaves += value_at_edge(last);
}

Expr simplest_form(const Terms& terms) {
  if (terms.is_zero()) return {};
  return terms.is_rational() ? terms.expr() : simplify(terms.expr());
}

void extend(std::vector<Arc>& curve, const Arc& next) {
  if (!curve.empty() && curve.back().formula == next.formula && curve.back().includes_to && next.includes_from) {
    curve.back().to = next.to;
    curve.back().includes_to = next.includes_to;
  } else {
    curve.push_back(next);
  }
}

}  // namespace

std::vector<Arc> gft_curve(const Instance& instance, Objective objective) {
  const Axis axis(instance.pieces, {&Piece::seller, &Piece::buyer});
  PieceIntegrals integral_over(payoff(objective, 0, 0));
  std::vector<Edge> edges(axis.size());
  for (const Piece& piece : instance.pieces) add_piece(piece, axis, integral_over, edges);

  std::vector<Arc> curve;
  Terms running;
  for (std::size_t i = 0; i < axis.size(); ++i) {
    checkpoint();
    const bool first = i == 0, last = i + 1 == axis.size();
    const Expr arrives = simplest_form(edges[i].arrives), leaves = simplest_form(edges[i].leaves);
    if (!first) curve.back().includes_to = arrives.is_zero();
    if ((first || !arrives.is_zero()) && (last || !leaves.is_zero())) {
      const Expr before = first ? Expr() : substitute(curve.back().formula, {{kPrice, axis[i]}});
      curve.push_back({axis[i], axis[i], simplify(before + arrives)});
    }
    if (last) break;
    running += edges[i].change;
    const Arc arc{axis[i], axis[i + 1], simplest_form(running), leaves.is_zero()};
    for (const Arc& part : running.is_rational() ? std::vector{arc} : cut_at_kinks(arc)) extend(curve, part);
  }
  return curve;
}

}  // namespace regret::trade
