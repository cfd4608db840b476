"""eval, prove, best and verify. `ledger` lends a ledger's names, and `names` gives others a value."""
import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from . import _core
from ._values import Exact, Number, Path, Value, checked_digits, exact_from, record, text_of, texts_of

Names = Mapping[str, Number] | None


@dataclass(frozen=True)
class Decision:
    """True only if proved."""

    verdict: Literal["proved", "refuted", "undecided"]
    witness: dict[str, Exact]
    reason: str

    def __bool__(self) -> bool:
        return self.verdict == "proved"


@dataclass(frozen=True)
class SharpConstant:
    lo: Fraction
    hi: Fraction
    holds: Literal["above", "below"]


@dataclass(frozen=True)
class Entry:
    ledger: str
    id: str
    source: str
    verdict: str
    expected: str
    evidence: str | None
    witness: dict[str, Exact]
    correction: str | None
    reason: str


@dataclass(frozen=True)
class Verification:
    """True if every entry that was not skipped has the expected verdict."""

    results: list[Entry]

    def __bool__(self) -> bool:
        return all(entry.verdict in (entry.expected, "skipped") for entry in self.results)


def _witness(texts: Mapping[str, str] | None) -> dict[str, Exact]:
    return {name: exact_from(text) for name, text in (texts or {}).items()}


def _context(ledger: Path | None, names: Names) -> tuple[str | None, dict[str, str]]:
    return None if ledger is None else os.fspath(ledger), texts_of(names)


def _checked_timeout(timeout: float) -> float:
    if not timeout > 0:
        raise _core.InputError(f"timeout: must be above 0 seconds, not {timeout}")
    return timeout


def eval(expression: Number, names: Names = None, *, ledger: Path | None = None, digits: int = _core.DIGITS) -> Value:
    """The value of an expression. Raises Undefined if it has none."""
    return record(Value, json.loads(_core.eval(text_of(expression), *_context(ledger, names), checked_digits(digits))))


def prove(claim: str, names: Names = None, *, using: str | Iterable[str] = (), ledger: Path | None = None,
          timeout: float = _core.TIMEOUT) -> Decision:
    """Decides a claim, trying the lemmas `using`. Raises Undefined at a point where it has no meaning."""
    lemmas = [using] if isinstance(using, str) else list(using)
    result = json.loads(_core.prove(claim, *_context(ledger, names), _checked_timeout(timeout), lemmas))
    return record(Decision, result, witness=_witness(result["witness"]))


def best(claim: str, constant: str, names: Names = None, *, ledger: Path | None = None, digits: int = 9,
         timeout: float = _core.TIMEOUT) -> SharpConstant:
    """Encloses the value of a constant at which a claim turns from false to true, or raises Undecided."""
    limits = checked_digits(digits), _checked_timeout(timeout)
    result = json.loads(_core.best(claim, constant, *_context(ledger, names), *limits))
    return record(SharpConstant, result, lo=exact_from(result["lo"]), hi=exact_from(result["hi"]))


def verify(*ledgers: Path, only: str | Iterable[str] = (), thorough: bool = False,
           timeout: float = _core.TIMEOUT) -> Verification:
    """Decides the entries of ledgers: those of both papers, unless some are named."""
    ids = [only] if isinstance(only, str) else list(only)
    rows = json.loads(_core.verify([os.fspath(name) for name in ledgers], ids, thorough, _checked_timeout(timeout)))
    return Verification([record(Entry, row, witness=_witness(row["witness"])) for row in rows["results"]])
