import doctest
import json
import os
import pathlib
import signal
import subprocess
import sys
import threading
import time
from fractions import Fraction

import blind_exp3
import numpy as np
import pytest
import regretcheck as rc


def test_numbers_go_in_and_come_out_exactly():
    assert rc.eval("x + y", {"x": 0.1, "y": Fraction(-1, 3)}) == Fraction(-7, 30)
    assert rc.eval("x^2", {"x": -(10**5000)}).fraction == 10**10000
    root = rc.eval("sqrt(2)", digits=30)
    assert (root.fraction, root.decimal, float(root)) == (None, "1.41421356237309504880168872421", 2**0.5)
    assert rc.eval("x*x", {"x": root}) == 2
    assert rc.eval("c_spike*D", ledger="trade") == Fraction(1, 864)


def test_errors_are_exceptions():
    with pytest.raises(rc.Undefined):
        rc.eval("1/0")
    with pytest.raises(ValueError, match="column"):
        rc.prove("1 <")
    with pytest.raises(rc.InputError, match="horizon"):
        rc.simulate("trade", against="uniform", learner="blind-exp3", horizon=0)
    with pytest.raises(TypeError):
        rc.eval("x", {"x": None})


def test_claims():
    assert rc.prove("forall x in [0, 1]: x*(1 - x) <= c", {"c": Fraction(1, 4)})
    refuted = rc.prove("forall int T in [1, 100]: T^2 < 50")
    assert not refuted and (refuted.verdict, refuted.witness) == ("refuted", {"T": 8})
    sharp = rc.best("forall x in [0, 1]: x*(1 - x) <= c/3", "c")
    assert sharp.lo <= Fraction(3, 4) <= sharp.hi < sharp.lo + Fraction(1, 10**8) and sharp.holds == "above"


def test_verify(tmp_path):
    (tmp_path / "notes.toml").write_text('title = "t"\n[[claim]]\nid = "x"\nsource = "s"\nstates = "1 > 2"\n')
    verification = rc.verify(tmp_path / "notes.toml")
    assert not verification and [(e.id, e.verdict) for e in verification.results] == [("x", "refuted")]


def test_instances():
    uniform = rc.Instance("uniform")
    assert uniform.gft(Fraction(1, 4)) == Fraction(3, 32)
    assert (uniform.curve().max, uniform.curve().argmax) == (Fraction(1, 8), [(Fraction(1, 2), Fraction(1, 2))])
    assert uniform.feedback(0.2, 0.7)["11"] == Fraction(3, 50)
    kl = rc.Instance("base").kl(rc.Instance("perturbed", v=Fraction(2, 5), eps=0.02), "2/5", "3/4")["kl"]
    assert float(kl) == pytest.approx(3.2814914040048400954e-4, rel=1e-15)
    assert rc.Instance(toml="[[piece]]\nseller = 0\nbuyer = 1\nmass = 1").info()["smoothness"] == 0


def test_a_class_conforms_in_one_line_and_a_faulty_one_is_told_why():
    assert rc.conform("blind-exp3", blind_exp3.BlindExp3, rounds=17_000)

    def eager(gamma, **others):
        return blind_exp3.BlindExp3(gamma=1.1 * gamma, **others)

    result = rc.conform("blind-exp3", eager, rounds=5000)
    assert not result and "explores in" in repr(result)


def test_probabilities_may_be_a_numpy_array():
    class Reporting(blind_exp3.BlindExp3):
        def act(self):
            return dict(zip("pq", super().act()), probabilities=np.full(self.K, 1 / self.K, "float32"))

    assert "reports" in rc.conform("blind-exp3", Reporting).reason
    assert rc.conform("blind-exp3", Reporting, rounds=1000)  # the first episode has no trade
    with pytest.raises(TypeError, match="class Reporting itself"):
        rc.conform("blind-exp3", Reporting(1, 1, 2, 0.1, 0.1))


def test_the_manuals_session():
    failed, tried = doctest.testfile(str(pathlib.Path(__file__).parents[2] / "docs" / "library.md"), False)
    assert failed == 0 < tried


def test_the_example_program_conforms():
    assert rc.conform("blind-exp3", [sys.executable, blind_exp3.__file__], rounds=3000, timeout=60)


def test_a_learner_in_python_has_the_regret_of_the_built_in_one():
    common = dict(against="uniform", horizon=2000, runs=30, params={"K": 4, "eta": 0.01, "gamma": 0.2})
    ours = rc.simulate("trade", learner="blind-exp3", **common).regret
    theirs = rc.simulate("trade", learner=blind_exp3.BlindExp3, **common).regret
    assert abs(ours.mean - theirs.mean) < 6 * (ours.stderr**2 + theirs.stderr**2) ** 0.5  # fails by chance once in 1e6


class Player:
    def __init__(self, horizon, seed, action=1):
        self.action = action

    def act(self):
        return self.action


def test_an_adversary_in_python_and_a_trace():
    seen = []

    class Second(Player):
        def observe(self, p, q, s, b):
            seen.append(s)

    result = rc.simulate("trade", against=["red", "uniform"], adversary=Second, learner="fixed",
                         params={"price": Fraction(1, 4)}, horizon=64, runs=1, trace=True)
    assert result.regret.mean == pytest.approx(64 / 32)
    assert result.trace["s"].tolist() == seen and (result.trace["instance"] == 1).all()


