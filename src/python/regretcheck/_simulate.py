"""Simulation."""
import json
import os
import tempfile
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from . import _core
from ._players import Player, arms_of, feedback_model, index_of, maker, prices_of
from ._values import Number, Path, record, text_of, texts_of

if TYPE_CHECKING:
    from numpy.typing import NDArray

Option = Number | Path | bool | Sequence[Path]


@dataclass(frozen=True)
class Estimate:
    mean: float
    stderr: float | None


@dataclass(frozen=True)
class Simulation:
    regret: Estimate
    parameters: dict[str, Any]
    method: str
    bound: float | None
    lower_bound: float | None
    notes: list[str]
    trace: "dict[str, NDArray[Any]] | None"
    """If asked for: an array for each field of the first run's trace, with a row a round."""


def _words(option: Option) -> list[str]:
    if isinstance(option, Sequence) and not isinstance(option, str):
        return [os.fspath(word) for word in option]
    return ["true" if option is True else os.fspath(option) if isinstance(option, os.PathLike) else text_of(option)]


def _columns(path: str) -> "dict[str, NDArray[Any]]":
    import numpy  # only traces need it

    columns = defaultdict(list)
    with open(path) as lines:
        for line in lines:
            row = json.loads(line)
            if isinstance(row.get("feedback"), dict):
                row |= row.pop("feedback")
            for name, value in row.items():
                columns[name].append(value)
    return {name: numpy.array(values) for name, values in columns.items()}


def simulate(problem: str, *, learner: str | Player, adversary: str | Player | None = None,
             horizon: Number | None = None, runs: Number | None = None, seed: Number | None = None,
             threads: Number | None = None, settings: Mapping[str, Number] | None = None,
             params: Mapping[str, Any] | None = None, method: str = "auto", trace: bool = False,
             **options: Option) -> Simulation:
    """Expected regret: simulate("trade", against="base", learner="blind-exp3", horizon=10**9).

    The options are the command's (against, k, n, noise, no_clip, ...). A learner that is a class gets `params` as
    they are. An adversary that is a class picks, each round, the index of one of the instances `against`.
    """
    typed = {name.replace("_", "-"): _words(value) for name, value in options.items() if value is not False}
    if isinstance(adversary, str):
        typed["adversary"] = [adversary]
    sizes = {"horizon": horizon, "runs": runs, "seed": seed, "threads": threads}
    name, parameters = (learner, texts_of(params)) if isinstance(learner, str) else ("", {})
    with tempfile.TemporaryDirectory() as folder:
        path = os.path.join(folder, "trace") if trace else ""
        request = _core.Simulation(problem, typed, name, {k: text_of(v) for k, v in sizes.items() if v is not None},
                                   texts_of(settings), parameters, method, path)
        result = json.loads(_play(request, problem, learner, adversary if callable(adversary) else None, params or {}))
        columns = _columns(path) if trace else None
    return record(Simulation, result, regret=record(Estimate, result["regret"]), trace=columns)


def _play(request: _core.Simulation, problem: str, learner: str | Player, adversary: Player | None,
          params: Mapping[str, Any]) -> str:
    if problem != "trade" and adversary:
        raise _core.InputError(f"an adversary in Python needs the problem trade, not {problem}")
    opponent = maker(adversary, index_of, horizon=request.horizon) if adversary else None
    if isinstance(learner, str):
        return _core.simulate_trade(request, None, 0, opponent) if opponent else _core.simulate(request)
    if problem != "trade":
        return _core.simulate_combinatorial(request, maker(learner, arms_of, horizon=request.horizon, **params))
    guest = maker(learner, prices_of, horizon=request.horizon, **params)
    return _core.simulate_trade(request, guest, feedback_model(learner), opponent)
