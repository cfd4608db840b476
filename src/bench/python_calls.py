"""Times each function of the Python module, on a small input and a large one. Prints {name: seconds}."""
import json
import sys
import timeit
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path

import regretcheck as rc
from blind_exp3 import BlindExp3

EXAMPLE = [sys.executable, str(Path(__file__).parents[2] / "docs" / "examples" / "blind_exp3.py")]
TUNED = {"K": 10, "eta": 0.001, "gamma": 0.1}
BOXES = "normalize = true\n" + "".join(
    f'[[piece]]\nseller = ["{i}/500", "{i + 1}/500"]\nbuyer = ["1/2", "1"]\nmass = 1\n' for i in range(200))
UNIFORM, MANY = rc.Instance("uniform"), rc.Instance(toml=BOXES)

CALLS: dict[str, Callable[[], object]] = {
    "eval, a sum of two fractions": lambda: rc.eval("x + 1/3", {"x": Fraction(1, 7)}),
    "eval, 10,000 digits": lambda: rc.eval("ln(2) + exp(pi)", digits=10_000),
    "prove, closed": lambda: rc.prove("0.1 + 0.2 == 0.3"),
    "prove, touching on a half-line": lambda: rc.prove("forall x in (-inf, 1]: exp(x) <= 1 + x + x^2"),
    "best, 3 digits": lambda: rc.best("forall x in [0, 1]: x*(1 - x) <= c/3", "c", digits=3),
    "best, 12 digits": lambda: rc.best("forall x in [1, 10]: ln(x) <= c*x", "c", digits=12),
    "verify, one entry": lambda: rc.verify("trade", only="observation-1"),
    "verify, both papers": lambda: rc.verify(),
    "Instance, uniform": lambda: rc.Instance("uniform"),
    "Instance, 200 pieces": lambda: rc.Instance(toml=BOXES),
    "gft, uniform": lambda: UNIFORM.gft(0.25),
    "gft, 200 pieces": lambda: MANY.gft(0.55),
    "curve, uniform": UNIFORM.curve,
    "curve, 200 pieces": MANY.curve,
    "simulate, 100 rounds": lambda: rc.simulate("trade", against="uniform", learner="blind-exp3", horizon=100, runs=1),
    "simulate, 1e18 rounds":
        lambda: rc.simulate("trade", against="uniform", learner="blind-exp3", horizon=10**18, runs=1),
    "simulate, a trace of 1e5 rounds":
        lambda: rc.simulate("trade", against="uniform", learner="blind-exp3", horizon=10**5, runs=1, trace=True),
    "simulate, a class for 1e5 rounds":
        lambda: rc.simulate("trade", against="uniform", learner=BlindExp3, params=TUNED, horizon=10**5, runs=1),
    "conform, a class for 1,000 rounds": lambda: rc.conform("blind-exp3", BlindExp3, rounds=1000),
    "conform, a class for 210,000 rounds": lambda: rc.conform("blind-exp3", BlindExp3, rounds=210_000),
    "conform, a program, by default": lambda: rc.conform("blind-exp3", EXAMPLE),
}


def seconds(call: Callable[[], object]) -> float:
    count, total = timeit.Timer(call).autorange()
    return total / count


print(json.dumps({name: seconds(call) for name, call in CALLS.items()}))
