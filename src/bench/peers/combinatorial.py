"""Thompson and posterior sampling, and EXP2 on paths and rankings, as a careful numba user writes them.

    python combinatorial.py thompson|posterior|layers|grid|ranking K N HORIZON ROUNDS

Prints nanoseconds per round on one core, compilation excluded, on the first ROUNDS rounds. The noise is correlated and
unclipped.
"""
import json
import math
import os
import sys
import time
from collections.abc import Callable
from typing import Any

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
import numba  # noqa: E402
import numpy as np  # noqa: E402

SIGMA, EPS = 0.03, 0.001
Array = Any
compiled: Callable[[Any], Any] = numba.njit(fastmath=True)


@compiled
def thompson(k: int, n: int, rounds: int) -> float:
    """Multitask. The covariance has a rank-one update, and is factorised for each draw."""
    d = k * n
    best = np.random.randint(0, n, k)
    mean, covariance, regret = np.full(d, 0.5), np.eye(d) * EPS**2, 0.0
    for _ in range(rounds):
        sample = mean + np.linalg.cholesky(covariance) @ np.random.standard_normal(d)
        action, hits = np.zeros(d), 0
        for j in range(k):
            arm = np.argmin(sample[j * n:(j + 1) * n])
            action[j * n + arm] = 1
            hits += arm == best[j]
        regret += EPS * (k - hits)
        loss = k / 2 - EPS * hits + k * SIGMA * np.random.standard_normal()
        gain = covariance @ action
        spread = gain @ action + (k * SIGMA) ** 2
        mean += gain * ((loss - mean @ action) / spread)
        covariance -= np.outer(gain, gain / spread)
    return regret


@compiled
def posterior(actions: Array, rounds: int) -> float:
    """Multitask, with a row of arms for each action."""
    count, k = actions.shape
    best, logs, regret = actions[np.random.randint(count)], np.zeros(count), 0.0
    for _ in range(rounds):
        cumulative = np.cumsum(np.exp(logs - logs.max()))
        action = actions[np.searchsorted(cumulative, np.random.random() * cumulative[-1])]
        hits = (action == best).sum()
        regret += EPS * (k - hits)
        centred_loss = k * SIGMA * np.random.standard_normal() - EPS * hits
        for i in range(count):
            shared = 0
            for j in range(k):
                shared += actions[i, j] == action[j]
            logs[i] -= (centred_loss + EPS * shared) ** 2 / (2 * (k * SIGMA) ** 2)
    return regret


@compiled
def path_law(tails: Array, heads: Array, weights: Array) -> tuple[Array, Array]:
    """Each edge's chance at its tail, and E[x x^T], by pushing weights. Edges are sorted by tail, in vertex order."""
    d, vertices = len(tails), heads.max() + 1
    onward = np.zeros(vertices)
    onward[-1] = 1
    for e in range(d - 1, -1, -1):
        onward[tails[e]] += weights[e] * onward[heads[e]]
    chance = weights * onward[heads] / onward[tails]
    reach = np.eye(vertices)
    for e in range(d - 1, -1, -1):
        for v in range(heads[e], vertices):
            reach[tails[e], v] += chance[e] * reach[heads[e], v]
    moment = np.empty((d, d))
    for e in range(d):
        moment[e, e] = reach[0, tails[e]] * chance[e]
        for f in range(e + 1, d):
            moment[e, f] = moment[f, e] = moment[e, e] * reach[heads[e], tails[f]] * chance[f]
    return chance, moment


@compiled
def draw_path(tails: Array, heads: Array, chance: Array) -> Array:
    action, here, u = np.zeros(len(tails)), 0, np.random.random()
    for e in range(len(tails)):
        if tails[e] == here:
            u -= chance[e]
            if u < 0:
                action[e], here, u = 1, heads[e], np.random.random()
    return action


@compiled
def exp2_paths(tails: Array, heads: Array, fixed: Array, eta: float, gamma: float, rounds: int) -> float:
    even = path_law(tails, heads, np.ones(len(tails)))[0]
    best = draw_path(tails, heads, even)
    k, losses, regret = best.sum(), np.zeros(len(tails)), 0.0
    for _ in range(rounds):
        chance, moment = path_law(tails, heads, np.exp(-eta * (losses - losses.min())))
        action = draw_path(tails, heads, even if np.random.random() < gamma else chance)
        regret += EPS * (k - action @ best)
        centred_loss = k * SIGMA * np.random.standard_normal() - EPS * (action @ best)
        losses += centred_loss * np.linalg.solve((1 - gamma) * moment + fixed, action)
    return float(regret)


