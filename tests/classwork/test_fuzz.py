"""Whatever a code holds, it is read or refused with a message."""

import base64
import json
import zlib
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import bioenv
from bioenv.classwork import codes
from bioenv.classwork.assignment import Assignment, find_mission, read_assignment
from bioenv.classwork.attempt import Attempt
from bioenv.classwork.handouts import handouts
from bioenv.classwork.marking import mark
from bioenv.classwork.missions import MISSIONS
from bioenv.classwork.own import own_challenge
from bioenv.classwork.papers import papers_in_text
from bioenv.classwork.progress import Progress
from bioenv.classwork.results import read_result, result_code
from bioenv.classwork.verdict import judge
from bioenv.errors import BioenvError

COSTS = MISSIONS["costs"]
PROGRESS = Progress().named("Ana").record(Attempt.start(COSTS))
RESULT = result_code(PROGRESS, [COSTS, MISSIONS["outguess"]])
TABLE = Assignment.of(["costs"], own_challenge("single:1", bioenv.generate_world(2, 3, 2))).code

moves = st.from_regex(r"([012-]{15})?/([0-9]{1,3}[a-d]){0,3}/[0-9a-d]?/[0-3]{0,31}", fullmatch=True)
words = st.sampled_from([*MISSIONS, "challenge/4AFFQ", "rule/1/list:2", "os:system", "\ud800", ""])
leaves = st.none() | st.booleans() | st.integers() | st.floats() | st.text() | moves | words
values = st.recursive(leaves, lambda v: st.lists(v) | st.dictionaries(st.text(), v), max_leaves=4)


@st.composite
def changed(draw, data):
    """The data with one part, at any depth, replaced."""
    if not (isinstance(data, list | dict) and data and draw(st.integers(0, 7))):
        return draw(values)
    key = draw(st.sampled_from(list(data) if isinstance(data, dict) else range(len(data))))
    copy = data.copy()
    copy[key] = draw(changed(data[key]))
    return copy


def mark_text(text, assignment=None):
    return mark(papers_in_text(text), assignment)


def contents(code):
    return codes.unpack(code.partition("-")[2])


@given(changed(contents(RESULT)))
def test_a_forged_result_stops_nothing(data):
    marks = mark_text(f"RESULT1-{codes.pack(data)}\n{RESULT}")
    assert "Ana" in [student.name for student in marks.students]
    assert b"Ana" in marks.page.encode()
    assert b"Ana" in marks.csv.encode()


@given(changed(contents(TABLE)))
def test_a_forged_assignment_is_playable_or_refused(data):
    try:
        assignment = read_assignment(f"TASK1-{codes.pack(data)}")
    except BioenvError:
        return
    assert judge(Attempt.start(assignment.missions[-1]).act(0)).life.meetings
    assert all(page.encode() for page in handouts(assignment).values())


@given(changed(json.loads(PROGRESS.dumps())))
def test_changed_progress_is_usable_or_refused(data):
    try:
        progress = Progress.loads(json.dumps(data))
    except BioenvError:
        return
    assert progress.merge(PROGRESS).record(progress.resume(COSTS)).attempts(COSTS) >= 2


@given(st.sampled_from(list(MISSIONS.values())), moves | st.text())
def test_moves_are_judged_or_refused(mission, text):
    with suppress(BioenvError):
        attempt = Attempt.replay(mission, text)
        assert Attempt.replay(mission, attempt.moves).kind_of == attempt.kind_of
        assert len(judge(attempt).checks) == len(mission.goals)


@given(st.sampled_from(["", "M", "TASK1-", "RESULT1-", "rule/1/", "challenge/", "#"]), st.text())
def test_any_text(start, text):
    for read in (read_assignment, read_result, find_mission, Progress.loads, mark_text):
        with suppress(BioenvError):
            read(start + text)


def test_one_wrong_letter_never_gives_another_result():
    whole = read_result(RESULT)
    for place in range(len("RESULT1-"), len(RESULT)):
        for letters in ("", "A", "7", "QQ"):
            with suppress(BioenvError):
                assert read_result(RESULT[:place] + letters + RESULT[place + 1 :]) == whole


@pytest.mark.parametrize("packed", [b" " * 10**7, b"[" * 10**5], ids=["huge", "deep"])
def test_a_small_code_cannot_unpack_to_a_huge_one(packed):
    letters = base64.b32encode(zlib.compress(packed + b'["A",1,[]]') + bytes(5)).decode()
    with pytest.raises(BioenvError, match="cut short or changed"):
        read_result(f"RESULT1-{letters}")
