import csv
import json
import re
import shlex
import shutil
from pathlib import Path

import numpy as np
import pytest
from scipy.stats import ttest_rel

import bioenv

QUICK = ("--tasks", 10, "--curve", 5)
USERS_AGENTS = """
import os
import numpy as np

class Dice:
    def __init__(self, note=""): pass
    def fit(self, X, y): pass
    def predict(self, X): return np.random.randint(3, size=len(X))

class Raises(Dice):
    def fit(self, X, y): raise RuntimeError("<b>no</b>")

class Dies(Dice):
    def fit(self, X, y): os._exit(1)
"""


@pytest.fixture
def users_agents(tmp_path, monkeypatch):
    module = f"mine_{tmp_path.name}"
    (tmp_path / f"{module}.py").write_text(USERS_AGENTS)
    monkeypatch.syspath_prepend(tmp_path)
    return module


def rows(folder, name="results.csv"):
    with Path(folder, name).open() as file:
        return [
            {key: value for key, value in row.items() if not key.endswith("_seconds")}
            for row in csv.DictReader(file)
        ]


def test_any_number_of_workers_gives_the_same_rows_and_outlives_a_crash(
    bioenv_command, users_agents
):
    agents = f"mlp,thompson,{users_agents}:Dice"
    bioenv_command("compare", "--agents", agents, *QUICK, "--jobs", 1, "--out", "one")
    with_crash = f"{users_agents}:Dies,{agents}"
    output = bioenv_command("compare", "--agents", with_crash, *QUICK, "--jobs", 2, "--out", "two")
    assert "Dies failed in 10 of 10" in output
    assert rows("one") == rows("two")[10:]
    assert len(rows("one")) == 30
    assert rows("one", "curve.csv") == rows("two", "curve.csv")


