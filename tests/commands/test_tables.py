import csv
import io
from pathlib import Path

import pytest
from PIL import Image

NEW = (
    "id;age;home;breath;wings;colour;kind\nZed;140;moon;fire;huge;red;x\nAl;7,5;cave;fire;;pink;y\n"
)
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
        ("predict example:dragons --world example:dragons --agent oracle", "yardstick"),
        ("inspect", "--world FILE"),
    ],
)
def test_input_that_would_be_ignored_is_refused(bioenv_command, arguments, message):
    bioenv_command("train", "--agent", "id3", "--rule", "list:7", "--out", "a.json")
    assert message in bioenv_command(*arguments.split(), status=2)
