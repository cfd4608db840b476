#include "regretcheck/trade/distribution/pointwise.hpp"

#include <algorithm>

#include "regretcheck/algebra/algebra.hpp"
#include "regretcheck/algebra/simplify.hpp"
#include "regretcheck/support/error.hpp"

namespace regret::trade {
namespace {

/// Which end of a range belongs to it.
using ClosedEnd = Expr Range::*;

Expr indicator_of(const Expr& x, const Range& range, ClosedEnd end) {
  return end == &Range::from ? step(x - range.from) - step(x - range.to) : step(range.to - x) - step(range.from - x);
}

Expr summed_density(const std::vector<Piece>& pieces, ClosedEnd seller_end, ClosedEnd buyer_end, Algebra& algebra) {
  const Expr s = Expr::symbol(kSeller), b = Expr::symbol(kBuyer);
  const auto clamped = [](const Expr& x, const Range& range) { return max(range.from, min(x, range.to)); };
  std::vector<Expr> terms;
  for (const Piece& piece : pieces) {
    const Bindings inside{{kSeller, clamped(s, piece.seller)}, {kBuyer, clamped(b, piece.buyer)}};
    const bool total = algebra.evidently_defined(expand(piece.density));
    terms.push_back(indicator_of(s, piece.seller, seller_end) * indicator_of(b, piece.buyer, buyer_end) *
                    (total ? piece.density : substitute(piece.density, inside)));
  }
  return add(terms);
}

bool is_plainly_zero(const Expr& e, const Facts& facts) {
  try {
    return simplify(e, facts).is_zero() && Algebra(facts).evidently_defined(expand(e));
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

std::optional<PointwisePeak> corner_of_height(const std::vector<Piece>& pieces, const Expr& height,
                                              const Facts& facts) {
  const auto is_plain = [](const Piece& piece) {
    const Expr density = expand(piece.density);
    return piece.is_rectangle() && is_continuous(density, kSeller) && is_continuous(density, kBuyer);
  };
  const std::size_t count = pieces.size();
  if (count > kMostPointwisePieces || !std::ranges::all_of(pieces, is_plain)) return std::nullopt;
  Algebra algebra(facts);
  for (const ClosedEnd seller_end : {&Range::from, &Range::to}) {
    for (const ClosedEnd buyer_end : {&Range::from, &Range::to}) {
      const Expr density = summed_density(pieces, seller_end, buyer_end, algebra);
      // The pieces' own corners come first, and then those where two overlap.
      for (std::size_t pair = 0; pair < count * count; ++pair) {
        const Expr& s = pieces[pair % count].seller.*seller_end;
        const Expr& b = pieces[(pair + pair / count) % count].buyer.*buyer_end;
        if (is_plainly_zero(substitute(density, {{kSeller, s}, {kBuyer, b}}) - height, facts)) return {{density, s, b}};
      }
    }
  }
  return std::nullopt;
}

}  // namespace regret::trade
