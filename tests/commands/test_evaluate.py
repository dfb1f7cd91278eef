import csv
import io
import json
import warnings
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from scipy import stats

import bioenv
from bioenv.cells import KINDS
from bioenv.labels import EXAMPLES


def test_the_recipe_scores_near_its_reference(bioenv_command):
    result = json.loads(bioenv_command("evaluate", "--episodes", 400, "--json"))
    assert result["accuracy"] == pytest.approx(0.79, abs=0.03)
    assert np.trace(result["confusion"]) == pytest.approx(result["accuracy"])
    survivors = stats.binomtest(round(400 * result["survival_rate"]), 400)
    assert result["survival_interval"] == pytest.approx(survivors.proportion_ci(method="wilson"))
    assert result["return_interval"][0] < result["mean_return"] < result["return_interval"][1]


def test_the_floor_and_the_ceiling():
    guessing, knowing = bioenv.evaluate("random"), bioenv.evaluate("oracle")
    assert guessing.accuracy == pytest.approx(1 / 3, abs=0.02)
    assert (guessing.survival_rate, knowing.survival_rate, knowing.accuracy) == (0, 1, 1)


@pytest.mark.parametrize("seed", range(6))
def test_the_first_life_is_the_one_that_the_environment_gives(seed):
    agent = bioenv.fit_task(bioenv.make_agent("mlp", seed), bioenv.make_task("xor:3", seed=seed))
    env = gymnasium.make("bioenv/Body-v0", rule="xor:3")
    (cell, _), total, died, survived = env.reset(seed=seed), 0, False, False
    while not (died or survived):
        cell, reward, died, survived, _ = env.step(agent.predict(cell)[0])
        total += reward
    result = bioenv.evaluate("mlp", rule="xor:3", episodes=1, seed=seed)
    assert (result.mean_return, result.survival_rate) == (total, survived)


def test_an_inferred_truth_is_declared(bioenv_command):
    output = bioenv_command("evaluate", "--agent", "id3", "--labels", "example:colours")
    assert "inferred from the labels" in output
    assert "Leave-one-out accuracy   1.000" in output
    assert "outer_color=Green -> Food (" in output


def test_predict_agrees_with_the_agent_and_its_saved_file(bioenv_command):
    lesson = ("--labels", EXAMPLES["spin"], "--seed", 5)
    output = bioenv_command("predict", EXAMPLES["shapes"], *lesson)
    labels, cells = bioenv.read_labels("example:spin"), bioenv.read_labels("example:shapes")
    expected = bioenv.make_agent("mlp", seed=5).fit(labels.X, labels.y).predict(cells.X)
    assert [row["kind"] for row in csv.DictReader(io.StringIO(output))] == [
        KINDS[k] for k in expected
    ]
    bioenv_command("train", *lesson, "--out", "mine.json")
    assert bioenv_command("predict", EXAMPLES["shapes"], "--agent", "mine.json") == output
    saved, fresh = (
        json.loads(bioenv_command("evaluate", "--json", "--seed", 5, *how))
        for how in (("--agent", "mine.json"), lesson[:2])
    )
    assert saved["mean_return"] == fresh["mean_return"]


def test_a_chatty_agent_from_the_current_folder_leaves_the_json_whole(bioenv_command):
    Path("chatty.py").write_text(
        "class Mine:\n"
        "    def fit(self, X, y): print('learning')\n"
        "    def predict(self, X): return [2] * len(X)\n"
    )
    output = bioenv_command("evaluate", "--agent", "chatty:Mine", "--rule", "else Food", "--json")
    assert json.loads(output)["mean_return"] == 600


def test_train_never_overwrites_another_sort_of_file(bioenv_command):
    Path("labels.csv").write_text(text := EXAMPLES["spin"].read_text())
    assert "kept" in bioenv_command(
        "train", "--labels", "labels.csv", "--out", "labels.csv", status=2
    )
    assert Path("labels.csv").read_text() == text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("evaluate --labels missing.csv", "missing.csv: cannot be read"),
        ("evaluate --episodes 0", "episodes must be"),
        ("evaluate --rule list", "FAMILY:SEED"),
        ("evaluate --agent mlp(learning_rate=50)", "learning rate"),
        ("predict example:spin", "--labels"),
        ("predict . --rule list:7", "cannot be read"),
        ("compare --agents mlp,mlp --out x", "named twice"),
        ("compare --agents mlp --jobs 0 --out x", "jobs must be"),
    ],
)
def test_bad_input_is_one_message(bioenv_command, arguments, message):
    (line,) = bioenv_command(*arguments.split(), status=2).splitlines()
    assert message in line


def test_an_agents_warning_is_shown_once_and_not_for_every_task():
    class Grumbles:
        def fit(self, X, y):
            warnings.simplefilter("always")
            warnings.warn("old option", FutureWarning, stacklevel=1)

        def predict(self, X):
            return [0] * len(X)

    with pytest.warns(FutureWarning) as shown:
        bioenv.evaluate(Grumbles, episodes=5)
    assert len(shown) == 1
