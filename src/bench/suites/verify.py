"""`verify` on the built-in ledgers and on long ones, and `report`."""
import tempfile
from collections.abc import Iterator
from pathlib import Path

from harness import Row, program

# Touching, unbounded, integer and instance claims, each made different by its number.
CLAIMS = [
    "forall x in [0, 1]: x*(1 - x) <= 1/4 + 1/{n}",
    "forall x in (0, inf): ln({n}*x) <= {n}*x - 1",
    "forall int T in [1, inf): sqrt(T) <= {n}*ceil(T^(1/2))",
    "forall p in [1/6, 1/2]: gft(base, p) < 0.2776 + 1/{n}",
]
DENSITIES = """base-mass base-smoothness perturbed-mass perturbed-smoothness equation-4 equation-5-first
equation-5-plateau equation-5-third equation-5-fourth equation-5-last claim-2 claim-2-shift c-plat c-spike c-prob
theorem-2-smoothness theorem-2-feedback equation-2 lemma-2 equation-15"""


def long_ledger(folder: Path, size: int) -> Path:
    path = folder / f"{size}.toml"
    claims = (CLAIMS[n % len(CLAIMS)].format(n=n) for n in range(1, size + 1))
    path.write_text("".join(f'[[claim]]\nid = "{n}"\nstates = "{claim}"\n' for n, claim in enumerate(claims)))
    return path


def run() -> Iterator[Row]:
    yield Row("verify trade", program("verify", "trade", repeat=3).seconds, target="under 5 s")
    yield Row("verify, both papers", program("verify", repeat=3).seconds, target="under 10 s")
    only = [word for entry in DENSITIES.split() for word in ("--only", entry)]
    yield Row("verify, the entries on the densities", program("verify", "trade", *only, repeat=3).seconds, target="1 s")
    yield Row("verify trade --only equation-4", program("verify", "trade", "--only", "equation-4", repeat=3).seconds)
    with tempfile.TemporaryDirectory() as folder:
        short, long = (program("verify", long_ledger(Path(folder), size)) for size in (100, 1000))
        yield Row("verify, 1,000 claims", long.seconds)
        yield Row("1,000 claims over 100", long.cpu_seconds / short.cpu_seconds, target="about 10", unit="x")
        yield Row("report", program("report", "--out", Path(folder) / "report.html").seconds, target="under 60 s")
