#include "regretcheck/trade/analysis/integrate.hpp"

#include "regretcheck/algebra/simplify.hpp"
#include "regretcheck/expr/kinks.hpp"
#include "regretcheck/support/deadline.hpp"
#include "regretcheck/support/error.hpp"
#include "regretcheck/trade/curve.hpp"

namespace regret::trade {
namespace {

// The integrals of the powers of x over a part of a piece's range, or their values if that range is a point.
class PowerIntegrals {
 public:
  PowerIntegrals(const Range& whole, const Range& part) : point_(whole.is_point()), from_(part.from), to_(part.to) {}

  const Terms& operator[](unsigned n) {
    const auto [entry, is_new] = known_.try_emplace(n);
    if (is_new && point_) entry->second = from_.power(n);
    if (is_new && !point_) {
      entry->second.add(to_.power(n + 1), Rational(1, n + 1));
      entry->second.add(from_.power(n + 1), -Rational(1, n + 1));
    }
    return entry->second;
  }

 private:
  bool point_;
  Terms from_, to_;
  std::map<unsigned, Terms> known_;
};

// The algebra cuts a range only at a kink that plainly lies inside it, which that of abs(b - s) need not.
Expr closed_form(const Expr& integrand, const Range& seller, const Range& buyer, const Facts& facts) {
  const Expr inner = integral(kBuyer, buyer.from, buyer.to, integrand);
  const Expr whole = integral(kSeller, seller.from, seller.to, inner);
  try {
    const Expr plain = simplify(whole, facts);
    if (!plain.contains(Kind::Integral)) return plain;
    const Expr inner_cut = simplify(cut_at_kinks(inner), within(facts, kSeller, seller));
    const Expr cut = simplify(cut_at_kinks(whole.with({seller.from, seller.to, inner_cut})), facts);
    return cut.contains(Kind::Integral) ? plain : cut;
  } catch (const TooLarge&) {
    return whole;
  }
}

// The part of a range below or above a price, if it can have mass.
std::optional<Range> part_beyond(const Range& range, const Expr& price, bool below, bool with_tie) {
  const int outside = below ? order(range.from, price) : order(price, range.to);
  if (outside > 0 || (outside == 0 && !(with_tie && range.is_point()))) return std::nullopt;
  if (below) return Range{range.from, order(range.to, price) <= 0 ? range.to : price};
  return Range{order(price, range.from) <= 0 ? range.from : price, range.to};
}

}  // namespace

std::optional<std::vector<Moment>> moments_of(const Expr& e) {
  const auto split = [](const Expr& part, const char* x) {
    return part.depends_on(x) ? coefficients(part, x) : std::vector{part};
  };
  std::vector<Moment> moments;
  try {
    const auto rows = split(e, kSeller);
    if (!rows) return std::nullopt;
    for (unsigned i = 0; i < rows->size(); ++i) {
      const auto row = split((*rows)[i], kBuyer);
      if (!row) return std::nullopt;
      for (unsigned j = 0; j < row->size(); ++j) {
        if (!(*row)[j].is_zero()) moments.push_back({i, j, (*row)[j]});
      }
    }
  } catch (const TooLarge&) {
    return std::nullopt;
  }
  return moments;
}

Facts within(const Facts& facts, const std::string& x, const Range& range) {
  return facts.with({Expr::symbol(x) - range.from}).with({range.to - Expr::symbol(x)});
}

Terms PieceIntegrals::operator()(const Piece& piece, const Range& seller, const Range& buyer, const Range& price) {
  const auto [density, is_new] = densities_.try_emplace(piece.density);
  if (is_new) density->second = moments_of(piece.density);
  if (!density->second) {
    if (weight_.is_zero()) return {};
    return Terms(
        closed_form(weight_ * piece.density, seller, buyer, price.is_point() ? Facts() : within({}, kPrice, price)));
  }
  PowerIntegrals over_seller(piece.seller, seller), over_buyer(piece.buyer, buyer);
  Terms total;
  for (const Moment& moment : *density->second) {
    checkpoint();
    Terms weighted;
    for (const Moment& weight : weight_moments_) {
      const Terms &left = over_seller[moment.seller + weight.seller], &right = over_buyer[moment.buyer + weight.buyer];
      if (weight.coefficient.is(Kind::Number)) {
        weighted.add(left, right, weight.coefficient.number());
      } else {
        Terms product;
        product.add(left, right, 1);
        weighted.add(product, Terms(weight.coefficient), 1);
      }
    }
    total.add(weighted, Terms(moment.coefficient), 1);
  }
  return total;
}

Expr quadrant_integral(const std::vector<Piece>& pieces, const Expr& weight, const Quadrant& quadrant) {
  PieceIntegrals integral_over(weight);
  Terms total;
  for (const Piece& piece : pieces) {
    const auto seller = part_beyond(piece.seller, quadrant.p, quadrant.seller_accepts, quadrant.seller_accepts);
    const auto buyer = part_beyond(piece.buyer, quadrant.q, !quadrant.buyer_accepts, quadrant.buyer_accepts);
    if (seller && buyer) total.add(integral_over(piece, *seller, *buyer), 1);
  }
  return total.expr();
}

}  // namespace regret::trade