def test_an_instance_is_played_as_its_file_is():
    game = dict(learner="blind-exp3", horizon=500)
    moved = {"v": Fraction(2, 5)}
    assert (rc.simulate("trade", against=["red", rc.Instance("perturbed", **moved), "blue"], **game).regret
            == rc.simulate("trade", against=["red", "perturbed", "blue"], settings=moved, **game).regret)
    atom = rc.Instance(toml="piece = [{seller = 0, buyer = '1/2', mass = 1}]")
    assert rc.simulate("trade", against=atom, learner="fixed", params={"price": 1}, horizon=8).regret.mean == 4


@pytest.mark.parametrize("wrong, message", [
    (dict(params={"gamma": 2}), r'^params\["gamma"\]: must be from 0 to 1'),
    (dict(params={"eta": None}), r'^params\["eta"\]: expected a number'),
    (dict(runs=[]), "^runs: expected a number"),
    (dict(horizon=10**18, method="rounds"), "^horizon times runs"),
    (dict(horizon=10**10, trace=True), "^trace: may have"),
    (dict(no_clip=True), "^no_clip: trade has no such option"),
    (dict(against=rc.Instance("base"), settings={"v": 1}), r'^settings\["v"\]'),
    (dict(against="no--such"), "^no--such: no such file"),
])
def test_an_error_names_the_argument(wrong, message):
    with pytest.raises((rc.InputError, TypeError), match=message):
        rc.simulate("trade", **dict(against="base", learner="blind-exp3") | wrong)


def test_a_class_gets_the_values_of_expressions_and_all_else_untouched():
    seen = {}

    class Curious(Player):
        def __init__(self, horizon, seed, **params):
            super().__init__(horizon, seed, 0.5)
            seen.update(params)

        def observe(self, trade):
            pass

    untouched = {"share": Fraction(1, 3), "mode": "greedy", "file": "a/b.csv", "sizes": [1], "cap": float("inf")}
    params = {"eta": "share/K", "K": "floor(T^(1/3))"} | untouched
    result = rc.simulate("trade", against="uniform", learner=Curious, params=params, horizon=1000, runs=1)
    assert seen == {"eta": 1 / 30, "K": 10} | untouched and type(seen["K"]) is int
    assert result.parameters == seen | {"adversary": "iid"}
    assert rc.simulate("apple", learner=Curious, params={"K": "spikes"}, horizon=16).parameters["K"] == 2
    with pytest.raises(rc.Undefined, match=r'params\["eta"\]'):
        rc.simulate("trade", against="uniform", learner=Curious, params={"eta": "1/ln(T)"}, horizon=1)


@pytest.mark.parametrize("problem, options", [
    ("trade", dict(against="base", learner="scouting")), ("trade", dict(against="base", learner="price-hedge")),
    ("apple", dict(learner="blind-exp3")), ("ranking", dict(k=2, n=3, learner="exp2"))])
def test_a_traces_arrays_are_the_commands_lines(problem, options, tmp_path):
    words = [f"--{name}={value}" for name, value in options.items()]
    subprocess.run([os.environ["PROGRAM"], "simulate", problem, *words, "--horizon=50", "--trace", tmp_path / "t"],
                   check=True)
    lines = [line.pop("feedback", {}) | line for line in map(json.loads, (tmp_path / "t").read_text().splitlines())]
    trace = rc.simulate(problem, horizon=50, trace=True, **options).trace
    assert trace.keys() == lines[0].keys()
    for name, array in trace.items():
        expected = np.array([line[name] for line in lines])
        assert array.dtype == expected.dtype and np.array_equal(array, expected)


def test_a_combinatorial_learner_in_python():
    class Stubborn(Player):
        def observe(self, loss):
            assert 0 <= loss <= 2

    game = dict(k=2, n=2, learner=Stubborn, horizon=10, settings={"eps": 0.1})
    regret = rc.simulate("multitask", params={"action": [0, 1]}, runs=400, **game).regret
    assert regret.mean == pytest.approx(1, abs=0.25)  # seven standard errors
    with pytest.raises(rc.InputError, match=r"\[0, 2\]"):
        rc.simulate("multitask", params={"action": [0, 2]}, **game)
    with pytest.raises(rc.InputError, match="no such option"):
        rc.simulate("multitask", nosie="independent", **game)


def test_a_players_exception_is_passed_on():
    class Broken(Player):
        def observe(self, s, b):
            raise KeyError("mine")

    with pytest.raises(KeyError, match="mine"):
        rc.simulate("trade", against="uniform", learner=Broken)


def test_ctrl_c_ends_a_long_call_while_other_threads_run():
    started = time.process_time()

    def interrupt():
        # This needs the GIL, at a time when only the long call can have used so much of the processor.
        while time.process_time() < started + 0.3:
            time.sleep(0.01)
        os.kill(os.getpid(), signal.SIGINT)

    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        rc.simulate("trade", against="uniform", learner="blind-exp3", horizon=10**11, method="rounds", threads=1)
    assert rc.eval("1 + 1") == 2


def test_prove_takes_lemmas():
    step = ("forall int K >= 2, g in (0, 1), p in [g/K, 1], x in [0, 1]: "
            "ln(1 + (p - g/K)/(1 - g)*(exp(g*x/(K*p)) - 1)) <= g/K/(1 - g)*x + (e - 2)*(g/K)^2/(1 - g)*x/p")
    lemmas = ["forall x > -1: ln(1 + x) <= x", "forall x <= 1: exp(x) <= 1 + x + (e - 2)*x^2"]
    assert rc.prove(step, using=lemmas, timeout=600)
    with pytest.raises(rc.InputError, match="using"):
        rc.prove("1 < 2", using="1 <")
