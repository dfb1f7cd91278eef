import json
from functools import reduce
from itertools import count
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bioenv.classwork.attempt import Attempt
from bioenv.classwork.missions import MISSIONS
from bioenv.classwork.progress import Progress
from bioenv.errors import BioenvError

COSTS, DUEL, FIRST, LAB = (
    MISSIONS[n] for n in ("costs", "outguess", "first-rule", "fewest-labels")
)
CLOCK = count(10**18, 10**9)
cautions = st.lists(st.sampled_from(COSTS.knobs[0].values), max_size=4)


def after(progress, values):
    attempts = (Attempt.start(COSTS).set("caution", value) for value in values)
    with mock.patch("time.time_ns", CLOCK.__next__):  # a person takes seconds over an attempt
        return reduce(Progress.record, attempts, progress)


def test_a_win_outlasts_later_losses_and_the_first_attempt_is_kept():
    progress = after(Progress(), [1, 0.2, 0])
    record = progress.of(COSTS)
    assert (progress.won(COSTS), progress.attempts(COSTS)) == (True, 3)
    kept = [Attempt.replay(COSTS, run.moves).settings for run in (record.first, record.best)]
    assert kept == [(1,), (0.2,)]
    assert (progress.won(DUEL), progress.attempts(DUEL)) == (False, 0)


def test_the_best_win_has_the_fewest_labels(plays):
    five = plays.intended(LAB)
    six = five.ask_lab(next(c for c in LAB.world.spawnable[::-1].tolist() if c not in five.kind_of))
    assert Progress().record(six).record(five).record(six).of(LAB).best.moves == five.moves


@given(cautions, cautions, cautions)
def test_two_tabs_merge_in_either_order_and_lose_nothing(shared, left, right):
    saved = after(Progress(), shared)
    one, other = after(saved, left).named("Ana"), after(saved, right)
    merged = one.merge(other)
    assert merged == other.merge(one) == merged.merge(one) == Progress.loads(merged.dumps())
    assert merged.won(COSTS) == (one.won(COSTS) or other.won(COSTS))
    assert merged.attempts(COSTS) == len(shared) + len(left) + len(right)
    assert merged.name == "Ana"


def test_unfinished_work_comes_back_and_is_not_counted():
    sorting, acting = Attempt.start(FIRST).label(FIRST.dealt[3], 2), Attempt.start(DUEL).act(1)
    progress = Progress.loads(Progress().keep(sorting).keep(acting).dumps())
    assert (progress.resume(FIRST), progress.resume(DUEL)) == (sorting, acting)
    assert progress.attempts(FIRST) == 0
    assert progress.resume(COSTS) == Attempt.start(COSTS)
    assert progress.record(acting).resume(DUEL) == Attempt.start(DUEL)


def test_version_1_opens_and_missions_that_we_lack_are_kept():
    document = json.loads(Path(__file__).with_name("progress-v1.json").read_text())
    document["missions"]["a-later-mission"] = document["missions"]["costs"]
    progress = Progress.loads(json.dumps(document))
    assert (progress.name, progress.won(COSTS), progress.attempts(COSTS)) == ("Student 1", True, 2)
    assert json.loads(Progress().merge(progress).dumps()) == document


def test_a_name_is_one_short_line():
    assert Progress().named("  Jose\u0301\n\u202eLuis\x00 ").name == "José Luis"
    assert len(Progress().named("a" * 1000).name) == 60


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "damaged"),
        ("[" * 10**5, "damaged"),
        ('{"version": 1}', "damaged"),
        ('{"version": 2}', "newer"),
    ],
    ids=["empty", "deep", "half", "newer"],
)
def test_other_documents_are_refused(text, cause):
    with pytest.raises(BioenvError, match=cause):
        Progress.loads(text)
