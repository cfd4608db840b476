"""The compiled module. It takes expressions as text, and every `str` that it returns is a JSON document."""
from collections.abc import Callable
from typing import Any

__version__: str
DIGITS: int
MAX_DIGITS: int
TIMEOUT: float
PATIENCE: float
_Texts = dict[str, str]
_Prices = tuple[str, str]
_Maker = Callable[[int], tuple[Callable[[], object], Callable[..., object]]]
_Tuner = Callable[[str], _Maker]


class InputError(ValueError):
    """The input cannot be used."""


class Undefined(InputError):
    """An expression has no value."""


class TooLarge(InputError):
    """The input is past a stated limit."""


class Undecided(Exception):
    """The input is valid, but the answer could not be established."""


class Instance:
    def gft(self, prices: _Prices, objective: str, digits: int, /) -> str: ...
    def curve(self, objective: str, digits: int, /) -> str: ...
    def feedback(self, prices: _Prices, digits: int, /) -> str: ...
    def divergence(self, other: "Instance", prices: _Prices, feedback: str, digits: int, /) -> str: ...
    def info(self, digits: int, /) -> str: ...


class Simulation:
    horizon: int
    trace: dict[str, Any] | None

    def __init__(self, problem: str, options: dict[str, list[str]], common: _Texts, settings: _Texts,
                 parameters: _Texts, instances: dict[int, Instance], traced: bool, /) -> None: ...


class Trial:
    def __init__(self, learner: str, seed: str, rounds: str | None, parameters: _Texts, problem: str, strict: bool,
                 /) -> None: ...


def eval(text: str, ledger: str | None, names: _Texts, digits: int, /) -> str: ...
def prove(claim: str, ledger: str | None, names: _Texts, timeout: float, lemmas: list[str], /) -> str: ...
def best(claim: str, constant: str, ledger: str | None, names: _Texts, digits: int, timeout: float, /) -> str: ...
def verify(ledgers: list[str], only: list[str], thorough: bool, timeout: float, /) -> str: ...
def load_instance(name: str, text: str | None, settings: _Texts, /) -> Instance: ...
def simulate(request: Simulation, /) -> str: ...
def simulate_classes(game: Simulation, learner: _Tuner | None, feedback: int, adversary: _Maker | None, /) -> str: ...
def conform_command(trial: Trial, command: list[str], patience: float, /) -> str: ...
def conform_function(trial: Trial, answer: Callable[[str], str], /) -> str: ...
