"""Values as one would get them from mpmath, with no error bound. Usage: DIGITS TASK [ARGUMENT...]."""
import sys
from typing import Any

from peers.exact_tasks import Piece, base_pieces, perturbed_pieces, quadrant, run
from mpmath import binomial, exp, fsum, ln, mp, mpf, ncdf, pi, quad, sqrt, sumem

GAUSS = "gauss-legendre"
ONE = mpf(1)


def binomial_tail(n: str, first: str) -> Any:
    return fsum(binomial(int(n), k) * (ONE / 3)**k * (ONE * 2 / 3)**(int(n) - k) for k in range(int(first), int(n) + 1))


def euler_maclaurin() -> Any:
    def term(t: Any) -> Any:
        return sqrt(ln(t + 1) / t)
    with mp.extradps(10):
        integral = quad(term, [mpf(10)**k for k in range(3, 13)], method=GAUSS)
        return fsum(term(t) for t in range(1, 1000)) + sumem(term, [1000, 10**12], integral=integral)


def mass(pieces: list[Piece], method: str = GAUSS) -> Any:
    return fsum(quad(f, [s0, s1], [b0, b1], method=method) for s0, s1, b0, b1, f in pieces)


def gft(pieces: list[Piece], method: str) -> Any:
    p = ONE * 2 / 5
    return fsum(quad(lambda s, b: (b - s) * f(s, b), [s0, s1], [b0, b1], method=method)
                for s0, s1, b0, b1, f in quadrant(pieces, p, p))


def law(pieces: list[Piece]) -> list[Any]:
    return [mass(quadrant(pieces, ONE * 2 / 5, ONE * 3 / 4, i, j)) for i in (False, True) for j in (False, True)]


def perturbed() -> list[Piece]:
    return perturbed_pieces(ONE, 2 * ln(ONE * 27 / 16))


def divergence() -> Any:
    return fsum(x * ln(x / y) for x, y in zip(law(base_pieces(ONE, 2 * ln(ONE * 27 / 16))), law(perturbed())))


SMOOTH: list[Piece] = [(0, 1, 0, 1, lambda s, b: exp(s * b) / (2 + s * s))]

if __name__ == "__main__":
    mp.dps = int(sys.argv.pop(1))
    run({
        "constants": lambda: ln(2) + exp(pi) + ncdf(ONE / 3),
        "every_term": lambda: fsum(1 / sqrt(t) for t in range(1, 10**6 + 1)),
        "euler_maclaurin": euler_maclaurin,
        "alternating": lambda: fsum((-1)**t * ln(t) / t for t in range(1, 10**5 + 1)),
        "binomial_tail": binomial_tail,
        "single": lambda method: quad(lambda x: exp(x) / (1 + x * x), [0, 1], method=method),
        "double": lambda: quad(lambda x: quad(lambda y: ln(2 + x * y), [0, x], method=GAUSS), [0, 1], method=GAUSS),
        "triple": lambda: quad(lambda x, y, z: 1 / (1 + x * y * z + x * x), [0, 1], [0, 1], [0, 1], method=GAUSS),
        "perturbed": lambda method: gft(perturbed(), method),
        "perturbed_and_mass": lambda: gft(perturbed(), GAUSS) / mass(perturbed()),
        "smooth": lambda method: gft(SMOOTH, method) / mass(SMOOTH, method),
        "smooth_feedback": lambda: law(SMOOTH)[3] / mass(SMOOTH),
        "feedback": lambda: law(perturbed())[3],
        "kl": divergence,
    })
