import json
from pathlib import Path

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier

import bioenv
from bioenv.envs.score import few_shot_score

SOURCE = """
import numpy as np

import bioenv
from bioenv.cells import cell_ids

class Frozen:
    def predict(self, X): return bioenv.parse_rule(open("weights.txt").read()).kinds[cell_ids(X)]

class Lives:
    def fit_body(self, rule, body): self.kinds = rule.kinds
    def predict(self, X): return self.kinds[cell_ids(X)]

class Titled:
    given = "a title of its own"
    def fit(self, X, y): self.X, self.y = X, y
    def predict(self, X): return self.y[(X @ self.X.T).argmax(axis=1)]

class Needs20(Titled):
    def fit(self, X, y): self.X, self.y = X[range(20)], y

class Buggy(Titled):
    def helper(self): return np.dot([1, 2], [1, 2, 3])
    def fit(self, X, y): self.helper()
"""
WITH_TORCH = """
import torch

class Torch:
    def __init__(self): self.layer = torch.nn.Linear(19, 3).double()
    def fit(self, X, y): pass
    def predict(self, X): return self.layer(torch.tensor(X)).argmax(1).numpy()
"""


@pytest.fixture
def mine(bioenv_command, tmp_path, monkeypatch):
    module = f"own_{tmp_path.name}"
    Path(f"{module}.py").write_text(SOURCE)
    Path("weights.txt").write_text("xor:3")
    monkeypatch.syspath_prepend(tmp_path)
    return module


def test_a_class_or_an_object_scores_as_its_name_does():
    by_name = bioenv.evaluate("sklearn.tree:DecisionTreeClassifier", rule="list:7", seed=2)
    tree = DecisionTreeClassifier(random_state=2)
    for agent in (DecisionTreeClassifier, tree):
        assert bioenv.evaluate(agent, rule="list:7", seed=2).confusion == by_name.confusion
    assert not hasattr(tree, "classes_")
    assert few_shot_score("id3", 4) == few_shot_score(bioenv.make_agent("id3"), 4)


def test_compare_asks_for_names(tmp_path):
    with pytest.raises(bioenv.BioenvError, match="module:Name"):
        bioenv.compare([DecisionTreeClassifier, "id3"], tmp_path)


def test_an_agent_needs_no_fit(mine, bioenv_command):
    assert bioenv.evaluate(f"{mine}:Lives", rule="list:7").accuracy == 1
    bioenv_command("train", "--agent", f"{mine}:Frozen", "--rule", "xor:3", "--out", "kept.json")
    result = json.loads(bioenv_command("evaluate", "--agent", "kept.json", "--json"))
    assert result["accuracy"] == 1
    assert result["given"].startswith("its own training")


def test_a_trained_agent_is_ranked_only_under_a_given_rule(mine):
    plan = {"agents": f"{mine}:Frozen,majority", "tasks": 2, "curve": [], "jobs": 1}
    assert bioenv.compare(**plan, out="families").ranked == ["majority"]
    assert bioenv.compare(**plan, out="one", rule="xor:3").ranked == [f"{mine}:Frozen", "majority"]


def test_a_title_of_its_own_does_not_cost_an_agent_its_leave_one_out_accuracy(mine):
    labels = bioenv.read_labels("example:spin")
    result = bioenv.evaluate(f"{mine}:Titled", labels=labels)
    nearest = (labels.X @ labels.X.T - 99 * np.eye(15)).argmax(axis=1)
    assert result.leave_one_out_accuracy == pytest.approx(np.mean(labels.y[nearest] == labels.y))
    assert result.given == "a title of its own"


def test_the_seed_reaches_torch(mine):
    Path(f"{mine}.py").write_text(WITH_TORCH)
    first, again, other = (
        bioenv.evaluate(f"{mine}:Torch", rule="list:7", seed=seed).confusion for seed in (1, 1, 2)
    )
    assert first == again != other


def test_an_error_names_the_line(mine):
    line = SOURCE[: SOURCE.index("def helper")].count("\n") + 1
    with pytest.raises(bioenv.BioenvError, match=f"in fit, at line {line} of {mine}.py: Value"):
        bioenv.evaluate(f"{mine}:Buggy")


def test_old_results_are_never_shown_for_a_changed_agent(mine, bioenv_command):
    command = f"compare --agents {mine}:Frozen --rule xor:3 --tasks 2 --jobs 1 --out run".split()
    bioenv_command(*command)
    bioenv_command(*command)
    before = Path("run/results.csv").read_bytes()
    Path("weights.txt").write_text("list:1")
    assert "no longer gives" in bioenv_command(*command, status=2)
    Path(f"{mine}.py").write_text(SOURCE + "\n")
    assert f"before {mine}:Frozen was edited" in bioenv_command(*command, status=2)
    assert Path("run/results.csv").read_bytes() == before


def test_an_agent_that_finished_only_points_of_the_curve_resumes(mine):
    needs_20 = f"{mine}:Needs20"
    for _ in range(2):
        summary = bioenv.compare([needs_20, "id3"], "run", tasks=2, curve=[30], jobs=1)
        assert list(summary.failures) == [needs_20]
