// Integrals of a weight times the density, over parts of pieces.
#pragma once

#include <array>
#include <unordered_map>

#include "regretcheck/algebra/facts.hpp"
#include "regretcheck/trade/analysis/terms.hpp"
#include "regretcheck/trade/instance.hpp"

namespace regret::trade {

/// The coefficient of s^seller b^buyer.
struct Moment {
  unsigned seller, buyer;
  Expr coefficient;
};

/// The terms of `e`, if it is a polynomial in s and b.
std::optional<std::vector<Moment>> moments_of(const Expr& e);

/// A product, by the variables on which its factors depend.
struct Factors {
  Expr constant = 1, seller = 1, buyer = 1, mixed = 1;
};
Factors factors_of(const Expr& e);

/// That x lies in the range.
Facts within(const Facts& facts, const std::string& x, const Range& range);

/// Polynomial densities are integrated term by term, and the rest by the algebra, which may leave an `integral`.
class PieceIntegrals {
 public:
  /// `weight` is a polynomial in s and b.
  explicit PieceIntegrals(const Expr& weight) : weight_(weight) {}

  /// Over `seller` x `buyer`, a part of the piece. An end may be the variable p, which then lies in `price`.
  Terms operator()(const Piece& piece, const Range& seller, const Range& buyer, const Range& price = {});

 private:
  /// A polynomial in s, times one in b, times a constant. Each is followed by its antiderivative.
  struct Product {
    std::array<Polynomial, 2> seller, buyer;
    Terms constant;
  };
  using Products = std::optional<std::vector<Product>>;

  Products products_of(const Factors& density) const;
  Terms shape_integral(const Factors& density, const Piece& piece, const Range& seller, const Range& buyer,
                       const Range& price);

  Expr weight_;
  std::unordered_map<Expr, Products> weighted_shapes_;
};

/// The valuations at which the seller accepts p or does not, and the buyer accepts q or does not. Ties accept. By
/// default it is the whole square.
struct Quadrant {
  Expr p = 1, q = 0;
  bool seller_accepts = true, buyer_accepts = true;
};

/// The integral of `weight` times the pieces over a quadrant with closed prices.
Expr quadrant_integral(const std::vector<Piece>& pieces, const Expr& weight, const Quadrant& quadrant = {});

}  // namespace regret::trade
