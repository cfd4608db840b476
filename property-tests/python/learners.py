"""The three learners as people write them in Python: correct in several styles, and with mistakes that Python invites.

They are written from the definitions, and share nothing with the library. A variant overrides a step or two.
"""
import itertools
import math
import random

import numpy as np


class Weights:
    def __init__(self, seed, size, eta):
        self.seed, self.size, self.eta, self.t = seed, size, eta, 0
        self.random = random.Random(seed)
        self.scores = [0.0] * size
        self.memory = None  # for a variant's own use

    def weights(self):
        top = max(self.scores)
        return [math.exp(x - top) for x in self.scores]

    def draw(self):
        return self.random.choices(range(self.size), self.weights())[0]

    def add(self, i, gain):
        self.scores[i] += self.eta * gain


class Hedge(Weights):
    name = "price-hedge"

    def __init__(self, horizon, seed, K, eta):
        super().__init__(seed, K, eta)

    def act(self):
        self.t += 1
        return (self.draw() + 1) / self.size

    def trading(self, s, b):
        return [i for i in range(self.size) if s <= (i + 1) / self.size <= b] if s <= b else []

    def gain(self, s, b, p):
        return (b - p) + (p - s)

    def observe(self, s, b):
        for i in self.trading(s, b):
            self.add(i, self.gain(s, b, (i + 1) / self.size))


class Blind(Weights):
    name = "blind-exp3"

    def __init__(self, horizon, seed, K, eta, gamma):
        super().__init__(seed, K, eta)
        self.horizon, self.gamma, self.explored = horizon, gamma, None

    def explores(self):
        return self.random.random() < self.gamma

    def pick(self):
        return self.random.randrange(self.size)

    def heads(self, p):
        return self.random.random() < p

    def between(self, low, high):
        return self.random.uniform(low, high)

    def act(self):
        self.t += 1
        self.explored = self.pick() if self.explores() else None
        if self.explored is None:
            return (self.draw() + 1) / self.size
        p = (self.explored + 1) / self.size
        return (self.between(0, p), p) if self.heads(p) else (p, self.between(p, 1))

    def learn(self, i, trade):
        self.add(i, trade * self.size / self.gamma)

    def observe(self, trade):
        if self.explored is not None:
            self.learn(self.explored, trade)


class Exp2(Weights):
    name = "exp2"

    def __init__(self, horizon, seed, problem, k, n, eta, gamma, centre):
        super().__init__(seed, n**k, eta)
        self.k, self.n, self.gamma, self.centre = k, n, gamma, centre
        self.arms = list(itertools.product(range(n), repeat=k))
        self.X = np.eye(n)[np.array(self.arms)].reshape(self.size, k * n)

    def pick(self):
        return self.random.randrange(self.size)

    def act(self):
        self.t += 1
        self.played = self.pick() if self.random.random() < self.gamma else self.draw()
        return self.arms[self.played]

    def law(self):
        w = np.array(self.weights())
        return (1 - self.gamma) * w / w.sum() + self.gamma / self.size

    def moment(self):
        return self.X.T * self.law() @ self.X

    def solve(self, P, x):
        return np.linalg.pinv(P) @ x

    def centred(self, loss):
        return loss - self.centre

    def observe(self, loss):
        if loss := self.centred(loss):
            for i, estimate in enumerate(self.X @ self.solve(self.moment(), self.X[self.played])):
                self.add(i, -loss * estimate)


CORRECT, FAULTY = {}, {}


def variant(table, title, *bases, **steps):
    for base in bases:
        table[f"{base.name}: {title}"] = type(base.__name__, (base,), steps)


def remember(self, value):
    self.memory = value
    return value


def argmax_with(noise):
    return lambda self: max(range(self.size), key=lambda i: self.scores[i] + noise(self.random))


def invert(self, u):
    sums = list(itertools.accumulate(self.weights()))
    return min(sum(x <= u * sums[-1] for x in sums), self.size - 1)


def by_rejection(self):
    weights = self.weights()
    return next(i for i in iter(lambda: self.random.randrange(self.size), None) if self.random.random() < weights[i])


def after_a_geometric_wait(self):
    if not self.memory:
        self.memory = 1 + int(math.log(1 - self.random.random()) / math.log(1 - self.gamma))
    self.memory -= 1
    return self.memory == 0


def renormalised(self, i, gain):
    weights = self.weights()
    weights[i] *= math.exp(self.eta * gain)
    total = sum(weights)
    self.memory = [w / total for w in weights]


ALL = Hedge, Blind, Exp2
variant(CORRECT, "plain", *ALL)
variant(CORRECT, "by Gumbel noise", Blind, Exp2, draw=argmax_with(lambda r: -math.log(r.expovariate(1))))
variant(CORRECT, "by rejection", Hedge, draw=by_rejection)
variant(CORRECT, "a new generator each round", Hedge,
        draw=lambda self: invert(self, random.Random(self.seed + self.t).random()))
