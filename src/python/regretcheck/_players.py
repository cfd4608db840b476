"""Learners and adversaries written in Python. One class serves both `simulate` and `conform`."""
import inspect
from collections.abc import Callable, Mapping
from typing import Any

from . import _core

Player = Callable[..., Any]
"""A class, called with `horizon`, `seed` and its parameters. Its objects have act() and observe(...)."""
Maker = Callable[[int], tuple[Callable[[], object], Callable[..., object]]]
"""What the library calls with a seed, once a run. It gives act and observe."""

# In the order of the library's FeedbackModel.
FEEDBACK_MODELS = [("s", "b"), ("seller_accepts", "buyer_accepts"), ("trade",), ("gain",)]


def prices_of(action: Any) -> tuple[float, float]:
    """One price is posted to both agents."""
    try:
        if isinstance(action, Mapping):
            action = action["p"], action["q"]
        seller, buyer = action if hasattr(action, "__len__") else (action, action)
        return float(seller), float(buyer)
    except (KeyError, TypeError, ValueError):
        raise _core.InputError(f"act() must return a price or a pair (p, q), not {action!r}") from None


def index_of(choice: Any) -> int:
    if not hasattr(choice, "__index__") or not 0 <= choice < 2**31:
        raise _core.InputError(f"act() must return indices from 0, not {choice!r}")
    return int(choice)


def arms_of(action: Any) -> list[int]:
    return [index_of(arm) for arm in (action["arms"] if isinstance(action, Mapping) else action)]


def feedback_model(learner: Any) -> int:
    """A learner of prices says what it may see by the names of observe's parameters."""
    names = tuple(inspect.signature(getattr(learner, "func", learner).observe).parameters)[1:]
    if names not in FEEDBACK_MODELS:
        raise _core.InputError(f"observe() must take one of {FEEDBACK_MODELS}, not {names}")
    return FEEDBACK_MODELS.index(names)


def maker(player: Player, read: Callable[[Any], object], /, **arguments: Any) -> Maker:
    def make(seed: int) -> tuple[Callable[[], object], Callable[..., object]]:
        fresh = player(seed=seed, **arguments)
        return lambda: read(fresh.act()), fresh.observe

    return make
