// The functions of the language. One that has a formula is a line of `library_functions`; a primitive is a row here.
#pragma once

#include <span>
#include <string_view>

#include "regretcheck/exact/interval.hpp"
#include "regretcheck/expr/scope.hpp"

namespace regret {

/// A function of one argument ignores its second.
struct Primitive {
  Function function;
  std::string_view name;
  std::size_t arity;
  Ball (*ball)(const Ball&, const Ball&);
  Interval (*interval)(const Interval&, const Interval&);
  /// Where it is defined; null for everywhere.
  Cond (*domain)(const Expr&, const Expr&);
  /// Its derivative, for a function of one argument that has a formula for it; otherwise null.
  Expr (*slope)(const Expr&);
};

std::span<const Primitive> primitives();
const Primitive& primitive(Function function);

/// log2, cosh and the others that are written in the language itself.
const Scope& library_functions();

/// When this one node has a value, given that its operands do. What a sum, an integral or a definition needs of its
/// body is not included.
Cond domain_of(const Expr& node);

}  // namespace regret
