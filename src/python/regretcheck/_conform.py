"""Testing an implementation of a learner."""
import json
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from . import _core
from ._arguments import named_as_arguments
from ._players import Player, arms_of, prices_of
from ._values import Number, Path, record, text_of, texts_of


@dataclass(frozen=True, repr=False)
class Conformance:
    """True if it conforms, and shown as its explanation, so that `assert conform(...)` says what differs."""

    verdict: Literal["conforms", "differs"]
    reason: str
    rounds: int
    seed: int
    notes: list[str]
    explanation: str

    def __bool__(self) -> bool:
        return self.verdict == "conforms"

    def __repr__(self) -> str:
        return f"{self.verdict}: {self.explanation}"


def _answering(candidate: Player, has_arms: bool) -> Callable[[str], str]:
    learner: Any = None

    def answer(line: str) -> str:
        nonlocal learner
        message = json.loads(line)
        if "start" in message:
            del message["start"]["learner"]
            learner = candidate(**message["start"])
        else:
            learner.observe(**message["feedback"])
        action = learner.act()
        reply: dict[str, Any] = {"arms": arms_of(action)} if has_arms else dict(zip("pq", prices_of(action)))
        if isinstance(action, Mapping) and "probabilities" in action:
            reply["probabilities"] = action["probabilities"]
        return json.dumps(reply, default=lambda x: x.tolist() if hasattr(x, "tolist") else float(x))

    return answer


@named_as_arguments
def conform(learner: str, candidate: Player | Sequence[Path], *, seed: Number = 1, rounds: Number | None = None,
            params: Mapping[str, Number] | None = None, problem: str = "", strict: bool = False,
            timeout: float = _core.PATIENCE) -> Conformance:
    """Tests whether a class, or a command given as a list of words, is price-hedge, blind-exp3 or exp2.

    A correct one is rejected with probability at most 1e-6. An exception that the class raises is passed on.
    """
    budget = None if rounds is None else text_of(rounds, "rounds")
    trial = _core.Trial(learner, text_of(seed, "seed"), budget, texts_of(params, "params"), problem, strict)
    if callable(candidate):
        return record(Conformance, json.loads(_core.conform_function(trial, _answering(candidate, learner == "exp2"))))
    if isinstance(candidate, str):
        raise TypeError(f"a command is a list of words, such as {candidate.split()}")
    if not isinstance(candidate, Sequence):
        raise TypeError(f"pass the class {type(candidate).__name__} itself, which is called once an episode")
    return record(Conformance, json.loads(_core.conform_command(trial, [os.fspath(w) for w in candidate], timeout)))
