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


def long_ledger(folder: Path, size: int) -> Path:
    path = folder / f"{size}.toml"
    claims = (CLAIMS[n % len(CLAIMS)].format(n=n) for n in range(1, size + 1))
    path.write_text("".join(f'[[claim]]\nid = "{n}"\nstates = "{claim}"\n' for n, claim in enumerate(claims)))
    return path


def run() -> Iterator[Row]:
    yield Row("verify trade", program("verify", "trade", repeat=3).seconds)
    yield Row("verify, both papers", program("verify", repeat=3).seconds, target="under 5 s")
    yield Row("verify trade --only equation-4", program("verify", "trade", "--only", "equation-4", repeat=3).seconds)
    with tempfile.TemporaryDirectory() as folder:
        short, long = (program("verify", long_ledger(Path(folder), size)) for size in (100, 1000))
        yield Row("verify, 1,000 claims", long.seconds)
        yield Row("1,000 claims over 100", long.cpu_seconds / short.cpu_seconds, target="about 10", unit="x")
        yield Row("report", program("report", "--out", Path(folder) / "report.html").seconds, target="under 60 s")
