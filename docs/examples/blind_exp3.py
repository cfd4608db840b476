"""Blind-Exp3 as a candidate: regretcheck conform --learner blind-exp3 -- python3 blind_exp3.py"""
import json
import math
import random
import sys


class BlindExp3:
    def __init__(self, horizon: int, seed: int, K: int, eta: float, gamma: float) -> None:
        self.K, self.eta, self.gamma = K, eta, gamma
        self.random = random.Random(seed)
        self.log_weights = [0.0] * K
        self.explored: int | None = None

    def act(self) -> tuple[float, float]:
        if self.random.random() >= self.gamma:
            self.explored = None
            top = max(self.log_weights)
            [i] = self.random.choices(range(self.K), [math.exp(x - top) for x in self.log_weights])
            return (i + 1) / self.K, (i + 1) / self.K
        self.explored = self.random.randrange(self.K)
        p = (self.explored + 1) / self.K
        if self.random.random() < p:
            return self.random.uniform(0, p), p
        return p, self.random.uniform(p, 1)

    def observe(self, trade: bool) -> None:
        if trade and self.explored is not None:
            self.log_weights[self.explored] += self.eta * self.K / self.gamma


if __name__ == "__main__":
    for line in sys.stdin:
        message = json.loads(line)
        if "start" in message:
            del message["start"]["learner"]
            learner = BlindExp3(**message["start"])
        else:
            learner.observe(**message["feedback"])
        p, q = learner.act()
        print(json.dumps({"p": p, "q": q}), flush=True)
