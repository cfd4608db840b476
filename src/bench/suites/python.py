"""Each function of the Python module, on a small input and a large one."""
from collections.abc import Iterator

from harness import ROOT, Row, measure


def run() -> Iterator[Row]:
    path = f"PYTHONPATH={ROOT / 'build' / 'python'}:{ROOT / 'docs' / 'examples'}"
    times = measure("env", path, "/usr/bin/python3", "-B", ROOT / "src" / "bench" / "python_calls.py").json()
    for name, seconds in times.items():
        yield Row(name, seconds, target="under 15 s" if name.startswith("conform, a program") else "")
