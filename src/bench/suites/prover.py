"""`prove` on the corpus, beside Z3 and cvc5, with 3 s a claim. A claim counts when it gets its known verdict."""
import json
import statistics
import subprocess
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from harness import ROOT, Row, program
from smt import Inexpressible, Query

SECONDS = 3
SOLVERS = {"Z3": ["z3", "-in", f"-T:{SECONDS}"], "cvc5": ["cvc5", "--lang=smt2", f"--tlimit={SECONDS}000"]}
LEMMA_3 = "forall int T in [8008, inf): 4/5*c_spike*eps_3(T)*T >= T^(3/4)/50^3"
SHARP = "forall int T in [4, inf): 2*sqrt(T*ln(floor(sqrt(T)))) + T/floor(sqrt(T)) <= c*sqrt(T*ln(T))"


def solver_score(name: str, entries: list[dict[str, str]]) -> int:
    def decides(entry: dict[str, str]) -> bool:
        try:
            query = Query(entry["claim"], has_exp=name == "cvc5").text()
        except Inexpressible:
            return False
        answer = subprocess.run(SOLVERS[name], input=query, capture_output=True, text=True).stdout
        return answer.strip() == ("unsat" if entry["expect"] == "true" else "sat")

    with ThreadPoolExecutor(2) as pool:
        return sum(pool.map(decides, entries))


def run() -> Iterator[Row]:
    for path in sorted((ROOT / "property-tests/prover/claims").glob("*.json")):
        entries = json.loads(path.read_text())
        runs = [program("prove", entry["claim"], "--timeout", str(SECONDS), statuses=(0, 1, 3)) for entry in entries]
        decided = sum(run.status == (entry["expect"] != "true") for run, entry in zip(runs, entries))
        for name in SOLVERS:
            yield Row(f"{path.stem}: decided, of {len(entries)}", decided, solver_score(name, entries), name, unit="")
        yield Row(f"{path.stem}: median", statistics.median(run.seconds for run in runs), target="under 50 ms")
    yield Row("a trivial command", program("eval", "1 + 1", repeat=20).seconds, target="20 ms")
    yield Row("best, Theorem 1's constant", program("best", SHARP, "--constant", "c").seconds)
    yield Row("prove --all, Lemma 3", program("prove", LEMMA_3, "--ledger", "trade", "--all", statuses=(1,)).seconds)
