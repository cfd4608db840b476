"""The vectors, answered in plain double arithmetic from their own file: honestly, and with each tagged mistake."""
import itertools
import json
import math
import os
import subprocess

import jsonschema
import numpy as np
import pytest


def run(*words):
    return subprocess.run([os.environ["PROGRAM"], *map(str, words)], capture_output=True, text=True)


DOCUMENT = json.loads(run("vectors").stdout)
NODES, WEIGHTS = np.polynomial.legendre.leggauss(20)


def number(text, **names):
    return eval(text.replace("^", "**"), {"ln": math.log, **names})


class Solver:
    def __init__(self, mistake=None):
        self.mistake = mistake

    def nodes(self, ends, price, below):
        """A quadrature rule for the part of a range that is below or above a price. Ties belong to the trading side."""
        low, high = map(number, ends)
        if low == high:
            return np.array([low]), np.array([float(below(low))])
        if below(-1):
            high = high if self.mistake == "uncut-piece" and price > low else max(low, min(high, price))
        else:
            low = low if self.mistake == "uncut-piece" and price < high else min(high, max(low, price))
        return low + (high - low) * (NODES + 1) / 2, WEIGHTS * (high - low) / 2

    def integrate(self, instance, p, q, seller_bit, buyer_bit, payoff):
        strict = self.mistake == "strict-ties"
        total = 0.0
        for piece in DOCUMENT["instances"][instance]:
            s, ds = self.nodes(piece["seller"], p, lambda x: (x < p if strict else x <= p) == seller_bit)
            b, db = self.nodes(piece["buyer"], q, lambda x: (q < x if strict else q <= x) == buyer_bit)
            s, b = np.meshgrid(s, b, indexing="ij")
            density = number(piece["density"], s=s, b=b) + 0 * s
            if self.mistake != "negative-piece" or density.min() >= 0:
                total += ds @ (density * payoff(s, b)) @ db
        return total

    def gft(self, instance, p, q):
        payoffs = {"welfare-for-gft": lambda s, b: b - s, "gft-sign": lambda s, b: b - q - (p - s) + 0 * s}
        return self.integrate(instance, p, q, 1, 1, payoffs.get(self.mistake, lambda s, b: b - q + p - s))

    def feedback(self, instance, p, q, seller_bit, buyer_bit):
        if self.mistake == "bit-order":
            seller_bit, buyer_bit = buyer_bit, seller_bit
        return self.integrate(instance, p, q, seller_bit, buyer_bit, lambda s, b: 1)

    def kl(self, p, q, feedback, **instances):
        laws = [[self.feedback(instances[end], p, q, i, j) for i in (0, 1) for j in (0, 1)] for end in ("from", "to")]
        if feedback == "one-bit":
            laws = [[sum(law[:3]), law[3]] for law in laws]
        pairs = zip(*(laws[::-1] if self.mistake == "kl-direction" else laws))
        log = math.log2 if self.mistake == "kl-in-bits" else math.log
        zero = math.nan if self.mistake == "kl-at-zero" else 0
        return sum(zero if x == 0 else math.inf if y == 0 else x * log(x / y) for x, y in pairs)

    def tuning(self, learner, T, parameter):
        root = (lambda x: int(x ** 0.5)) if self.mistake == "floating-root" else math.isqrt
        ln = math.log10 if self.mistake == "log-base" else math.log
        if learner == "price-hedge":
            return {"K": root(T), "eta": math.sqrt(ln(root(T)) / T)}[parameter]
        rates = {"eta": ln(T) ** (2 / 3) / T**0.75 / 2, "gamma": ln(T) ** (1 / 3) / T**0.25}
        return rates.get(parameter, root(root(T)))

    def share(self, scores, index):
        with np.errstate(all="ignore"):
            weights = np.exp(scores - (0 if self.mistake == "overflow" else scores.max()))
            weights = np.maximum(weights, 1e-12 if self.mistake == "weight-floor" else 0)
            return weights[index] / weights.sum()

    def hedge_weight(self, K, eta, history, index):
        grid = (np.arange(K) + (self.mistake != "grid-off-by-one")) / K
        scores = np.zeros(K)
        for entry in history:
            s, b = entry["s"], entry["b"]
            low, high = sorted((s, b)) if self.mistake == "negative-gain" else (s, b)
            below = np.less if self.mistake == "strict-grid-ties" else np.less_equal
            trades = below(low, grid) & below(grid, high)
            for _ in range(entry["rounds"]):
                scores += eta * (b - s) * trades
        return self.share(scores, index)

    def blind_weight(self, K, eta, gamma, trades, index):
        step = eta * (K - (self.mistake == "importance-weight")) / gamma
        return self.share(np.array([sum([step] * count) for count in trades], dtype=float), index)

    def exp2_estimate(self, problem, k, n, gamma, centre, weights, arms, loss, coordinate):
        def vector(action):
            return np.eye(n)[list(action)].ravel()

        every = itertools.permutations(range(n), k) if problem == "ranking" else itertools.product(range(n), repeat=k)
        actions = np.array([vector(action) for action in every])
        law = np.exp(actions @ np.log(weights))
        gamma = 0 if self.mistake == "unmixed-covariance" else gamma
        moment = actions.T * ((1 - gamma) * law / law.sum() + gamma / len(law)) @ actions
        inverse = np.linalg.pinv(moment + 1e-6 * (self.mistake == "ridge") * np.eye(k * n), rcond=1e-12)
        return (loss - centre * (self.mistake != "centre")) * (inverse @ vector(arms))[coordinate]

    def clip_probability(self, sigma, eps, T):
        ends = [0.5] if self.mistake == "one-sided-clip" else [0.5, 0.5 - eps]
        once = sum(math.erfc(end / sigma / math.sqrt(2)) / 2 for end in ends)
        return 1 - (1 - once) ** T if self.mistake == "cancellation" else -math.expm1(T * math.log1p(-once))

    def answers(self):
        return {v["id"]: getattr(self, v["kind"].replace("-", "_"))(**v["input"]) for v in DOCUMENT["vectors"]}