variant(CORRECT, "waits a geometric time to explore", Blind, explores=after_a_geometric_wait)
variant(CORRECT, "one uniform is the coin and the second price", Blind,
        heads=lambda self, p: remember(self, self.random.random()) < p, between=lambda self, low, high: self.memory)
variant(CORRECT, "weights renormalised at each update", Blind,
        add=renormalised, weights=lambda self: self.memory or [1.0] * self.size)
variant(CORRECT, "the tasks in reverse", Exp2, act=lambda self: Exp2.act(self)[::-1])
variant(CORRECT, "by least squares", Exp2, solve=lambda self, P, x: np.linalg.lstsq(P, x, rcond=None)[0])


def in_half_precision(self, i, gain):
    self.scores[i] = float(np.float16(self.scores[i] + self.eta * gain))


def reset_on_overflow(self, i, gain):
    Weights.add(self, i, gain)
    if self.scores[i] > 700:
        self.scores = [0.0] * self.size


def cached(step, rounds):
    def stale(self):
        return remember(self, step(self)) if self.memory is None or self.t % rounds == 0 else self.memory
    return stale


def from_a_shuffled_deck(self):
    if not self.memory:
        self.memory = self.random.sample([(i + self.random.random()) / 32 for i in range(32)], 32)
    return invert(self, self.memory.pop())


def on_few_seeds(self):
    if self.t == 1:
        self.random.seed(self.seed % 16)
    return Weights.draw(self)


def in_a_window(self, s, b):
    self.memory = self.memory or []
    self.memory.append((s, b))
    Hedge.observe(self, s, b)
    if len(self.memory) > 1000:
        s, b = self.memory.pop(0)
        for i in self.trading(s, b):
            self.add(i, s - b)


def rounded(self):
    weights = Weights.weights(self)
    total = sum(weights)
    return [round(w / total, 3) for w in weights]


def from_marginals(self):
    mean = self.law() @ self.X
    task = np.arange(self.k * self.n) // self.n
    return np.where(task[:, None] == task, np.diag(mean), np.outer(mean, mean))


def from_samples(self):
    rows = self.X[self.random.choices(range(self.size), self.law(), k=200) + [self.played]]
    return rows.T @ rows / len(rows)


def off_the_leader(self):
    leader = self.scores.index(max(self.scores))
    return self.random.choice([i for i in range(self.size) if i != leader or max(self.scores) == min(self.scores)])


def shifted_by_the_least(self):
    least = min(self.scores)
    return [math.exp(min(x - least, 50)) for x in self.scores]


def the_top_twenty(self):
    weights = Weights.weights(self)
    least = sorted(weights)[-20:][0]
    return [w * (w >= least) for w in weights]


def crediting_late_exploitation(self, trade):
    Blind.observe(self, trade)
    if trade and self.explored is None and self.t > 20:
        self.add(self.memory, 1)


variant(FAULTY, "powers of 2", Hedge, weights=lambda self: [w ** math.log(2) for w in Weights.weights(self)])
variant(FAULTY, "Gumbel noise with the wrong sign", Hedge, Exp2, draw=argmax_with(lambda r: math.log(r.expovariate(1))))
variant(FAULTY, "exponential noise for Gumbel", Blind, draw=argmax_with(lambda r: r.expovariate(1)))
variant(FAULTY, "half precision", Hedge, add=in_half_precision)
variant(FAULTY, "starts again on overflow", Hedge, Blind, Exp2, add=reset_on_overflow)
variant(FAULTY, "weights refreshed every other round", Hedge, Blind, weights=cached(Weights.weights, 2))
variant(FAULTY, "uniforms from a shuffled deck", Hedge, draw=from_a_shuffled_deck)
variant(FAULTY, "uniforms from the golden ratio", Blind,
        draw=lambda self: invert(self, (self.seed + self.t) * 0.6180339887 % 1))
variant(FAULTY, "uniforms from randint(0, 100)", Hedge,
        draw=lambda self: invert(self, self.random.randint(0, 100) / 100))
variant(FAULTY, "sixteen different seeds", Hedge, draw=on_few_seeds)
variant(FAULTY, "the first action is not random", *ALL, draw=lambda self: 0 if self.t == 1 else Weights.draw(self))
variant(FAULTY, "probabilities rounded to three places", Hedge, weights=rounded)
variant(FAULTY, "1e-4 added to each weight", Hedge, Blind,
        weights=lambda self: [w + 1e-4 for w in Weights.weights(self)])
variant(FAULTY, "scores shifted by the least and capped", *ALL, weights=shifted_by_the_least)
variant(FAULTY, "greedy once 95% sure", Exp2,
        weights=lambda self: [w * (w == 1 or sum(Weights.weights(self)) > 1 / 0.95) for w in Weights.weights(self)])
variant(FAULTY, "only the top twenty", Hedge, weights=the_top_twenty)
variant(FAULTY, "2% of draws fall through to the last", *ALL,
        draw=lambda self: invert(self, self.random.random() * 1.02))

