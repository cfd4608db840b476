// The numbers of a simulation, from what was typed for them. They are worked out exactly and only then rounded, so that
// floor(T^(1/3)) is 10 at T = 1000.
#pragma once

#include "regretcheck/expr/scope.hpp"
#include "regretcheck/sim/simulation.hpp"
#include "regretcheck/support/error.hpp"

namespace regret {

/// A name that can be given a value, and the expression that it has otherwise. With none it is undefined unless given.
struct Declared {
  std::string name;
  std::string fallback;
};

// Each of these throws an `InputError` that names `place`, the requirement and the value.
double rounded_value(const std::string& place, const Expr& value);
std::int64_t integer_within(const std::string& place, const Expr& value, std::int64_t least, std::int64_t most);
double real_within(const std::string& place, const Expr& value, double least, double most);
std::int64_t parse_integer(const std::string& place, const std::string& text, std::int64_t least, std::int64_t most);
std::size_t index_among(const std::string& place, const std::string& name, const std::vector<std::string>& choices);

/// A --param that the learner does not have.
struct UnknownParameter : InputError {
  UnknownParameter(const std::string& message, std::string name) : InputError(message), name(std::move(name)) {}

  std::string name;
};

/// The --set and --param values of a request over their defaults. They may use T, each other and the names in `known`.
class Quantities {
 public:
  /// Throws `InputError` for a name that is not declared, listing those that are, and for a cycle.
  Quantities(const Simulation& request, const std::vector<Declared>& settings, const std::vector<Declared>& parameters,
             const Bindings& known = {});

  /// Whether the request gave it.
  bool given(const std::string& name) const;
  /// The closed value of any expression in these names, such as "eta" or "2*sqrt(T*ln(K))".
  Expr expr(const std::string& text) const;
  double real(const std::string& name, double least, double most) const;
  std::int64_t integer(const std::string& name, std::int64_t least, std::int64_t most) const;
  /// An expression in these names, rounded.
  double evaluate(const std::string& text) const;
  /// Whether a condition in these names holds, exactly: "2*eta*K/gamma <= 1".
  bool holds(const std::string& condition) const;
  const Scope& scope() const { return scope_; }

 private:
  struct Origin {
    std::string place;
    bool given = false;
  };
  std::string place(const std::string& name) const;

  Scope scope_;
  std::map<std::string, Origin> origins_;
};

}  // namespace regret
