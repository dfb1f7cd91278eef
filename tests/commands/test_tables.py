import csv
import io
import json
from pathlib import Path

import pytest
from PIL import Image

import bioenv

NEW = (
    "id;age;home;breath;wings;colour;kind\nZed;140;moon;fire;huge;red;x\nAl;7,5;cave;fire;;pink;y\n"
)
KIND_OF = {"red": "a", "blue": "b", "green": "c"}
DRAGONS = ("--world", "example:dragons")


def test_a_saved_agent_classifies_rows_that_it_has_never_seen(bioenv_command):
    Path("new.csv").write_text(NEW)
    trained = bioenv_command("train", *DRAGONS, "--agent", "id3", "--out", "dragons.json")
    assert "learnt from all 120 rows" in trained
    assert trained.endswith("on the other 30: 1.000\n")
    output = bioenv_command("predict", "new.csv", "--agent", "dragons.json")
    assert output == bioenv_command("predict", "new.csv", *DRAGONS, "--agent", "id3")
    assert list(csv.reader(io.StringIO(output))) == [
        ["id", "age", "home", "breath", "wings", "colour", "given_kind", "kind"],
        ["Zed", "140", "moon", "fire", "huge", "red", "x", "sleepy"],
        ["Al", "7,5", "cave", "fire", "", "pink", "y", "grumpy"],
    ]


def test_train_scores_only_the_rows_that_it_held_back(bioenv_command):
    output = bioenv_command("train", *DRAGONS, "--rows", 20, "--agent", "id3", "--out", "a.json")
    assert "on the 100 rows that it was not given" in output


def test_inspect_counts_a_table(bioenv_command):
    output = bioenv_command("inspect", *DRAGONS, "--kind", "home", "--out", "dragons.png")
    assert "cave 48 40.0%" in " ".join(output.split())
    assert "grumpy (35)" in output
    assert Image.open("dragons.png").format == "PNG"
    assert "27 rows, 3 attributes" in bioenv_command("inspect", "--world", "generated:3x3x2")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("predict example:spin --agent a.json --labels example:spin", "--labels would be ignored"),
        ("predict example:spin --agent a.json --rule list:7", "--rule would be ignored"),
        ("predict example:spin --agent a.json --world example:dragons", "was trained on cells"),
        ("predict example:spin --labels example:spin --kind x", "needs --world"),
        ("predict example:spin --labels example:spin --rows 5", "needs --world"),
        ("predict example:potions --world example:dragons", "with the columns colour, wings"),
        ("train --world generated:3 --out b.json", "such as generated:8x4x3"),
        ("predict example:dragons --world example:dragons --agent oracle", "only a reference"),
        ("inspect", "name a table"),
    ],
)
def test_input_that_would_be_ignored_is_refused(bioenv_command, arguments, message):
    bioenv_command("train", "--agent", "id3", "--rule", "list:7", "--out", "a.json")
    assert message in bioenv_command(*arguments.split(), status=2)


@pytest.mark.parametrize(
    "test_rows", ["z,red,2,a\nz,blue,35,b\nz,pink,9,d\nz,red,1,", "z,red,2,a\nz,red,5,a"]
)
def test_a_training_file_and_a_test_file_share_their_kinds_and_words(bioenv_command, test_rows):
    rows = [f"x,{colour},{3 * n},{kind}" for n in range(14) for colour, kind in KIND_OF.items()]
    Path("train.csv").write_text("\n".join(["shop,colour,size,class", *rows]))
    Path("test.csv").write_text(f"shop,colour,size,class\n{test_rows}")
    files = ("--world", "test.csv", "--labels", "train.csv")
    result = json.loads(bioenv_command("evaluate", *files, "--agent", "id3", "--json"))
    is_mixed = "pink" in test_rows
    assert result["kinds"] == list("abcd" if is_mixed else "abc")
    assert result["accuracy"] == pytest.approx(2 / 3 if is_mixed else 1)
    assert "green" in result["learnt"]
    from_python = bioenv.evaluate("id3", world="test.csv", labels="train.csv")
    assert from_python.confusion == result["confusion"]


def test_a_generated_world_can_be_named_in_python():
    assert bioenv.read_world("generated:4x3x2:5") == bioenv.generate_world(4, 3, 2, 5)
    assert bioenv.evaluate("id3", world="generated:4x3x2", episodes=2).kinds == ["kind1", "kind2"]


def test_predict_answers_rows_that_start_with_a_hash(bioenv_command):
    rows = ["# hatched in May", "#1,red,tiny,fire,cave,9", "Al,red,tiny,ice,cave,9", "#3,,,,,140"]
    Path("new.csv").write_text("\n".join(["name,colour,wings,breath,home,age", *rows]))
    output = bioenv_command("predict", "new.csv", *DRAGONS, "--agent", "id3")
    assert [row[0] for row in csv.reader(io.StringIO(output))] == ["name", "#1", "Al", "#3"]


def test_a_comparison_remembers_the_columns_that_it_ignored(bioenv_command):
    options = ("--ignore", "age", "--ignore", "home", "--tasks", 2, "--curve", "none", "--jobs", 1)
    bioenv_command("compare", *DRAGONS, *options, "--agents", "id3", "--out", "run")
    assert "--ignore age,home" in json.loads(Path("run/settings.json").read_text())["command"]
