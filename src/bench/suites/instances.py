"""`trade gft`, `feedback`, `kl` and `info` on the paper's densities, one with no closed form, and large ones."""
import random
import tempfile
from collections.abc import Callable, Iterator

from harness import Row, in_process, program
from side_by_side import Task, checked_runs, side_by_side

GAUSS = "Gauss-Legendre"
RULES = {"tanh-sinh": "tanh-sinh", "gauss-legendre": GAUSS}
PERTURBED = "trade gft perturbed --price 2/5"
EXPLORING = "--price 2/5 --buyer-price 3/4"
UNIT = ("0", "1")


def piece(seller: tuple[str, str], buyer: tuple[str, str], density: str) -> str:
    return f"[[piece]]\nseller = {list(seller)}\nbuyer = {list(buyer)}\ndensity = '{density}'\n"


def histogram(side: int, seed: int = 0) -> str:
    generator = random.Random(side + seed)
    bins = [(f"{i}/{side}", f"{i + 1}/{side}") for i in range(side)]
    return "".join(piece(seller, buyer, str(generator.randint(1, 10**6))) for seller in bins for buyer in bins)


def overlapping(count: int) -> str:
    generator = random.Random(count)

    def side() -> tuple[str, str]:
        low, high = sorted(generator.sample(range(10**6), 2))
        return f"{low}e-6", f"{high}e-6"
    return "".join(piece(side(), side(), str(generator.randint(1, 100))) for _ in range(count))


def paper_rows() -> Iterator[Row]:
    def peer_seconds(command: str, peer: str) -> float:
        return float(checked_runs(Task(peer, command, peer, 50))[1].json()["seconds"])
    yield Row("Equation 5 from the density file: repeated C++ call, against the call", in_process("equation_5"),
              peer_seconds("trade gft base --price 3/4", "sympy equation_5"), "sympy", "10 ms, 20x")
    from_file, once_loaded = in_process("fifty_digits"), in_process("fifty_digits_once_loaded")
    name = "50 digits of gft(perturbed, 2/5), from the file: repeated C++ call, against the call"
    for method, how in RULES.items():
        theirs = peer_seconds(PERTURBED, f"mpmath perturbed {method}")
        yield Row(name, from_file, theirs, f"mpmath, {how}")
        yield Row("the same, once loaded", once_loaded, theirs, f"mpmath, {how}", "20x")
    yield Row(name, from_file, peer_seconds(PERTURBED, "mpmath perturbed_and_mass"), f"mpmath, {GAUSS}, with the mass")


def tasks(write: Callable[[str], str]) -> Iterator[Task]:
    yield Task("gft(perturbed, 2/5), 50 digits", PERTURBED, "mpmath perturbed gauss-legendre", 50, how=GAUSS)
    yield Task("feedback of perturbed, 50 digits", f"trade feedback perturbed {EXPLORING}", "mpmath feedback", 50,
               "11 decimal", GAUSS, "feedback")
    divergence = f"trade kl base perturbed {EXPLORING}"
    yield Task("kl, base to perturbed, 50 digits", divergence, "mpmath kl", 50, "kl decimal", GAUSS, "divergence")
    yield Task("kl, base to perturbed, 10,000 digits", divergence, "sympy kl", 10_000, "kl decimal")
    yield Task("info of base", "trade info base", "sympy info", key="smoothness decimal", benchmark="information")
    smooth = write(piece(UNIT, UNIT, "exp(s*b)/(2 + s^2)"))
    for method, how in RULES.items():
        yield Task("gft with no closed form, 50 digits", f"trade gft {smooth} --price 2/5", f"mpmath smooth {method}",
                   50, how=how)
    yield Task("feedback with no closed form, 50 digits", f"trade feedback {smooth} {EXPLORING}",
               "mpmath smooth_feedback", 50, "11 decimal", GAUSS)
    for powers in (40, 60, 60, 30), (400, 600, 600, 300):
        density = write(piece(UNIT, UNIT, "s^{}*(1 - s)^{}*b^{}*(1 - b)^{}".format(*powers)))
        yield Task(f"the curve of a density of degree {sum(powers):,}", f"trade gft {density}",
                   "sympy beta_curve {} {} {} {}".format(*powers), key="argmax 0 from")
    first, second = write(histogram(100)), write(histogram(100, seed=1))
    yield Task("gft of a 100 x 100 histogram", f"trade gft {first} --price 2/5", f"sympy flat_gft {first}")
    yield Task("its feedback", f"trade feedback {first} {EXPLORING}", f"sympy flat_feedback {first}", key="11 decimal")
    yield Task("its kl to another", f"trade kl {first} {second} {EXPLORING}", f"sympy flat_kl {first} {second}",
               key="kl decimal")
    yield Task("its info", f"trade info {first}", f"sympy histogram_info {first}", key="smoothness decimal")
    for name, path in ("its curve", first), ("the curve of 1,000 overlapping rectangles", write(overlapping(1000))):
        yield Task(name, f"trade gft {path}", f"sympy flat_maximum {path}", key="max decimal")


def growth_rows(write: Callable[[str], str]) -> Iterator[Row]:
    small, large, huge = (program("trade", "gft", write(histogram(side)), "--json", repeat=3)
                          for side in (32, 100, 316))
    yield Row("100 x 100 histogram, loaded and solved", large.seconds, target="2 s")
    yield Row("100 x 100 histogram, memory", large.megabytes, target="200 MB", unit="MB")
    yield Row("100 x 100 histogram, against 32 x 32", large.cpu_seconds / small.cpu_seconds, target="15x", unit="x")
    yield Row("316 x 316 histogram, loaded and solved", huge.seconds)
    path = write(overlapping(10_000))
    yield Row("10,000 overlapping rectangles, solved", program("trade", "gft", path, "--json").seconds)
    yield Row("10,000 overlapping rectangles, smoothness", program("trade", "info", path).seconds)


def run() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        def write(pieces: str) -> str:
            with tempfile.NamedTemporaryFile("w", suffix=".toml", dir=folder, delete=False) as file:
                file.write("normalize = true\n" + pieces)
            return file.name
        yield from growth_rows(write)
        yield from paper_rows()
        for task in tasks(write):
            yield from side_by_side(task)
