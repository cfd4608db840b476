"""Exact expected GFT: the paper's density, a density with no closed form, and large instances."""
import random
import tempfile
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path

from harness import Row, in_process, peer, program

MPMATH = {"tanh-sinh": "mpmath's default rule", "gauss-legendre": "mpmath's Gauss-Legendre rule"}


def piece(seller: tuple[str, str], buyer: tuple[str, str], density: str) -> str:
    return f"[[piece]]\nseller = {list(seller)}\nbuyer = {list(buyer)}\ndensity = '{density}'\n"


def histogram(side: int) -> str:
    generator = random.Random(side)
    bins = [(f"{i}/{side}", f"{i + 1}/{side}") for i in range(side)]
    return "".join(piece(seller, buyer, str(generator.randint(1, 10**6))) for seller in bins for buyer in bins)


def overlapping(count: int) -> str:
    generator = random.Random(count)

    def side() -> tuple[str, str]:
        low, high = sorted(generator.sample(range(10**6), 2))
        return f"{low}e-6", f"{high}e-6"
    return "".join(piece(side(), side(), str(generator.randint(1, 100))) for _ in range(count))


def peer_seconds(task: str, *ours: str | Path) -> float:
    """The peer's time, once its value is seen to be ours."""
    theirs = peer("instances.py", *task.split())
    value = program("trade", "gft", *ours, "--digits", "50", "--json").json()["value"]["decimal"]
    if abs(Decimal(value) - Decimal(theirs["value"])) > Decimal("1e-47"):
        raise ValueError(f"{task}: {value} against {theirs['value']}")
    return float(theirs["seconds"])


def run() -> Iterator[Row]:
    yield Row("Equation 5 from the density file", in_process("equation_5"),
              peer_seconds("equation_5", "base", "--price", "3/4"), "sympy", "10 ms, 20x")
    for method, peer_name in MPMATH.items():
        theirs = peer_seconds(f"perturbed {method}", "perturbed", "--price", "2/5")
        yield Row("50 digits of gft(perturbed, 2/5), from the file", in_process("fifty_digits"), theirs, peer_name)
        yield Row("the same, once loaded", in_process("fifty_digits_once_loaded"), theirs, peer_name, "20x")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "instance.toml"

        def write(pieces: str) -> Path:
            path.write_text("normalize = true\n" + pieces)
            return path
        query: tuple[str | Path, ...] = (write(piece(("0", "1"), ("0", "1"), "exp(s*b)/(2 + s^2)")), "--price", "2/5")
        enclosed = program("trade", "gft", *query, "--digits", "50", repeat=3).cpu_seconds
        for method, peer_name in MPMATH.items():
            yield Row("50 digits with no closed form, enclosed", enclosed,
                      peer_seconds(f"no_closed_form {method}", *query), peer_name)
        small, large, huge = (program("trade", "gft", write(histogram(side)), "--json", repeat=3)
                              for side in (32, 100, 316))
        yield Row("100 x 100 histogram, loaded and solved", large.seconds, target="2 s")
        yield Row("100 x 100 histogram, memory", large.megabytes, target="200 MB", unit="MB")
        yield Row("100 x 100 histogram, against 32 x 32", large.cpu_seconds / small.cpu_seconds, target="15x", unit="x")
        yield Row("316 x 316 histogram, loaded and solved", huge.seconds)
        write(overlapping(10_000))
        yield Row("10,000 overlapping rectangles, solved", program("trade", "gft", path, "--json").seconds)
        yield Row("10,000 overlapping rectangles, smoothness", program("trade", "info", path).seconds)
        write(piece(("0", "1"), ("0", "1"), "s^40*(1 - s)^60*b^60*(1 - b)^30"))
        yield Row("a density of degree 190, solved", program("trade", "gft", path, "--json").seconds)
