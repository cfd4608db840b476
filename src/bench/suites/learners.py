"""The learners for bilateral trade. Times are of the whole command on one core, set-up included."""
from collections.abc import Iterator

from harness import Measured, Row, peer, program


def play(learner: str, instance: str, horizon: float, method: str, runs: int = 1, threads: int = 1) -> Measured:
    return program("simulate", "trade", "--against", instance, "--learner", learner, "--horizon", str(int(horizon)),
                   "--method", method, "--runs", str(runs), "--threads", str(threads), repeat=3)


def run() -> Iterator[Row]:
    for learner, horizon, runs, target in (("price-hedge", 1e6, 30, "20x"), ("price-hedge", 1e8, 1, "150x"),
                                           ("blind-exp3", 1e7, 15, "10x")):
        baseline = peer("learners.py", learner, str(horizon))["ns_per_round"] * 1e-9
        for instance in ("uniform", "base"):
            seconds = play(learner, instance, horizon, "rounds", runs).cpu_seconds / (horizon * runs)
            yield Row(f"{learner}, {instance}, a round at T = {horizon:.0e}", seconds, baseline, "numba, uniform",
                      target)
    for instance in ("uniform", "base"):
        yield Row(f"price-hedge, {instance}, jump, a round at T = 1e+08",
                  play("price-hedge", instance, 1e8, "jump").cpu_seconds / 1e8, target="10 ns")
        yield Row(f"blind-exp3, {instance}, jump, a run at T = 1e+18",
                  play("blind-exp3", instance, 1e18, "jump").cpu_seconds, target="1 s")
    one, two = (play("price-hedge", "base", 1e6, "rounds", 64, threads).seconds for threads in (1, 2))
    yield Row("two threads against one", one / two, target="1.8", unit="times")
