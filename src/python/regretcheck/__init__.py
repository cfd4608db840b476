"""Check claims about regret by computing, and test implementations of the learners.

The functions are the commands of the `regretcheck` program. Wherever one takes a number it takes an int, a Fraction,
a float (meaning the decimal that it prints as) or an expression such as "1/sqrt(2)".
"""
from ._claims import Decision, Entry, SharpConstant, Verification, best, eval, prove, verify
from ._conform import Conformance, conform
from ._core import InputError, TooLarge, Undecided, Undefined, __version__
from ._instances import Curve, Instance
from ._simulate import Estimate, Simulation, simulate
from ._values import Value

__all__ = [
    "Conformance", "Curve", "Decision", "Entry", "Estimate", "InputError", "Instance", "SharpConstant", "Simulation",
    "TooLarge", "Undecided", "Undefined", "Value", "Verification", "__version__", "best", "conform", "eval", "prove",
    "simulate", "verify",
]
