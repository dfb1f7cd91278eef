import html
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

import bioenv
from bioenv.classwork.assignment import Assignment
from bioenv.classwork.handouts import MYSTERIES, SHEETS, handouts
from bioenv.classwork.missions import MISSIONS
from bioenv.classwork.own import own_challenge
from bioenv.classwork.verdict import judge
from bioenv.cli import group
from bioenv.language import set_language, tr

DOCS = Path(__file__).parents[2] / "docs" / "teach"


def text_of(page):
    return html.unescape(re.sub(r"<style>.*?</style>|<[^>]*>", "\n", page, flags=re.S))


def test_one_command_writes_three_pages_in_each_language(tmp_path):
    CliRunner().invoke(group, ["handouts", "--out", str(tmp_path)], catch_exceptions=False)
    for language in ("en", "es"):
        pages = {path.name: path.read_text("utf-8") for path in (tmp_path / language).iterdir()}
        assert sorted(pages) == ["answers.html", "cards.html", "worksheet.html"]
        assert all(f'<html lang="{language}">' in page for page in pages.values())
        assert pages["cards.html"].count("<img") == 15 + MYSTERIES


def test_only_the_key_holds_the_answers():
    pages = {name: text_of(page) for name, page in handouts().items()}
    for name, mission in MISSIONS.items():
        sheet = SHEETS[name]
        assert sheet["question"] in pages["worksheet.html"]
        for secret in (mission.rule.in_words(), sheet["solution"], sheet["answer"]):
            assert [page for page, text in pages.items() if secret in text] == ["answers.html"]


def test_the_key_gives_the_kinds_of_the_mystery_cards_of_a_table(plays):
    rows = [
        f"<i>{size}</i>,{'abcd'[i % 4]},{size.upper()}"
        for i, size in enumerate(["big", "wee"] * 30)
    ]
    world = bioenv.read_world(("t.csv", "\n".join(["size,letter,kind", *rows]).encode()), "kind")
    challenge = own_challenge(None, world)
    pages = handouts(Assignment.of((), challenge))
    assert "<i>big" not in pages["cards.html"]
    shown = re.findall("big|wee", text_of(pages["cards.html"]).partition("Mystery cards")[2])
    in_the_game, told = (
        re.findall("<li>(BIG|WEE)<", part) for part in pages["answers.html"].split("Mystery cards")
    )
    actions = [world.kinds.index(kind) for kind in in_the_game]
    assert judge(plays.acted(challenge.mission, actions)).figure == "30/30"
    assert told == [size.upper() for size in shown]
    assert "fits 60 of the 60 rows" in pages["answers.html"]
    assert "if size is" in pages["answers.html"]
    assert told.count("BIG") == told.count("WEE") == MYSTERIES / 2


def test_every_sentence_can_be_translated():
    set_language("pseudo")
    for page in handouts().values():
        assert not re.search("[a-z]", re.sub(r"\[.*\]", "", text_of(page)))


@pytest.mark.parametrize(("language", "guide"), [("en", "teaching.md"), ("es", "teaching.es.md")])
def test_the_guide_agrees_with_the_answer_key(language, guide):
    set_language(language)
    text = " ".join((DOCS / guide).read_text("utf-8").split())
    for name, mission in MISSIONS.items():
        for sentence in (mission.title, *map(tr, SHEETS[name].values())):
            assert sentence in text
