"""Each function of the Python module, on a small input and a large one."""
from collections.abc import Iterator

from harness import Row, with_module


def run() -> Iterator[Row]:
    for name, seconds in with_module("python_calls.py").json().items():
        yield Row(name, seconds, target="under 15 s" if name.startswith("conform, a program") else "")
