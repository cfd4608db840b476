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

void sort_factors(const Expr& e, bool inverted, Factors& factors) {
  if (e.is(Kind::Neg) || (!e.is_closed() && (e.is(Kind::Mul) || e.is(Kind::Div)))) {
    if (e.is(Kind::Neg)) factors.constant = -factors.constant;
    for (std::size_t i = 0; i < e.args().size(); ++i)
      sort_factors(e[i], inverted != (e.is(Kind::Div) && i == 1), factors);
    return;
  }
  Expr& product = e.is_closed()            ? factors.constant
                  : !e.depends_on(kBuyer)  ? factors.seller
                  : !e.depends_on(kSeller) ? factors.buyer
                                           : factors.mixed;
  product = inverted ? product / e : product * e;
}

// Of an integral in one variable, or in s around one in b. The algebra cuts a range only at a kink that plainly lies
// inside it, which that of abs(b - s) need not.
Terms closed_form(const Expr& whole, const Range& price) {
  const Facts facts = whole.is_closed() ? Facts() : within({}, kPrice, price);
  try {
    const Expr plain = simplify(whole, facts);
    if (!plain.contains(Kind::Integral)) return Terms(plain);
    const Expr body = !whole[2].is(Kind::Integral)
                          ? whole[2]
                          : simplify(cut_at_kinks(whole[2]), within(facts, kSeller, {whole[0], whole[1]}));
    const Expr cut = simplify(cut_at_kinks(whole.with({whole[0], whole[1], body})), facts);
    return Terms(cut.contains(Kind::Integral) ? plain : cut);
  } catch (const TooLarge&) {
    return Terms(whole);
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

Factors factors_of(const Expr& e) {
  Factors factors;
  sort_factors(e, false, factors);
  return factors;
}

// Leaves out the density's constant factor.
Terms PieceIntegrals::shape_integral(const Factors& density, const Piece& piece, const Range& seller,
                                     const Range& buyer, const Range& price) {
  const Expr shape =
      piece.density.is_closed() ? density.mixed : multiply({density.seller, density.buyer, density.mixed});
  const auto [polynomial, is_new] = weighted_shapes_.try_emplace(shape);
  if (is_new) polynomial->second = moments_of(weight_ * shape);
  Terms total;
  if (polynomial->second) {
    PowerIntegrals over_seller(piece.seller, seller), over_buyer(piece.buyer, buyer);
    for (const auto& [i, j, coefficient] : *polynomial->second) {
      checkpoint();
      if (coefficient.is(Kind::Number)) {
        total.add(over_seller[i], over_buyer[j], coefficient.number());
      } else {
        total.add(over_seller[i] * over_buyer[j], Terms(coefficient), 1);
      }
    }
    return total;
  }
  if (density.mixed != 1) {
    return closed_form(
        integral(kSeller, seller.from, seller.to, integral(kBuyer, buyer.from, buyer.to, weight_ * shape)), price);
  }
  const auto along = [&](const char* x, const Range& range, const Expr& factor, long power) {
    return closed_form(integral(x, range.from, range.to, pow(Expr::symbol(x), power) * factor), price);
  };
  const std::vector<Moment> weight = moments_of(weight_).value();
  for (const auto& [i, j, coefficient] : weight) {
    total.add(along(kSeller, seller, density.seller, i) * along(kBuyer, buyer, density.buyer, j), Terms(coefficient),
              1);
  }
  return total;
}

Terms PieceIntegrals::operator()(const Piece& piece, const Range& seller, const Range& buyer, const Range& price) {
  static const Factors flat;
  if (piece.density.is_closed()) return shape_integral(flat, piece, seller, buyer, price) * Terms(piece.density);
  const Factors density = factors_of(piece.density);
  return shape_integral(density, piece, seller, buyer, price) * Terms(density.constant);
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
