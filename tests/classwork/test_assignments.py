import json
import re
from itertools import combinations
from pathlib import Path

import pytest
from click.testing import CliRunner

import bioenv
from bioenv.classwork.assignment import (
    Assignment,
    choose_missions,
    find_mission,
    is_assignment_file,
    open_assignment,
    read_assignment,
)
from bioenv.classwork.challenge import ALPHABET, Challenge
from bioenv.classwork.missions import MISSIONS
from bioenv.classwork.own import own_challenge
from bioenv.classwork.verdict import judge
from bioenv.cli import group
from bioenv.errors import BioenvError

RULE = "if outer colour is red or blue then Enemy, otherwise Food"
RELEASED = json.loads(Path(__file__).with_name("assignments-v1.json").read_text())


def assign(*arguments):
    result = CliRunner().invoke(group, ["assign", *map(str, arguments)], catch_exceptions=False)
    return read_assignment(result.stdout)


@pytest.fixture(scope="module")
def assignments():
    dragons = bioenv.read_world("example:dragons")
    challenges = (None, Challenge(77), own_challenge(RULE, seed=3), own_challenge(None, dragons))
    return [Assignment.of(["drift", "costs"], challenge) for challenge in challenges]


def test_a_code_a_link_and_a_file_give_the_same_work(assignments):
    for assignment in assignments:
        code, link = assignment.code, assignment.link("https://example.org/game/#old")
        wrapped = "\r\n".join(code[i : i + 40] for i in range(0, len(code), 40))
        quoted, file = wrapped.replace("\n", "\n> "), "\ufeff" + assignment.file_text
        for text in (code, f" {code.lower()} ", link, wrapped, quoted, file):
            again = read_assignment(text)
            assert again == assignment
            assert again.missions == assignment.missions
            assert again.missions[-1].given == assignment.missions[-1].given
        assert link == f"https://example.org/game/#{code}"
        assert is_assignment_file(assignment.file_text.encode())
    assert [len(assignment.code) for assignment in assignments[:2]] == [6, 12]


@pytest.mark.parametrize("old", RELEASED, ids=lambda old: old["missions"][-1][:9])
def test_version_1_codes_keep_their_work(old, plays):
    missions = read_assignment(old["code"]).missions
    assert [mission.id for mission in missions] == old["missions"]
    assert list(missions[-1].dealt) == old["dealt"]
    assert plays.true_actions(missions[-1])[:30] == old["answers"]


def test_every_choice_of_missions_has_its_own_code():
    choices = [some for count in range(1, 10) for some in combinations(MISSIONS, count)]
    assert [read_assignment(Assignment.of(some).code).mission_ids for some in choices] == choices


def test_a_typo_in_a_short_code_is_refused():
    code = Assignment.of(MISSIONS, Challenge(77)).code
    places = [place for place, letter in enumerate(code) if letter != "-"]
    for typo in {code[:i] + letter + code[i + 1 :] for i in places for letter in ALPHABET} - {code}:
        with pytest.raises(BioenvError, match="Check its"):
            read_assignment(typo)


def test_a_teachers_challenge_can_be_won_and_lost(assignments, plays):
    for mission in (assignment.missions[-1] for assignment in assignments[2:]):
        assert judge(plays.intended(mission)).won
        assert not any(judge(plays.acted(mission, [action] * 30)).won for action in range(3))


def test_a_rules_challenge_is_found_by_its_id_and_a_tables_is_not(assignments):
    by_rule, by_table = (assignment.missions[-1] for assignment in assignments[2:])
    assert find_mission(by_rule.id).given == by_rule.given
    with pytest.raises(BioenvError, match="give its assignment"):
        find_mission(by_table.id)


def test_a_long_table_is_sampled():
    assignment = Assignment.of((), own_challenge("list:1", bioenv.generate_world(12, 4, 3)))
    assert assignment.missions[0].world.size == 100
    assert len(assignment.code) < 2000


def test_missions_are_chosen_by_number_or_name():
    assert choose_missions("1 - 2, Costs;9") == ["first-rule", "biased-sample", "costs", "outguess"]
    assert choose_missions("ALL") == list(MISSIONS)