@compiled
def ranking_law(weights: Array) -> tuple[Array, Array]:
    """For k = n: the weight of the ways to go on from each set of used positions, and E[x x^T]."""
    n = len(weights)
    placed, onward = np.zeros(1 << n, np.int64), np.zeros(1 << n)
    for used in range(1, 1 << n):
        placed[used] = placed[used >> 1] + (used & 1)
    onward[-1] = 1
    for used in range((1 << n) - 2, -1, -1):
        for i in range(n):
            if not used >> i & 1:
                onward[used] += weights[placed[used], i] * onward[used | 1 << i]
    visit, came_by, moment = np.zeros(1 << n), np.zeros((1 << n, n * n)), np.zeros((n * n, n * n))
    visit[0] = 1
    for used in range((1 << n) - 1):
        for i in range(n):
            if not used >> i & 1:
                after, a = used | 1 << i, placed[used] * n + i
                chance = weights[placed[used], i] * onward[after] / onward[used]
                for b in range(placed[used] * n):
                    came_by[after, b] += chance * came_by[used, b]
                    moment[a, b] += chance * came_by[used, b]
                visit[after] += chance * visit[used]
                came_by[after, a] += chance * visit[used]
                moment[a, a] += chance * visit[used] / 2
    return onward, moment + moment.T


@compiled
def exp2_ranking(n: int, fixed: Array, eta: float, gamma: float, rounds: int) -> float:
    best, losses, regret = np.random.permutation(n), np.zeros((n, n)), 0.0
    for _ in range(rounds):
        weights = np.exp(-eta * (losses - losses.min()))
        onward, moment = ranking_law(weights)
        positions, used = np.random.permutation(n), 0
        for j in range(n if np.random.random() >= gamma else 0):
            u = np.random.random() * onward[used]
            for i in range(n):
                if u >= 0 and not used >> i & 1:
                    positions[j] = i
                    u -= weights[j, i] * onward[used | 1 << i]
            used |= 1 << positions[j]
        action, hits = np.zeros(n * n), (positions == best).sum()
        action[np.arange(n) * n + positions] = 1
        regret += EPS * (n - hits)
        centred_loss = n * SIGMA * np.random.standard_normal() - EPS * hits
        losses += centred_loss * np.linalg.solve((1 - gamma) * moment + fixed, action).reshape(n, n)
    return regret


def tuning(uniform: Array, k: int, count: int, horizon: int) -> tuple[Array, float, float]:
    """Exploration's part of the covariance, with its null space filled, then eta and gamma."""
    rank = np.linalg.matrix_rank(uniform)
    eta = 2 / k * math.sqrt(math.log(count) / (math.e * rank * horizon))
    gamma = eta * rank * k / 2
    return gamma * uniform + np.eye(len(uniform)) - uniform @ np.linalg.pinv(uniform, 1e-10), eta, gamma


def player(name: str, k: int, n: int, horizon: int) -> Callable[[int], Any]:
    if name == "thompson":
        return lambda rounds: thompson(k, n, rounds)
    if name == "posterior":
        actions = np.indices((n,) * k).reshape(k, -1).T.copy()
        return lambda rounds: posterior(actions, rounds)
    if name == "ranking":
        tuned = tuning(ranking_law(np.ones((n, n)))[1], n, math.factorial(n), horizon)
        return lambda rounds: exp2_ranking(n, *tuned, rounds)
    if name == "grid":
        edges = [(v, v + 1) for v in range(n * n) if (v + 1) % n] + [(v, v + n) for v in range(n * n - n)]
        count = math.comb(k, k // 2)
    else:
        layers = [(v, v + 1 + i, v + n + 1) for v in range(0, k // 2 * (n + 1), n + 1) for i in range(n)]
        edges, count = [edge for a, b, c in layers for edge in ((a, b), (b, c))], n ** (k // 2)
    tails, heads = np.array(sorted(edges)).T.copy()
    tuned = tuning(path_law(tails, heads, np.ones(len(edges)))[1], k, count, horizon)
    return lambda rounds: exp2_paths(tails, heads, *tuned, rounds)


def main() -> None:
    k, n, horizon, rounds = map(int, sys.argv[2:])
    play = player(sys.argv[1], k, n, horizon)
    play(10)
    start = time.process_time()
    regret = play(rounds)
    print(json.dumps({"ns_per_round": (time.process_time() - start) / rounds * 1e9, "regret": regret}))


if __name__ == "__main__":
    main()