def test_a_dask_cluster_gives_the_same_rows(tmp_path):
    from distributed import LocalCluster

    plan = {"agents": "id3,ridge", "tasks": 6, "curve": []}
    bioenv.compare(**plan, out=tmp_path / "here", jobs=1)
    addresses = {"protocol": "tcp://", "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, processes=False, **addresses) as cluster:
        bioenv.compare(**plan, out=tmp_path / "there", cluster=cluster.scheduler_address)
        assert cluster.scheduler.n_tasks > 0
    assert rows(tmp_path / "here") == rows(tmp_path / "there")


def test_references_are_not_ranked_and_scores_match_evaluate(tmp_path):
    summary = bioenv.compare("random,oracle,id3", tmp_path, tasks=25, seed=3, curve=[], jobs=1)
    assert summary.ranked == ["id3", "random"]
    assert "<td>oracle (reference)</td>" in summary._repr_html_()
    assert summary.scores("oracle")["scaled_return"].mean == 1
    assert summary.scores("random")["scaled_return"].mean == pytest.approx(0, abs=0.02)
    alone = bioenv.evaluate("id3", episodes=25, seed=3)
    assert summary.scores("id3")["accuracy"].mean == pytest.approx(alone.accuracy)
    gap = summary.difference("id3", "random", family="xor").mean
    xor = [float(row["accuracy"]) for row in rows(tmp_path) if row["family"] == "xor"]
    assert gap == pytest.approx(np.mean(xor[10:]) - np.mean(xor[:5]), abs=1e-5)


def test_the_folder_holds_each_mean_and_paired_difference(tmp_path):
    options = {"tasks": 16, "split": "outside", "curve": [], "jobs": 1}
    summary = bioenv.compare("majority,id3,ideal", tmp_path, **options)
    with (tmp_path / "intervals.csv").open() as file:
        found = {tuple(row[:3]): row[3:] for row in csv.reader(file)}
    losses = [float(row["log_loss"]) for row in rows(tmp_path)]
    test = ttest_rel(losses[:16], losses[16:32]).confidence_interval()
    written = list(map(float, found["majority", "id3", "log_loss"]))
    assert written == pytest.approx([np.mean(test), *test], abs=1e-5)
    assert ("id3", "", "accuracy") in found
    assert ("id3", "", "score") not in found  # ideal is no ceiling outside the families
    with pytest.raises(bioenv.BioenvError, match="Did you mean log_loss"):
        summary.difference("id3", "majority", "logloss")


def test_a_failure_is_reported_and_users_text_stays_text(bioenv_command, users_agents):
    sly = f"{users_agents}:Dice(note='<script>$x^$[/b]')"
    bioenv_command("train", "--agent", "id3", "--rule", "list:1", "--out", "=1+1")
    agents = f"{users_agents}:Raises,{sly},=1+1"
    output = bioenv_command("compare", "--agents", agents, *QUICK, "--jobs", 1, "--out", "run")
    assert "Raises failed in 10 of 10" in output
    page = Path("run/report.html").read_text()
    assert "&lt;b&gt;no" in page
    assert "&lt;script&gt;" in page
    assert "<script" not in page
    assert not re.search(r"(src|href)=\"(?!data:)", page)
    assert rows("run")[-1]["agent"] == "'=1+1"
    assert "&lt;script&gt;" in bioenv.evaluate(sly, episodes=1)._repr_html_()


def test_an_interrupted_run_resumes(tmp_path):
    plan = {"agents": "id3,majority", "tasks": 10, "curve": [], "jobs": 1}

    def interrupt(agent, done, total):
        if done == 13:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        bioenv.compare(**plan, out=tmp_path / "cut", on_progress=interrupt)
    journal = tmp_path / "cut" / "journal.jsonl"
    journal.write_bytes(journal.read_bytes()[:-20])
    resumed = []
    for _ in range(2):
        bioenv.compare(
            **plan, out=tmp_path / "cut", on_progress=lambda *step: resumed.append(step[1])
        )
    assert resumed == list(range(13, 21))
    bioenv.compare(**plan, out=tmp_path / "whole")
    assert rows(tmp_path / "cut") == rows(tmp_path / "whole")


def test_only_damaged_lines_of_the_journal_are_run_again(tmp_path):
    plan = {"agents": "id3", "out": tmp_path, "tasks": 5, "curve": [], "jobs": 1}
    bioenv.compare(**plan)
    whole, journal = rows(tmp_path), tmp_path / "journal.jsonl"
    damage = [{"accuracy": "1"}, {"rule": 7}, {"confusion": [1]}, {"mistakes": [[600, 0, 1]]}, {}]
    lines = zip(journal.read_text().splitlines(), damage, strict=True)
    journal.write_text("\n".join(json.dumps(json.loads(line) | harm) for line, harm in lines))
    steps = []
    bioenv.compare(**plan, on_progress=lambda *step: steps.append(step))
    assert len(steps) == 4
    assert rows(tmp_path) == whole


def test_an_agent_that_failed_every_task_may_be_mended(tmp_path):
    source = "class A:\n  def fit(self, X, y): pass\n  def predict(self, X): return [0] * len(X)\n"
    file = tmp_path / "mine.py"
    file.write_text(source + "  def predict_proba(self, X): raise SystemExit\n")
    plan = {"agents": str(file), "out": tmp_path / "run", "tasks": 2, "curve": [5], "jobs": 1}
    assert bioenv.compare(**plan).failures
    file.write_text(source)
    assert bioenv.compare(**plan).ranked == [str(file)]


def test_another_run_is_never_overwritten_and_the_stated_command_repeats(bioenv_command):
    command = ("compare", "--agents", "majority", "--jobs", 1, *QUICK, "--out")
    bioenv_command(*command, "run")
    before = {path: path.read_bytes() for path in Path("run").iterdir()}
    assert "its seed is 0, not 1" in bioenv_command(*command, "run", "--seed", 1, status=2)
    assert before == {path: path.read_bytes() for path in Path("run").iterdir()}
    Path("results.csv").write_text("mine")
    assert "already holds a results.csv" in bioenv_command(*command, ".", status=2)
    stated = json.loads(Path("run/settings.json").read_text())["command"]
    bioenv_command(*shlex.split(stated)[1:], "--jobs", 1)
    assert rows("again") == rows("run")


def test_leave_one_out_never_shows_the_held_out_label(tmp_path):
    labels = bioenv.read_labels("example:spin")
    bioenv.compare("id3", tmp_path, labels=labels, jobs=1)
    expected = []
    for row in range(15):
        rest = labels.without(row)
        guess = bioenv.make_agent("id3").fit(rest.X, rest.y).predict(labels.X[row])
        expected.append(guess[0] == labels.kinds[row])
    assert [float(row["accuracy"]) for row in rows(tmp_path)] == expected
    assert not all(expected)
    assert "inferred from the labels" in (tmp_path / "report.html").read_text()


def test_a_reward_learner_shares_the_axis_with_the_labels(tmp_path):
    bioenv.compare("id3,ppo(steps=1024)", tmp_path, tasks=2, curve=[5], jobs=1)
    assert {row["given"] for row in rows(tmp_path)} == {"15 labels", "1,024 steps of reward"}
    points = {(row["unit"], row["experience"]) for row in rows(tmp_path, "curve.csv")}
    assert points >= {("labels", "5"), ("labels", "15"), ("steps", "512"), ("steps", "1024")}


def old_folder(name, tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "fixtures" / name, tmp_path, dirs_exist_ok=True)
    return [json.loads(line) for line in (tmp_path / "journal.jsonl").read_text().splitlines()]


def test_a_version_1_folder_resumes(tmp_path):
    (kept,) = old_folder("comparison-v1", tmp_path)
    resumed = []
    for _ in range(2):
        summary = bioenv.compare(
            "id3", tmp_path, tasks=2, curve=[], on_progress=lambda *step: resumed.append(step[1])
        )
    assert resumed == [2]
    assert [row["rule"] for row in rows(tmp_path)] == [
        kept["rule"],
        bioenv.draw_task(0, 1, split=None).name,
    ]
    assert "begun by bioenv 0.1.0" in summary.notes[0]


def test_version_1_results_are_kept_whole_and_never_mixed_with_a_changed_agents(tmp_path):
    kept = old_folder("comparison-v1-whole", tmp_path)
    plan = {"agents": "mlp,id3", "out": tmp_path, "tasks": 3, "curve": [5], "jobs": 1}
    bioenv.compare(**plan)
    assert [float(row["mean_return"]) for row in rows(tmp_path)] == pytest.approx(
        [record["mean_return"] for record in kept if record["labels"] == 15]
    )
    (tmp_path / "journal.jsonl").write_text("".join(json.dumps(r) + "\n" for r in kept[:2]))
    with pytest.raises(bioenv.BioenvError, match="mlp no longer gives"):
        bioenv.compare(**plan)


def test_a_version_2_folder_opens(tmp_path):
    kept = old_folder("comparison-v2", tmp_path)
    summary = bioenv.compare("ridge", tmp_path, protocol="drift", tasks=2, jobs=1)
    assert [record.regret for record in summary.records["ridge"]] == [r["regret"] for r in kept]


def test_an_edited_copy_of_the_labels_is_never_overwritten(bioenv_command):
    command = ("compare", "--agents", "majority", "--out", "run", "--jobs", 1, "--labels")
    bioenv_command(*command, "example:spin")
    copy = Path("run/labels.csv")
    copy.write_text(edited := "My best labels\n" + copy.read_text())
    bioenv_command(*command, copy)
    assert copy.read_text() == edited
    copy.write_text(edited := edited.replace("Food", "Enemy"))
    bioenv_command(*command, "example:spin")
    assert "different run" in bioenv_command(*command, copy, status=2)
    assert copy.read_text() == edited
