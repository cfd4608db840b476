// Arb's and FLINT's headers, for the source files of this folder only: they define macros such as `ulong`.
#pragma once

#include "regretcheck/exact/ball.hpp"

#if __has_include(<flint/arb.h>)
#include <flint/acb.h>
#include <flint/arb.h>
#include <flint/arb_hypgeom.h>
#else
#include <acb.h>
#include <arb.h>
#include <arb_hypgeom.h>
#endif
#include <flint/fmpq.h>
#include <flint/fmpz.h>

namespace regret {

inline arb_ptr arb(Ball& x) { return static_cast<arb_ptr>(x.raw()); }
inline arb_srcptr arb(const Ball& x) { return static_cast<arb_srcptr>(x.raw()); }

/// An `fmpz_t` that frees itself.
class Fmpz {
 public:
  Fmpz() { fmpz_init(value_); }
  explicit Fmpz(mpz_srcptr n) : Fmpz() { fmpz_set_mpz(value_, n); }
  explicit Fmpz(const Integer& n) : Fmpz(n.backend().data()) {}
  Fmpz(const Fmpz&) = delete;
  Fmpz& operator=(const Fmpz&) = delete;
  ~Fmpz() { fmpz_clear(value_); }

  operator fmpz*() { return value_; }

 private:
  fmpz_t value_;
};

/// An `fmpq_t` that frees itself.
class Fmpq {
 public:
  Fmpq() { fmpq_init(value_); }
  explicit Fmpq(const Rational& x) : Fmpq() { fmpq_set_mpq(value_, x.backend().data()); }
  Fmpq(const Fmpq&) = delete;
  Fmpq& operator=(const Fmpq&) = delete;
  ~Fmpq() { fmpq_clear(value_); }

  operator fmpq*() { return value_; }
  Rational rational() const {
    Rational result;
    fmpq_get_mpq(result.backend().data(), value_);
    return result;
  }

 private:
  fmpq_t value_;
};

inline Integer to_integer(const fmpz* n) {
  Integer result;
  fmpz_get_mpz(result.backend().data(), n);
  return result;
}

/// A finite float within `kMaxExactBits`, exactly.
std::optional<Rational> to_rational(arf_srcptr x);

/// Arb and FLINT keep caches for each thread; this has the calling thread free them when it ends.
inline void free_caches_at_thread_exit() {
  thread_local const struct Cleanup {
    ~Cleanup() { flint_cleanup(); }
  } cleanup;
}

}  // namespace regret
