// The functions of the language. One that has a formula is a line of `library_functions`, and one known by its
// enclosures a row of exact/special.cpp. The others have laws of their own in the algebra and in Coq.
#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "regretcheck/exact/special.hpp"
#include "regretcheck/expr/scope.hpp"

namespace regret {

/// A function of one argument ignores its second.
struct Primitive {
  Function function;
  std::string_view name;
  std::size_t arity;
  std::function<Ball(const Ball&, const Ball&)> ball;
  std::function<Interval(const Interval&, const Interval&)> interval;
  /// Where it is defined; null for everywhere.
  Cond (*domain)(const Expr&, const Expr&);
  /// Its derivative, for a function of one argument that has a formula for it; otherwise null.
  std::function<Expr(const Expr&)> slope;
};

std::span<const Primitive> primitives();
const Primitive& primitive(Function function);
/// The row of the function that this node calls, if that is a special one; otherwise null.
const Special* special_of(const Expr& node);

/// log2, cosh and the others that are written in the language itself.
const Scope& library_functions();

/// When this one node has a value, given that its operands do. What a sum, an integral or a definition needs of its
/// body is not included.
Cond domain_of(const Expr& node);

}  // namespace regret
