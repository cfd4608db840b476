"""Numbers on their way to and from the library."""
import numbers
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, fields
from decimal import Decimal
from fractions import Fraction
from typing import Any, TypeVar, Union

from . import _core

Number = Union[int, float, Fraction, Decimal, str, "Value"]
Path = str | os.PathLike[str]
Exact = Fraction | str
"""A rational number, or else an expression."""
Record = TypeVar("Record")


@dataclass(frozen=True, eq=False)
class Value:
    """A real number. It equals a Fraction or an int only if it is exactly that."""

    exact: str | None
    """An expression for it, if it has a closed form."""
    decimal: str
    """Within one unit in the last place."""

    @property
    def fraction(self) -> Fraction | None:
        """The number, if it is known to be rational."""
        value = None if self.exact is None else exact_from(self.exact)
        return value if isinstance(value, Fraction) else None

    def __float__(self) -> float:
        return float(self.decimal if self.fraction is None else self.fraction)

    def __eq__(self, other: object) -> bool:
        return self._key() == (other._key() if isinstance(other, Value) else other)

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> Exact:
        return exact_from(self.exact) if self.exact else "about " + self.decimal


# Integers pass through Decimal, since int and str refuse to convert one of over 4300 digits.
def exact_from(text: str) -> Exact:
    if match := re.fullmatch(r"(-?[0-9]+)(?:/([0-9]+))?", text):
        return Fraction(int(Decimal(match[1])), int(Decimal(match[2] or 1)))
    return text


def text_of(number: object, place: str = "") -> str:
    if isinstance(number, Value):
        if number.exact is None:
            raise _core.InputError(f"{number.decimal} has no exact form; pass its decimal if that will do")
        return number.exact
    if isinstance(number, numbers.Rational):
        top, bottom = Decimal(int(number.numerator)), Decimal(int(number.denominator))
        return str(top) if bottom == 1 else f"{top}/{bottom}"
    if isinstance(number, (str, Decimal, numbers.Real)):
        return str(number)
    raise TypeError(f"{place}{': ' if place else ''}expected a number or an expression, not {type(number).__name__}")


def texts_of(values: Mapping[str, Number] | None, within: str = "") -> dict[str, str]:
    return {name: text_of(value, f'{within}["{name}"]' if within else name) for name, value in (values or {}).items()}


def checked_digits(digits: int) -> int:
    if not 1 <= digits <= _core.MAX_DIGITS:
        raise _core.InputError(f"digits: must be from 1 to {_core.MAX_DIGITS}, not {digits}")
    return digits


def record(kind: type[Record], document: Mapping[str, Any], **replaced: Any) -> Record:
    """The dataclass whose fields have the names of a JSON document's."""
    known: Any = kind
    return kind(**{field.name: document.get(field.name) for field in fields(known)} | replaced)
