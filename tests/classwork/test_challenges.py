import json
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from bioenv.classwork.attempt import Attempt
from bioenv.classwork.challenge import ALPHABET, DIFFICULTIES, Challenge
from bioenv.classwork.verdict import judge
from bioenv.errors import BioenvError
from bioenv.rules import parse_rule

RELEASED = json.loads(Path(__file__).with_name("challenges-v1.json").read_text())


@pytest.mark.parametrize("old", RELEASED, ids=lambda old: old["code"])
def test_a_code_that_was_handed_out_keeps_its_task(old, plays):
    mission = Challenge.from_code(old["code"]).mission
    assert (mission.rule.kinds == parse_rule(old["rule"]).kinds).all()
    assert [list(mission.given.cells), list(mission.given.kinds)] == [old["cells"], old["kinds"]]
    assert [met.cell for met in judge(plays.intended(mission)).life.meetings] == old["met"]


def test_a_code_is_read_as_people_type_it():
    for typed in ("4affq", " 4 A F F Q\n", "4A-FFQ", "'4AFFQ'."):
        assert Challenge.from_code(typed).code == "4AFFQ"
    assert Challenge.from_code("22 2-22").seed == 0


def test_any_one_typo_is_refused():
    code = "4AFFQ"
    typos = {code[:i] + letter + code[i + 1 :] for i in range(5) for letter in ALPHABET + "0OI"}
    for typo in typos - {code} | {"", code[:-1], code + "2", "A4FFQ"}:
        with pytest.raises(BioenvError, match="no challenge code"):
            Challenge.from_code(typo)


def test_the_machine_finds_harder_challenges_harder():
    rng, right = np.random.default_rng(0), []
    for difficulty in DIFFICULTIES:
        drawn = [Challenge.draw(rng, difficulty) for _ in range(25)]
        assert {Challenge.from_code(each.code).difficulty for each in drawn} == {difficulty}
        assert min(min(Counter(each.task.labels.kinds).values()) for each in drawn) >= 3
        right.append(np.mean([judge(Attempt.start(each.mission)).rival.right for each in drawn]))
    assert right[0] > right[1] + 1 > right[2] + 2


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_knowing_the_rule_wins_and_one_action_loses(difficulty, plays):
    rng = np.random.default_rng(1)
    for _ in range(5):
        mission = Challenge.draw(rng, difficulty).mission
        assert judge(plays.intended(mission)).won
        assert not any(judge(plays.acted(mission, [action] * 30)).won for action in range(3))
