#include "regretcheck/trade/analysis/integrate.hpp"

#include "regretcheck/algebra/simplify.hpp"
#include "regretcheck/expr/kinks.hpp"
#include "regretcheck/support/deadline.hpp"
#include "regretcheck/support/error.hpp"
#include "regretcheck/trade/analysis/polynomials.hpp"
#include "regretcheck/trade/curve.hpp"

namespace regret::trade {
namespace {

std::array<Polynomial, 2> with_antiderivative(const Polynomial& f) { return {f, f.antiderivative()}; }

// The integral over a part of a piece's range, or the value if that range is a point.
Terms integral_along(const std::array<Polynomial, 2>& f, const Range& whole, const Range& part) {
  if (whole.is_point()) return {f[0], part.from};
  Terms total(f[1], part.to);
  total -= Terms(f[1], part.from);
  return total;
}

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

// The weight times the density, less its constant factor, if that is a polynomial.
PieceIntegrals::Products PieceIntegrals::products_of(const Factors& density) const {
  std::vector<Product> products;
  const auto seller = as_polynomial(density.seller, kSeller), buyer = as_polynomial(density.buyer, kBuyer);
  if (const auto rows = seller && buyer ? as_polynomials(weight_ * density.mixed, kSeller, kBuyer) : std::nullopt) {
    for (long j = 0; j < std::ssize(*rows); ++j) {
      checkpoint();
      if ((*rows)[j].degree() < 0) continue;
      products.push_back({with_antiderivative((*rows)[j] * seller.value()),
                          with_antiderivative(Polynomial(1, j) * buyer.value()), Terms(1)});
    }
    return products;
  }
  const auto moments = moments_of(weight_ * multiply({density.seller, density.buyer, density.mixed}));
  if (!moments) return std::nullopt;
  for (const auto& [i, j, coefficient] : *moments)
    products.push_back(
        {with_antiderivative(Polynomial(1, i)), with_antiderivative(Polynomial(1, j)), Terms(coefficient)});
  return products;
}

// Leaves out the density's constant factor.
Terms PieceIntegrals::shape_integral(const Factors& density, const Piece& piece, const Range& seller,
                                     const Range& buyer, const Range& price) {
  const Expr shape =
      piece.density.is_closed() ? density.mixed : multiply({density.seller, density.buyer, density.mixed});
  const auto [products, is_new] = weighted_shapes_.try_emplace(shape);
  if (is_new) products->second = products_of(density);
  Terms total;
  if (products->second) {
    for (const Product& product : *products->second) {
      checkpoint();
      total += integral_along(product.seller, piece.seller, seller) *
               integral_along(product.buyer, piece.buyer, buyer) * product.constant;
    }
    return total;
  }
  if (density.mixed != 1) {
    return closed_form(
        integral(kSeller, seller.from, seller.to, integral(kBuyer, buyer.from, buyer.to, weight_ * shape)), price);
  }
  const auto along = [&](const char* x, const Range& range, const Expr& factor, long power) {
    if (const auto f = as_polynomial(factor, x))
      return integral_along(with_antiderivative(*f * Polynomial(1, power)), {0, 1}, range);
    return closed_form(integral(x, range.from, range.to, pow(Expr::symbol(x), power) * factor), price);
  };
  const std::vector<Moment> weight = moments_of(weight_).value();
  for (const auto& [i, j, coefficient] : weight) {
    total += along(kSeller, seller, density.seller, i) * along(kBuyer, buyer, density.buyer, j) * Terms(coefficient);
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
    if (seller && buyer) total += integral_over(piece, *seller, *buyer);
  }
  return total.expr();
}

}  // namespace regret::trade
