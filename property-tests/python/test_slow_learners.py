"""`conform` on learners.py. Each run is seeded, and rejects a correct learner with probability at most 1e-6."""
import learners
import pytest
import regretcheck as rc

# Those of a default run that the clock does not cut short.
ROUNDS = {"price-hedge": 210_000, "blind-exp3": 210_000, "exp2": 100_000}


@pytest.mark.parametrize("title", learners.CORRECT)
def test_a_correct_learner_conforms(title):
    learner = learners.CORRECT[title]
    assert rc.conform(learner.name, learner, rounds=ROUNDS[learner.name] // 4)


@pytest.mark.parametrize("title", learners.FAULTY)
def test_a_faulty_learner_differs(title):
    learner = learners.FAULTY[title]
    assert not rc.conform(learner.name, learner, rounds=ROUNDS[learner.name])
