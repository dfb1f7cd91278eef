import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn import metrics

from bioenv import intervals
from bioenv.body import Body, meet
from bioenv.envs.lives import Life, settle
from bioenv.learning import measures
from bioenv.scoring.feedback import recovery


@given(st.lists(st.integers(-20, 6), min_size=1, max_size=60), st.integers(1, 60))
def test_settling_a_life_agrees_with_meeting_its_cells(rewards, full):
    energy, age, died, survived = full, 0, False, False
    while not (died or survived):
        energy, age, died, survived = meet(energy, age, rewards[age], full, len(rewards))
    lives = settle(rewards, Body(energy=full, length=len(rewards)))
    assert [column[0] for column in lives] == [sum(rewards[:age]), survived, age]


def test_intervals_are_students_and_wilsons():
    values = np.random.default_rng(0).normal(size=12)
    students = stats.ttest_1samp(values, 0).confidence_interval()
    assert intervals.estimate(values).interval == pytest.approx(students)
    wilsons = stats.binomtest(int((values > 0).sum()), 12).proportion_ci(method="wilson")
    assert intervals.estimate(values > 0).interval == pytest.approx(wilsons)
    assert intervals.estimate([0.5]).interval is None


def test_the_interval_of_a_ratio_covers_the_truth_95_times_in_100():
    rng, covered = np.random.default_rng(0), []
    for _ in range(1000):
        below = rng.normal(10, 3, 50)
        _, low, high = intervals.of_ratio(0.6 * below + rng.normal(size=50), below)
        covered.append(low < 0.6 < high)
    assert np.mean(covered) == pytest.approx(0.95, abs=0.02)


def test_log_loss_and_calibration_tell_honest_from_overconfident():
    rng = np.random.default_rng(0)
    honest, weights = rng.dirichlet([3, 3, 3], 20_000), rng.dirichlet(np.full(20_000, 9))
    truth = rng.multinomial(1, honest).argmax(axis=1)
    expected = metrics.log_loss(truth, honest, sample_weight=weights)
    assert measures.log_loss(honest, truth, weights) == pytest.approx(expected)
    certain, wrong = np.eye(3)[honest.argmax(axis=1)], weights @ (honest.argmax(axis=1) != truth)
    assert measures.log_loss(certain, truth, weights) == pytest.approx(wrong * np.log(1000))
    errors = [
        measures.calibration_error(measures.reliability(p, truth, weights))
        for p in (honest, certain)
    ]
    assert errors == pytest.approx([0, wrong], abs=0.015)


def test_recovery_counts_the_cells_before_ten_right_in_a_row():
    kinds, actions = np.zeros((2, 200), int)
    actions[[50, 51, 60]] = 1  # recovers after 11; after the second mutation, at once
    actions[150:200:9] = 1  # never
    assert recovery(Life(kinds, kinds, actions, kinds)) == pytest.approx((11 + 0 + 50) / 3)


def test_the_interval_of_a_difference_is_newcombes():
    first, second = intervals.of_successes(56 / 70, 70), intervals.of_successes(48 / 80, 80)
    gap = intervals.of_difference(first, second)
    assert gap == pytest.approx((0.2, 0.0524, 0.3339), abs=1e-4)


@pytest.mark.parametrize("count", [2, 50, 51, 100, 10_000])
def test_students_interval_agrees_with_scipy(count):
    margin = stats.t.ppf(0.975, count - 1) / np.sqrt(count - 1)
    assert intervals.of_mean(0, 1, count).high == pytest.approx(margin, rel=1e-6)
