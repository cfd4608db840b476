"""What with_mpmath.py and with_sympy.py share. They are two scripts so that each pays for its own imports alone."""
import json
import sys
import time
from collections.abc import Callable, Mapping
from typing import Any

Piece = tuple[Any, Any, Any, Any, Callable[[Any, Any], Any]]
"""The seller's range, the buyer's, and the density."""


def base_pieces(one: Any, a: Any) -> list[Piece]:
    """The squares of the paper's f, in the arithmetic of `one`."""
    scale = 36 / (1 + 8 * a)
    squares: list[tuple[int, int, Callable[[Any, Any], Any]]] = [
        (0, 2, lambda s, b: scale * (5 - 6 * (b + s)) / (6 * (b - s))),
        (0, 3, lambda s, b: scale * a),
        (0, 5, lambda s, b: scale * 2 * a),
        (5, 5, lambda s, b: scale * 2 * a),
        (5, 0, lambda s, b: scale * 2 * a),
        (2, 4, lambda s, b: scale),
    ]
    return [(one * i / 6, one * (i + 1) / 6, one * j / 6, one * (j + 1) / 6, density) for i, j, density in squares]


def perturbed_pieces(one: Any, a: Any) -> list[Piece]:
    height, v, eps = 36 / (1 + 8 * a), one * 2 / 5, one / 50
    low, middle, high = one * 2 / 3, one * 3 / 4, one * 5 / 6
    return base_pieces(one, a) + [
        (v - eps, v, middle, high, lambda s, b: height), (v - eps, v, low, middle, lambda s, b: -height),
        (v, v + eps, middle, high, lambda s, b: -height), (v, v + eps, low, middle, lambda s, b: height)]


def quadrant(pieces: list[Piece], p: Any, q: Any, seller_accepts: bool = True,
             buyer_accepts: bool = True) -> list[Piece]:
    parts = [(*((s0, min(s1, p)) if seller_accepts else (max(s0, p), s1)),
              *((max(b0, q), b1) if buyer_accepts else (b0, min(b1, q))), f) for s0, s1, b0, b1, f in pieces]
    return [(s0, s1, b0, b1, f) for s0, s1, b0, b1, f in parts if s0 < s1 and b0 < b1]


def run(tasks: Mapping[str, Callable[..., Any]]) -> None:
    """Prints the value of the task named on the command line, and its time without the imports."""
    start = time.process_time()
    value = str(tasks[sys.argv[1]](*sys.argv[2:]))
    print(json.dumps({"seconds": time.process_time() - start, "value": value}))