def test_the_command(tmp_path):
    assert assign().mission_ids == tuple(MISSIONS)
    assert assign("--challenge", "4affq").code == "4AFFQ"
    hard = assign("1-2", "--challenge", "Hard", "--seed", 4, "--site", "https://example.org/")
    assert (len(hard.missions), hard.challenge.difficulty) == (3, "hard")
    assert assign("--rule", RULE, "--seed", 3).challenge == own_challenge(RULE, seed=3)
    on_table = assign("--world", "example:potions", "--out", tmp_path / "work.txt")
    assert read_assignment((tmp_path / "work.txt").read_text()) == on_table


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["10"], "numbered from 1 to 9"),
        (["cots"], "Did you mean costs"),
        (["--challenge", "tough"], "easy, medium, hard or a code"),
        (["--challenge", "easy", "--rule", RULE], "only one challenge"),
        (["--rule", "else Food"], "of one kind"),
        (["--rule", "colour=Pink -> Food"], "rule clause 1"),
        (["--kind", "type"], "--world"),
        (["--seed", "1"], "--seed needs"),
        (["--site", "example.org"], "https://"),
        (["--world", "generated:40x3x3", "--rule", "single:1"], "30 columns. This table has 40"),
        (["--world", "generated:4x3x7", "--rule", "single:1"], "6 kinds. This table has 7"),
        (["--out", __file__], "exists already"),
    ],
)
def test_bad_input_names_its_cause(arguments, cause):
    with pytest.raises(BioenvError, match=cause):
        assign(*arguments)


def test_a_teacher_who_reads_only_spanish(tmp_path, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "es")
    table = tmp_path / "árboles.csv"
    rows = [f"Árbol {i};{i},5;{'Álamo' if i > 9 else 'Pino'}" for i in range(20)]
    table.write_text("\n".join(["Patio;;", "Nombre;Altura;Especie", *rows]), "cp1252")
    told = CliRunner().invoke(group, ["assign", "1", "--world", str(table)]).stderr
    assert "Los tipos salen de la columna Especie" in told
    assert "Enseña al virus" in told
    assignment = assign("todas", "--challenge", "facil")
    assert (len(assignment.missions), assignment.challenge.difficulty) == (10, "easy")
    with pytest.raises(BioenvError, match="del 1 al 9"):
        assign("10")


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("assign --help --lang es", 0, "Crea una tarea"),
        ("handouts --lang=ES --help", 0, "Opciones:"),
        ("marks --help", 0, "Options:"),
        ("marks --lang es", 2, "Falta indicar RESULTADOS"),
        ("marks --salida x --lang es", 2, "No existe la opción '--salida'"),
        ("marks --lang es a --out", 2, "--out necesita un valor"),
        ("assign --seed x --lang es", 2, "Un número entero"),
        ("handouts mi tarea --lang es", 2, "comillas"),
        ("marks", 2, "Missing argument"),
    ],
)
def test_help_and_mistakes_in_options_come_in_the_readers_language(line, status, words):
    done = CliRunner().invoke(group, line.split())
    assert done.exit_code == status
    assert words in done.output
    assert "es" not in line.lower() or not re.search("Usage|the ", done.output)


def test_the_rule_is_echoed_with_the_clause_that_never_applies():
    rule = "outer_color=Red -> Enemy; outer_color=Red -> Target; else Food"
    lines = CliRunner().invoke(group, ["assign", "--rule", rule]).stderr.splitlines()[-5:-2]
    assert ["never applies" in line for line in lines] == [False, True, False]
    assert lines[-1].strip() == "Otherwise Food."


def test_the_advice_for_a_long_code_saves_that_same_code(tmp_path):
    arguments = ["assign", "--world", "example:dragons"]
    first = CliRunner().invoke(group, arguments)
    seed = first.stderr.partition("--seed ")[2].split()[0]
    CliRunner().invoke(group, [*arguments, "--seed", seed, "--out", str(tmp_path / "task.txt")])
    assert open_assignment(str(tmp_path / "task.txt")).code == first.stdout.strip()


@pytest.mark.parametrize("own", [False, True])
def test_codes_as_apps_and_windows_pass_them_on(own, tmp_path):
    assignment = Assignment.of(["costs"], own_challenge("list:3") if own else Challenge(5))
    link = assignment.link("https://example.org/?a=b")
    for text in (f"{link}?utm_source=x", f"{link}&sa=D", link.replace("-", "\N{EN DASH}")):
        assert read_assignment(text).code == assignment.code
    (tmp_path / "task.txt").write_text(assignment.file_text, "utf-16")
    assert open_assignment(str(tmp_path / "task.txt")).code == assignment.code
    with pytest.raises(BioenvError, match="its whole name"):
        open_assignment(str(tmp_path / "task"))
