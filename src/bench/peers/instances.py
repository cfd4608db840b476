"""Expected GFT as one would get it from sympy or mpmath, with the regions split by hand. Imports are not timed."""
import json
import sys
import time
from typing import Any

import mpmath
import sympy

METHOD = sys.argv[2] if len(sys.argv) > 2 else "tanh-sinh"


def base_pieces(sixth: Any, a: Any) -> list[tuple[Any, ...]]:
    """The squares of the paper's f as (s0, s1, b0, b1, density), leaving out Q5, which never trades."""
    scale = 36 / (1 + 8 * a)
    squares = [
        (0, 2, lambda s, b: scale * (5 - 6 * (b + s)) / (6 * (b - s))),
        (0, 3, lambda s, b: scale * a),
        (0, 5, lambda s, b: scale * 2 * a),
        (5, 5, lambda s, b: scale * 2 * a),
        (2, 4, lambda s, b: scale),
    ]
    return [(i * sixth, (i + 1) * sixth, j * sixth, (j + 1) * sixth, density) for i, j, density in squares]


def equation_5() -> str:
    """The formula on each sixth of [0, 1]. Returns its value at 3/4."""
    s, b, p, a = sympy.symbols("s b p a", positive=True)
    sixth = sympy.Rational(1, 6)
    formulas = []
    for k in range(6):
        middle = (k + sympy.Rational(1, 2)) * sixth
        formulas.append(sympy.factor(sum(
            sympy.integrate((b - s) * density(s, b), (b, b0 if middle < b0 else p, b1),
                            (s, s0, s1 if middle > s1 else p))
            for s0, s1, b0, b1, density in base_pieces(sixth, a) if s0 < middle < b1)))
    return str(formulas[4].subs({p: sympy.Rational(3, 4), a: 2 * sympy.log(sympy.Rational(27, 16))}).evalf(50))


def gft(pieces: list[tuple[Any, ...]], p: Any) -> Any:
    return sum(mpmath.quad(lambda s, b: (b - s) * density(s, b), [s0, min(p, s1)], [max(p, b0), b1], method=METHOD)
               for s0, s1, b0, b1, density in pieces if s0 < p < b1)


def perturbed() -> str:
    one = mpmath.mpf(1)
    a, v, eps = 2 * mpmath.log(one * 27 / 16), one * 2 / 5, one / 50
    height = 36 / (1 + 8 * a)
    return str(gft(base_pieces(one / 6, a) + [(v - eps, v, one * 3 / 4, one * 5 / 6, lambda s, b: height),
                                              (v - eps, v, one * 2 / 3, one * 3 / 4, lambda s, b: -height)], v))


def no_closed_form() -> str:
    def density(s: Any, b: Any) -> Any:
        return mpmath.exp(s * b) / (2 + s * s)
    mass = mpmath.quad(density, [0, 1], [0, 1], method=METHOD)
    return str(gft([(0, 1, 0, 1, density)], mpmath.mpf(2) / 5) / mass)


if __name__ == "__main__":
    mpmath.mp.dps = 50
    start = time.process_time()
    value = {"equation_5": equation_5, "perturbed": perturbed, "no_closed_form": no_closed_form}[sys.argv[1]]()
    print(json.dumps({"seconds": time.process_time() - start, "value": value}))
