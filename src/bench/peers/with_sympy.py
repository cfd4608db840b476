"""Exact values as one would get them from sympy, with regions split by hand. Usage: DIGITS TASK [ARGUMENT...]."""
import sys
import tomllib
from collections import defaultdict
from typing import Any

import mpmath
from peers.exact_tasks import Piece, base_pieces, perturbed_pieces, quadrant, run
from sympy import QQ, Interval, Poly, Rational, S, exp, factor, integrate, log, maximum, solve, sqrt, symbols

s, b, p, x = symbols("s b p x", positive=True)
A = 2 * log(Rational(27, 16))
PRICE, BUYER_PRICE = Rational(2, 5), Rational(3, 4)
OUTCOMES = [(i, j) for i in (False, True) for j in (False, True)]


def equation_5() -> Any:
    """The formula on each sixth of [0, 1]. Returns its value at 3/4."""
    a = symbols("a", positive=True)
    formulas = []
    for k in range(6):
        middle = (k + S.Half) / 6
        formulas.append(factor(sum(
            integrate((b - s) * f(s, b), (b, b0 if middle < b0 else p, b1), (s, s0, s1 if middle > s1 else p))
            for s0, s1, b0, b1, f in base_pieces(S.One, a) if s0 < middle < b1)))
    return formulas[4].subs({p: Rational(3, 4), a: A})


def mass(pieces: list[Piece]) -> Any:
    """The logarithms of negative numbers leave multiples of I, which cancel."""
    return sum(integrate(f(s, b), (s, s0, s1), (b, b0, b1)) for s0, s1, b0, b1, f in pieces).subs(S.ImaginaryUnit, 0)


def divergence(first: list[Any], second: list[Any]) -> Any:
    return sum(u * log(u / v) for u, v in zip(first, second))


def paper_divergence() -> Any:
    a = symbols("a", positive=True)
    return divergence(*([mass(quadrant(pieces(S.One, a), PRICE, BUYER_PRICE, i, j)).subs(a, A) for i, j in OUTCOMES]
                        for pieces in (base_pieces, perturbed_pieces)))


def base_smoothness() -> Any:
    """The mass is checked, and no density has a peak inside its square."""
    a = symbols("a", positive=True)
    pieces = base_pieces(S.One, a)
    return mass(pieces).subs(a, A) / max(f(u, v).subs(a, A) for s0, s1, b0, b1, f in pieces
                                         for u in (s0, s1) for v in (b0, b1))


def beta_curve(*powers: str) -> Any:
    """The exact curve of s^i (1 - s)^j b^k (1 - b)^l, and a zero of its slope near 0.53, not shown to be the top."""
    i, j, k, m = map(int, powers)
    price = Poly(p, p, domain=QQ)
    seller, buyer = price**i * (1 - price)**j, price**k * (1 - price)**m
    below, below_mean, above, above_mean = (f.integrate() for f in (seller, price * seller, buyer, price * buyer))
    curve = below * (above_mean(1) - above_mean) - below_mean * (above(1) - above)
    slope = (curve * (1 / (below(1) * above(1)))).diff()
    with mpmath.workdps(30 + slope.degree()):
        coefficients = [mpmath.mpf(c) for c in slope.all_coeffs()]
        return S(mpmath.findroot(lambda t: mpmath.polyval(coefficients, t), (0.53, 0.531), tol=1e-50))


def rectangles(path: str) -> list[Piece]:
    """A file of constant densities, of which the last entry of each piece is the value."""
    with open(path, "rb") as file:
        return [(Rational(piece["seller"][0]), Rational(piece["seller"][1]), Rational(piece["buyer"][0]),
                 Rational(piece["buyer"][1]), Rational(piece["density"])) for piece in tomllib.load(file)["piece"]]


def flat_mass(pieces: list[Piece]) -> Any:
    return sum(height * (s1 - s0) * (b1 - b0) for s0, s1, b0, b1, height in pieces)


def flat_gft(path: str) -> Any:
    pieces = rectangles(path)
    return sum(height * (s1 - s0) * (b1 - b0) * (b0 + b1 - s0 - s1) / 2
               for s0, s1, b0, b1, height in quadrant(pieces, PRICE, PRICE)) / flat_mass(pieces)


def flat_law(path: str) -> list[Any]:
    pieces = rectangles(path)
    masses = [flat_mass(quadrant(pieces, PRICE, BUYER_PRICE, i, j)) for i, j in OUTCOMES]
    return [part / sum(masses) for part in masses]


def histogram_smoothness(path: str) -> Any:
    pieces = rectangles(path)
    return flat_mass(pieces) / max(S(piece[4]) for piece in pieces)


def flat_maximum(path: str) -> Any:
    """One sweep over the edges, with a quadratic between each two."""
    pieces = rectangles(path)
    price = Poly(p, p, domain=QQ)
    changes: dict[Any, Any] = defaultdict(lambda: price * 0)
    for s0, s1, b0, b1, height in pieces:
        cuts = sorted({s0, b1} | {cut for cut in (s1, b0) if s0 < cut < b1}) if s0 < b1 else []
        for left, right in zip(cuts, cuts[1:]):
            top, bottom = s1 if left >= s1 else price, b0 if right <= b0 else price
            part = (top - s0) * (b1 - bottom) * (bottom + b1 - s0 - top) * height / 2
            changes[left] += part
            changes[right] -= part
    edges, curve, best = sorted(changes), price * 0, S.Zero
    for left, right in zip(edges, edges[1:]):
        curve = (curve + changes[left]).as_poly(p)
        peak = -curve.nth(1) / (2 * curve.nth(2)) if curve.degree() == 2 else left
        best = max(best, curve(right), curve(min(max(peak, left), right)))
    return best / flat_mass(pieces)


if __name__ == "__main__":
    digits = int(sys.argv.pop(1))
    tasks: dict[str, Any] = {
        "closed_form": lambda: integrate(x * log(1 + x), (x, 0, 2)) + sqrt(8) / 3,
        "harmonic": lambda: sum(Rational(1, t) for t in range(1, 1001)),
        "best_ratio": lambda: maximum(log(x) / x, x, Interval(1, 10)),
        "best_stationary": lambda: max((x * (1 - x) * exp(-x)).subs(x, root)
                                       for root in solve((x * (1 - x) * exp(-x)).diff(x)) if root < 1),
        "equation_5": equation_5,
        "kl": paper_divergence,
        "info": base_smoothness,
        "beta_curve": beta_curve,
        "flat_gft": flat_gft,
        "flat_feedback": lambda path: flat_law(path)[3],
        "flat_kl": lambda first, second: divergence(flat_law(first), flat_law(second)),
        "histogram_info": histogram_smoothness,
        "flat_maximum": flat_maximum,
    }
    run({name: lambda *arguments, task=task: task(*arguments).evalf(digits) for name, task in tasks.items()})
