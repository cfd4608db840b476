"""The learners for bilateral trade. Times are of the whole command on one core, set-up included."""
from collections.abc import Iterator

from harness import Measured, Row, peer, program


def play(learner: str, instance: str, horizon: float, method: str, runs: int = 1, threads: int = 1) -> Measured:
    return program("simulate", "trade", "--against", instance, "--learner", learner, "--horizon", str(int(horizon)),
                   "--method", method, "--runs", str(runs), "--threads", str(threads), repeat=3)


def other_games() -> Iterator[Row]:
    """Each has a command's arguments, its rounds in all, and the peer's arguments."""
    uniform = "simulate trade --against uniform --method rounds --learner"
    sizes = ",".join(map(str, range(2, 102)))
    for name, ours, rounds, theirs in (
        ("follow-the-leader, T = 1e7", f"{uniform} follow-the-leader --horizon 1e7 --runs 1", 1e7,
         "follow-the-leader 1e7"),
        ("moss, T = 1e7", f"{uniform} moss --horizon 1e7 --runs 2", 2e7, "moss 1e7"),
        ("price-hedge, K = 1e5", f"{uniform} price-hedge --horizon 1e6 --runs 4 --param K=1e5 --param eta=0.003", 4e6,
         "price-hedge 1e6 1e5 0.003"),
        ("price-hedge, K = 1e4, eta = 1", f"{uniform} price-hedge --horizon 1e6 --runs 1 --param K=1e4 --param eta=1",
         1e6, "price-hedge 1e6 1e4 1"),
        ("blind-exp3, K = 4e6, T = 1e4", f"{uniform} blind-exp3 --runs 4 --param K=4e6", 4e4, "steep 1e4 4e6 0"),
        ("blind-exp3, adaptive adversary, T = 1e7",
         "simulate trade --adversary adaptive --learner blind-exp3 --horizon 1e7 --runs 2", 2e7, "adaptive 1e7"),
        ("price-hedge, a trace as JSON lines", f"{uniform} price-hedge --horizon 1e6 --runs 1 --trace /dev/null", 1e6,
         "trace 1e6"),
        ("blind-exp3, 1e5 runs of T = 100", f"{uniform} blind-exp3 --horizon 100 --runs 1e5", 1e7, "runs 100"),
        ("blind-exp3, a sweep of 100 values of K, T = 1e4",
         f"sweep trade --against uniform --learner blind-exp3 --vary K={sizes}", 1.6e7, "sweep 1e4"),
    ):
        seconds = program(*ours.split(), "--threads", "1", repeat=2).cpu_seconds
        baseline = peer("learners.py", *theirs.split())["ns_per_round"] * 1e-9
        yield Row(f"{name}, a round", seconds / rounds, baseline, "numba", "10x")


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
    yield from other_games()
    one, two = (play("price-hedge", "base", 1e6, "rounds", 64, threads).seconds for threads in (1, 2))
    yield Row("two threads against one", one / two, target="1.8", unit="times")
