"""Simulation."""
import json
import numbers
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from . import _core
from ._arguments import named_as_arguments
from ._instances import Instance
from ._players import Maker, Player, arms_of, feedback_model, index_of, maker, prices_of
from ._values import Number, Path, record, text_of, texts_of

if TYPE_CHECKING:
    from numpy.typing import NDArray

Word = Number | Path | Instance
Option = Word | bool | Sequence[Word]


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


def _words(option: Option) -> Sequence[Word]:
    return option if isinstance(option, Sequence) and not isinstance(option, str) else [option]


def _typed(name: str, word: Word) -> str:
    if isinstance(word, Instance) and name == "against":
        return "an Instance"
    if isinstance(word, os.PathLike):
        return os.fspath(word)
    return "true" if word is True else text_of(word, name)


@named_as_arguments
def simulate(problem: str, *, learner: str | Player, adversary: str | Player | None = None,
             horizon: Number | None = None, runs: Number | None = None, seed: Number | None = None,
             threads: Number | None = None, settings: Mapping[str, Number] | None = None,
             params: Mapping[str, Any] | None = None, method: str = "auto", trace: bool = False,
             **options: Option) -> Simulation:
    """Expected regret: simulate("trade", against="base", learner="blind-exp3", horizon=10**9).

    The options are the command's (against, k, n, noise, no_clip, ...), and `against` takes an Instance too. A learner
    that is a class gets `params` as they are, except that a string which is an expression becomes its value. An
    adversary that is a class picks, each round, the index of one of the instances `against`.
    """
    if isinstance(adversary, str):
        options["adversary"], adversary = adversary, None
    if adversary and problem != "trade":
        raise _core.InputError(f"adversary: a class needs the problem trade, not {problem}")
    if not isinstance(learner, str) and not callable(learner):
        raise TypeError(f"learner: pass a name, or the class {type(learner).__name__} itself, to be called once a run")
    typed = {name.replace("_", "-"): [_typed(name, word) for word in _words(option)]
             for name, option in options.items() if option is not False}
    loaded = {place: word._instance for place, word in enumerate(_words(options.get("against", [])))
              if isinstance(word, Instance)}
    common = {"learner": learner if isinstance(learner, str) else None, "method": method,
              "horizon": horizon, "runs": runs, "seed": seed, "threads": threads}
    given = dict(params or {})
    texts = given if isinstance(learner, str) else {
        name: value for name, value in given.items() if isinstance(value, (str, numbers.Real))}
    request = _core.Simulation(problem, typed, texts_of({k: v for k, v in common.items() if v is not None}),
                               texts_of(settings, "settings"), texts_of(texts, "params"), loaded, trace)
    result = _play(request, problem in ("trade", "apple"), learner, adversary, given)
    return record(Simulation, result, regret=record(Estimate, result["regret"]), trace=request.trace)


def _play(request: _core.Simulation, of_prices: bool, learner: str | Player, adversary: Player | None,
          params: Mapping[str, Any]) -> Any:
    opponent = maker(adversary, index_of, horizon=request.horizon) if adversary else None
    if isinstance(learner, str):
        return json.loads(_core.simulate_classes(request, None, 0, opponent) if opponent else _core.simulate(request))
    player, chosen = learner, dict(params)

    def tune(values: str) -> Maker:
        chosen.update({name: value for name, value in json.loads(values).items() if isinstance(params[name], str)})
        return maker(player, prices_of if of_prices else arms_of, horizon=request.horizon, **chosen)

    result = json.loads(_core.simulate_classes(request, tune, feedback_model(learner) if of_prices else 0, opponent))
    return result | {"parameters": chosen | result["parameters"]}
