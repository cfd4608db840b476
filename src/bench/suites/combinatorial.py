"""A round of each combinatorial learner, on one core, with set-up and the environment included."""
from collections.abc import Iterator

from harness import Row, peer, program


def seconds_a_round(game: str, k: int, n: int, learner: str, horizon: int) -> float:
    played = program("simulate", *game.split(), "--k", str(k), "--n", str(n), "--learner", learner, "--no-clip",
                     "--set", "sigma=0.03", "--set", "eps=0.001", "--horizon", str(horizon), "--runs", "1", repeat=2)
    return played.cpu_seconds / horizon


def run() -> Iterator[Row]:
    yield Row("exp2, multitask, k = n = 8", seconds_a_round("multitask", 8, 8, "exp2", 3_000_000),
              peer("learners.py", "exp2", "3e6")["ns_per_round"] * 1e-9, "numba", "100x")
    for size in (8, 16, 32, 64, 100):
        seconds = seconds_a_round("multitask", size, size, "exp2", 200_000_000 // size**2)
        yield Row(f"exp2, multitask, k = n = {size}, for each coordinate", seconds / size**2, target="constant")
    for name, game, k, n, learner, theirs, horizon, sample in (
        ("thompson, multitask, d = 64", "multitask", 8, 8, "thompson", "thompson", 500_000, 20_000),
        ("thompson, multitask, d = 625", "multitask", 25, 25, "thompson", "thompson", 4000, 200),
        ("posterior, multitask, 4,096 actions", "multitask", 4, 8, "posterior", "posterior", 40_000, 20_000),
        ("exp2, Figure 1, d = 64", "path", 8, 8, "exp2", "layers", 3_000_000, 20_000),
        ("exp2, 6 x 6 grid, d = 60", "path --graph grid", 10, 6, "exp2", "grid", 200_000, 20_000),
        ("exp2, ranking, d = 64", "ranking", 8, 8, "exp2", "ranking", 50_000, 20_000),
        ("exp2, ranking, d = 144", "ranking", 12, 12, "exp2", "ranking", 1000, 300),
    ):
        baseline = peer("combinatorial.py", theirs, str(k), str(n), str(horizon), str(sample))
        yield Row(name, seconds_a_round(game, k, n, learner, horizon), baseline["ns_per_round"] * 1e-9, "numba", "10x")
