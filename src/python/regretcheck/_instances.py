"""Instances of bilateral trade."""
import json
import os
from dataclasses import dataclass

from . import _core
from ._values import Exact, Number, Path, Value, checked_digits, exact_from, record, text_of, texts_of


@dataclass(frozen=True)
class Curve:
    """Expected GFT as a function of one price."""

    pieces: list[tuple[Exact, Exact, str]]
    """From, to, and a formula in p."""
    max: Value
    argmax: list[tuple[Exact, Exact]]


def _prices(price: Number, buyer_price: Number | None) -> tuple[str, str]:
    return text_of(price), text_of(price if buyer_price is None else buyer_price)


def _values(document: str) -> dict[str, Value]:
    return {name: record(Value, value) for name, value in json.loads(document).items()}


class Instance:
    """A built-in instance or a file, with settings for its [let] table: Instance("perturbed", v=Fraction(2, 5)).

    With `toml`, that text is read in place of a file. The buyer's price defaults to the seller's.
    """

    def __init__(self, name: Path = "instance", /, *, toml: str | None = None, **settings: Number) -> None:
        self._instance = _core.load_instance(os.fspath(name), toml, texts_of(settings))

    def gft(self, price: Number, buyer_price: Number | None = None, *, objective: str = "surplus",
            digits: int = _core.DIGITS) -> Value:
        result = self._instance.gft(_prices(price, buyer_price), objective, checked_digits(digits))
        return record(Value, json.loads(result))

    def curve(self, *, objective: str = "surplus", digits: int = _core.DIGITS) -> Curve:
        result = json.loads(self._instance.curve(objective, checked_digits(digits)))
        return Curve([(exact_from(arc["from"]), exact_from(arc["to"]), arc["formula"]) for arc in result["pieces"]],
                     record(Value, result["max"]),
                     [(exact_from(top["from"]), exact_from(top["to"])) for top in result["argmax"]])

    def feedback(self, price: Number, buyer_price: Number | None = None, *,
                 digits: int = _core.DIGITS) -> dict[str, Value]:
        """The probability of "00", "01", "10" and "11", the bits being s <= p and then q <= b."""
        return _values(self._instance.feedback(_prices(price, buyer_price), checked_digits(digits)))

    def kl(self, other: "Instance", price: Number, buyer_price: Number | None = None, *, feedback: str = "two-bit",
           digits: int = _core.DIGITS) -> dict[str, Value]:
        """The "kl" and "tv" from this instance's law of feedback to the other's."""
        prices = _prices(price, buyer_price)
        return _values(self._instance.divergence(other._instance, prices, feedback, checked_digits(digits)))

    def info(self, *, digits: int = _core.DIGITS) -> dict[str, Value]:
        """The "mass" and the "smoothness"."""
        return _values(self._instance.info(checked_digits(digits)))
