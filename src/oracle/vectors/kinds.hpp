// The kinds of vector. Each function adds its own, with the words that define them.
#pragma once

#include "regretcheck/oracle/vectors.hpp"

namespace regret::oracle {

void add_instance_vectors(Vectors& vectors);       ///< gft, feedback, kl
void add_learner_vectors(Vectors& vectors);        ///< tuning, hedge-weight, blind-weight
void add_combinatorial_vectors(Vectors& vectors);  ///< exp2-estimate, clip-probability

/// What a few thousand operations in double precision can lose.
inline constexpr Tolerance kDoubleArithmetic{1e-9, 1e-12};

/// Numbers the vectors of one kind as they are added.
class VectorKind {
 public:
  VectorKind(Vectors& vectors, std::string name, const std::string& meaning);
  void add(Json input, Value expected, const Mistake& catches, Tolerance tolerance = kDoubleArithmetic);

 private:
  Vectors& vectors_;
  std::string name_;
  int count_ = 0;
};

/// The decimal that JSON shows for x: an input of 0.1 means 1/10.
Rational as_written(double x);

}  // namespace regret::oracle
