"""What a benchmark suite is written with. A suite is a file of suites/ with a function `run() -> Iterator[Row]`."""
import json
import os
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
BIN = ROOT / "build" / "bin"


@dataclass
class Row:
    """One figure of ours, beside the peer's where there is one. Times are in seconds."""

    name: str
    ours: float
    peer: float | None = None
    peer_name: str = ""
    target: str = ""
    unit: str = "s"


@dataclass
class Measured:
    seconds: float
    cpu_seconds: float
    megabytes: float
    status: int
    output: str

    def json(self) -> Any:
        return json.loads(self.output)


def measure(*command: str | Path, repeat: int = 1, statuses: tuple[int, ...] = (0,)) -> Measured:
    """The quickest of `repeat` runs of a command, which must end with one of `statuses`."""
    runs = []
    for _ in range(repeat):
        with tempfile.TemporaryFile("w+") as output:
            start = time.perf_counter()
            child = subprocess.Popen(command, stdout=output)
            _, status, usage = os.wait4(child.pid, 0)
            seconds = time.perf_counter() - start
            child.returncode = os.waitstatus_to_exitcode(status)
            if child.returncode not in statuses:
                raise subprocess.CalledProcessError(child.returncode, command)
            output.seek(0)
            cpu = usage.ru_utime + usage.ru_stime
            runs.append(Measured(seconds, cpu, usage.ru_maxrss / 1024, child.returncode, output.read()))
    return min(runs, key=lambda run: run.seconds)


def program(*arguments: str | Path, repeat: int = 1, statuses: tuple[int, ...] = (0,)) -> Measured:
    return measure(BIN / "regretcheck", *arguments, repeat=repeat, statuses=statuses)


def peer(script: str, *arguments: str) -> Any:
    """The JSON that a script of peers/ prints, run where numba, sympy and mpmath are installed."""
    return measure(os.environ["PEERS_PYTHON"], HERE / "peers" / script, *arguments).json()


def with_module(script: str, *arguments: str) -> Measured:
    """Runs a script of this folder where it can import the Python module and the documented examples."""
    path = f"PYTHONPATH={ROOT / 'build' / 'python'}:{ROOT / 'docs' / 'examples'}"
    return measure("env", path, "/usr/bin/python3", "-B", HERE / script, *arguments)


def in_process(name: str) -> float:
    """CPU seconds for one iteration of a Google Benchmark of this folder."""
    result = measure(BIN / "regretcheck-bench", f"--benchmark_filter=^{name}$", "--benchmark_format=json",
                     "--benchmark_time_unit=s").json()
    return float(result["benchmarks"][0]["cpu_time"])