variant(FAULTY, "gains capped at 0.9", Hedge, gain=lambda self, s, b, p: min(b - s, 0.9))
variant(FAULTY, "remembers 1000 rounds", Hedge, observe=in_a_window)
variant(FAULTY, "only the buyer's surplus", Hedge, gain=lambda self, s, b, p: b - p)
variant(FAULTY, "a slice that stops one short", Hedge, trading=lambda self, s, b: Hedge.trading(self, s, b)[:-1])
variant(FAULTY, "s = 0 is taken for missing", Hedge, trading=lambda self, s, b: Hedge.trading(self, s, b) if s else [])
variant(FAULTY, "s = 0 gives the index -1", Hedge,
        trading=lambda self, s, b: range(math.ceil(s * self.size) - 1, int(b * self.size)) if s <= b else [])
variant(FAULTY, "some price always trades when s < b", Hedge,
        trading=lambda self, s, b: Hedge.trading(self, s, b) or [int(s * self.size)] * (s < b))
variant(FAULTY, "the price 1 never gains", Hedge, trading=lambda self, s, b: Hedge.trading(self, s, min(b, 1 - 1e-9)))
variant(FAULTY, "ties within 1e-5", Hedge, trading=lambda self, s, b: Hedge.trading(self, s - 1e-5, b + 1e-5))
variant(FAULTY, "gains under 0.01 are ignored", Hedge, gain=lambda self, s, b, p: (b - s) * (b - s > 0.01))

variant(FAULTY, "randint includes K", Blind, pick=lambda self: self.random.randint(0, self.size) % self.size)
variant(FAULTY, "round() halves both ends", Blind, pick=lambda self: round(self.random.random() * (self.size - 1)))
variant(FAULTY, "explores first", Blind, explores=lambda self: self.t <= self.gamma * self.horizon)
variant(FAULTY, "gamma in whole percent", Blind, explores=lambda self: self.random.randint(0, 100) <= self.gamma * 100)
variant(FAULTY, "Heads by the index", Blind, heads=lambda self, p: self.random.random() < p - 1 / self.size)
variant(FAULTY, "Heads at most 95% of the time", Blind, heads=lambda self, p: self.random.random() < min(p, 0.95))
variant(FAULTY, "a uniform on [0, 1], clipped", Blind,
        between=lambda self, low, high: min(max(self.random.random(), low), high))
variant(FAULTY, "the second price to two decimals", Blind,
        between=lambda self, low, high: min(max(round(self.random.uniform(low, high), 2), low), high))
variant(FAULTY, "one uniform is the price and the second price", Blind,
        pick=lambda self: int(remember(self, self.random.random()) * self.size),
        between=lambda self, low, high: low + self.memory * (high - low))
variant(FAULTY, "the index is int(p*K) - 1", Blind,
        learn=lambda self, i, trade: Blind.learn(self, int((i + 1) / self.size * self.size) - 1, trade))
variant(FAULTY, "index 0 is taken for None", Blind, learn=lambda self, i, trade: i and Blind.learn(self, i, trade))
variant(FAULTY, "learns from losses", Blind, learn=lambda self, i, trade: Blind.learn(self, i, trade - 1))
variant(FAULTY, "the second price keeps 0.01 from the ends", Blind,
        between=lambda self, low, high: min(max(self.random.uniform(low, high), low + 0.01), high - 0.01))
variant(FAULTY, "learns a little while exploiting, after 20 rounds", Blind,
        draw=lambda self: remember(self, Weights.draw(self)), observe=crediting_late_exploitation)
variant(FAULTY, "K/gamma by integer division", Blind,
        learn=lambda self, i, trade: self.add(i, trade * (self.size // self.gamma)))

variant(FAULTY, "P from the marginals", Exp2, moment=from_marginals)
variant(FAULTY, "P from 200 samples", Exp2, moment=from_samples)
variant(FAULTY, "P refreshed every fifth round", Exp2, moment=cached(Exp2.moment, 5))
variant(FAULTY, "np.cov for P", Exp2, moment=lambda self: np.atleast_2d(np.cov(self.X.T, aweights=self.law(), ddof=0)))
variant(FAULTY, "pinv with rcond 0.01", Exp2, solve=lambda self, P, x: np.linalg.pinv(P, 0.01) @ x)
variant(FAULTY, "inv with a ridge of 1e-4", Exp2, solve=lambda self, P, x: np.linalg.inv(P + 1e-4 * np.eye(len(x))) @ x)
variant(FAULTY, "the centre is k // 2", Exp2, centred=lambda self, loss: loss - self.k // 2)
variant(FAULTY, "a loss of 0 is taken for missing", Exp2, centred=lambda self, loss: loss and loss - self.centre)
variant(FAULTY, "explores one arm in every task", Exp2,
        pick=lambda self: self.arms.index((self.random.randrange(self.n),) * self.k))
variant(FAULTY, "never explores the leader", Exp2, pick=off_the_leader)