@pytest.fixture
def check(tmp_path):
    def grade(document, encoding="utf-8"):
        (tmp_path / "answers.json").write_text(json.dumps(document), encoding)
        return run("vectors", "check", tmp_path / "answers.json", "--json")
    return grade


def test_the_file_follows_its_own_schema():
    jsonschema.validate(DOCUMENT, DOCUMENT["schema"])
    assert {v["kind"] for v in DOCUMENT["vectors"]} == set(DOCUMENT["kinds"])


def test_honest_double_arithmetic_passes(check):
    result = check({"answers": Solver().answers()}, "utf-8-sig")
    assert (result.returncode, json.loads(result.stdout)["failures"]) == (0, [])


@pytest.mark.parametrize("mistake", DOCUMENT["mistakes"])
def test_each_mistake_fails_a_vector_with_its_tag(check, mistake):
    result = check({"answers": Solver(mistake).answers()})
    assert result.returncode == 1
    assert mistake in {failure["catches"] for failure in json.loads(result.stdout)["failures"]}


def test_what_is_missing_or_no_number_fails(check):
    answers = {v["id"]: v["expected"]["decimal"] for v in DOCUMENT["vectors"]}
    answers |= {"gft-2": math.nan, "gft-3": None, "gft-4": "nan", "gft-5": math.inf, "gft-6": [0.3]}
    answers["gft-7"] = f" {answers['gft-7']} "
    del answers["gft-1"]
    failures = json.loads(check({"answers": answers}).stdout)["failures"]
    assert [failure["id"] for failure in failures] == [f"gft-{i}" for i in range(1, 7)]


@pytest.mark.parametrize("document, encoding, message", [
    ([], "utf-8", "must be of the form"), ({"answers": {"gtf-1": 1}}, "utf-8", "gtf-1"),
    ({"answers": {}}, "utf-16", "UTF-8"), ({"answers": {}, "format_version": 2}, "utf-8", "format_version")])
def test_a_bad_file_is_bad_input(check, document, encoding, message):
    result = check(document, encoding)
    assert result.returncode == 2 and message in result.stderr
