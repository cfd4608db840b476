"""One exact task, timed as a command and as a call, beside a script of peers/ that must reach the same value."""
import os
import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from harness import HERE, Measured, Row, in_process, measure, program, with_module


@dataclass
class Task:
    name: str
    command: str
    peer: str
    """The library, then the task of its script and any arguments."""
    digits: int = 20
    key: str = "value decimal"
    """The path, in the command's JSON, of the value that the peer prints."""
    how: str = ""
    benchmark: str = ""
    """A Google Benchmark of this folder that does the same."""

    def arguments(self) -> list[str]:
        return [*shlex.split(self.command), "--digits", str(self.digits)]

    def peer_name(self) -> str:
        return f"{self.peer.split()[0]}, {self.how}" if self.how else self.peer.split()[0]


def checked_runs(task: Task) -> tuple[Measured, Measured]:
    """Our command and the peer's script, once their values are seen to agree."""
    library, *words = shlex.split(task.peer)
    ours = program(*task.arguments(), "--json", repeat=3)
    theirs = measure("env", f"PYTHONPATH={HERE}", os.environ["PEERS_PYTHON"], HERE / "peers" / f"with_{library}.py",
                     str(task.digits), *words)
    value = ours.json()
    for key in task.key.split():
        value = value[int(key) if isinstance(value, list) else key]
    if abs(Decimal(value) - Decimal(theirs.json()["value"])) > abs(Decimal(value)).scaleb(6 - task.digits):
        raise ValueError(f"{task.name}: {value} against {theirs.json()['value']}")
    return ours, theirs


def side_by_side(task: Task) -> Iterator[Row]:
    """In CPU time. A command and a script count whole. A call is the first of its process, on both sides."""
    ours, theirs = checked_runs(task)
    yield Row(f"{task.name}: command, against the whole script", ours.cpu_seconds, theirs.cpu_seconds, task.peer_name())
    calls = {"Python": min(with_module("python_command.py", *task.arguments()).json() for _ in range(2))}
    if task.benchmark:
        calls["C++"] = min(in_process(f"{task.benchmark}/iterations:1") for _ in range(3))
    for language, seconds in calls.items():
        yield Row(f"the same: {language} call, against the call", seconds, theirs.json()["seconds"], task.peer_name())
