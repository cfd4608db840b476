"""Runs the benchmark suites named on the command line, or all of them, and prints a Markdown table for each."""
import importlib
import sys
from pathlib import Path

from harness import Row


def figure(value: float, unit: str) -> str:
    if unit != "s":
        return f"{value:.4g} {unit}".strip()
    scale, name = next((pair for pair in [(1, "s"), (1e-3, "ms"), (1e-6, "µs")] if value >= pair[0]), (1e-9, "ns"))
    return f"{value / scale:.3g} {name}"


def line(row: Row) -> str:
    beside = "" if row.peer is None else f"{figure(row.peer, row.unit)} ({row.peer_name})"
    ratio = f"{row.peer / row.ours:,.1f}×" if row.peer is not None and row.unit == "s" else ""
    return f"| {row.name} | {figure(row.ours, row.unit)} | {beside} | {ratio} | {row.target} |"


def main() -> None:
    known = sorted(path.stem for path in (Path(__file__).parent / "suites").glob("*.py"))
    for name in sys.argv[1:] or known:
        if name not in known:
            sys.exit(f"no suite is called {name}; there are {', '.join(known)}")
        print(f"\n### {name}\n\n| task | ours | peer | faster | target |\n|---|---|---|---|---|")
        for row in importlib.import_module(f"suites.{name}").run():
            print(line(row), flush=True)


if __name__ == "__main__":
    main()
