"""`eval` and `best`: closed forms, many digits, long sums, and integrals with no closed form."""
from collections.abc import Iterator

from harness import Row
from side_by_side import Task, side_by_side

SINGLE = "eval 'integral(x, 0, 1, exp(x)/(1 + x^2))'"
RATIO = "best 'forall x in [1, 10]: ln(x) <= c*x' --constant c"


def binomial_tail(n: int, first: int) -> Task:
    return Task(f"a binomial tail, n = {n:,}", f"eval 'sum(k, {first}, {n}, binomial({n}, k)*(1/3)^k*(2/3)^({n} - k))'",
                f"mpmath binomial_tail {n} {first}")


TASKS = [
    Task("an integral in closed form", "eval 'integral(x, 0, 2, x*ln(1 + x)) + sqrt(8)/3'", "sympy closed_form",
         benchmark="eval_closed_form"),
    Task("10,000 digits of three constants", "eval 'ln(2) + exp(pi) + Phi(1/3)'", "mpmath constants", 10_000),
    Task("1/t to 1,000, exactly", "eval 'sum(t, 1, 1000, 1/t)'", "sympy harmonic"),
    Task("1/sqrt(t) to 10^6", "eval 'sum(t, 1, 10^6, 1/sqrt(t))'", "mpmath every_term", how="every term",
         benchmark="eval_long_sum"),
    Task("sqrt(ln(t + 1)/t) to 10^12", "eval 'sum(t, 1, 10^12, sqrt(ln(t + 1)/t))'", "mpmath euler_maclaurin",
         how="Euler-Maclaurin"),
    Task("(-1)^t ln(t)/t to 10^5", "eval 'sum(t, 1, 10^5, (-1)^t*ln(t)/t)'", "mpmath alternating", how="every term"),
    binomial_tail(10_000, 3_400),
    binomial_tail(100_000, 34_000),
    Task("a single integral, 50 digits", SINGLE, "mpmath single tanh-sinh", 50, how="tanh-sinh"),
    Task("a single integral, 50 digits", SINGLE, "mpmath single gauss-legendre", 50, how="Gauss-Legendre"),
    Task("a single integral, 1,000 digits", SINGLE, "mpmath single tanh-sinh", 1000, how="tanh-sinh"),
    Task("a double integral, 100 digits", "eval 'integral(x, 0, 1, integral(y, 0, x, ln(2 + x*y)))'", "mpmath double",
         100, how="Gauss-Legendre"),
    Task("a triple integral", "eval 'integral(x, 0, 1, integral(y, 0, 1, integral(z, 0, 1, 1/(1 + x*y*z + x^2))))'",
         "mpmath triple", how="Gauss-Legendre"),
    Task("best, 12 digits", RATIO, "sympy best_ratio", 12, "hi", benchmark="best_ratio"),
    Task("best, 50 digits", RATIO, "sympy best_ratio", 50, "hi"),
    Task("best, at a root of a quadratic", "best 'forall x in [0, 1]: x*(1 - x)*exp(-x) <= c' --constant c",
         "sympy best_stationary", 12, "hi"),
]


def run() -> Iterator[Row]:
    for task in TASKS:
        yield from side_by_side(task)
