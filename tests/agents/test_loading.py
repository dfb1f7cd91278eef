"""Finding agents from a user's own folder, in fresh processes, since imports last."""

import json
import subprocess
import sys

import pytest

import bioenv
from bioenv import BioenvError

MINE = """
import numpy as np

class Mine:
    given = "its own file"
    def fit(self, X, y): return self
    def predict(self, X): return np.zeros(len(X), int)
"""
LAYOUTS = {
    "module": ({"agents.py": MINE}, "agents:Mine"),
    "package": (
        {
            "agents/__init__.py": "",
            "agents/id3.py": MINE,
            "agents/mine.py": "from agents.id3 import Mine",
        },
        "agents.mine:Mine",
    ),
    "folder": ({"agents/mine.py": MINE}, "agents.mine:Mine"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("flags", [[], ["-P"]], ids=["python -m", "script"])
def test_a_users_own_agents_hides_none_of_ours(layout, flags, tmp_path):
    files, spec = LAYOUTS[layout]
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    program = f"""
import json, pickle, bioenv
task = bioenv.draw_task(0)
made = [bioenv.make_agent(name) for name in ["id3", {spec!r}, "bayes", "agents.baselines:Random"]]
fitted = [pickle.loads(pickle.dumps(bioenv.fit_task(agent, task))) for agent in made]
print(json.dumps([agent.abilities.given for agent in fitted]))
"""
    output = subprocess.check_output([sys.executable, *flags, "-c", program], cwd=tmp_path)
    assert json.loads(output) == [None, "its own file", None, None]


def test_the_network_runs_beside_a_broken_agents_file(tmp_path):
    (tmp_path / "agents.py").write_text("import a_library_that_is_missing")
    command = [sys.executable, "-m", "bioenv", "evaluate", "--rule", "single:1", "--json"]
    assert json.loads(subprocess.check_output(command, cwd=tmp_path))["accuracy"] > 0.5


def test_a_file_names_its_class_or_holds_only_one(tmp_path):
    (file := tmp_path / "Ana López (2).py").write_text(MINE + "    def __init__(self, k=1): ...\n")
    for spec in (file, f"{file}:Mine", f"{file}(k=3)", f"{file}:Mine(k=3)"):
        assert bioenv.make_agent(spec).abilities.given == "its own file"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (MINE + MINE.replace("Mine", "Other"), "defines Mine and Other"),
        ("x = 1", "no class with a predict"),
        ("def f(:", "SyntaxError"),
        ("raise SystemExit(1)", "SystemExit"),
    ],
    ids=["two", "none", "syntax", "exit"],
)
def test_a_bad_file_names_the_cause(source, message, tmp_path):
    (file := tmp_path / "learner.py").write_text(source)
    with pytest.raises(BioenvError, match=message):
        bioenv.make_agent(file)


def test_each_student_gets_their_own_helper(tmp_path):
    source = MINE.replace(
        "return np.zeros(len(X), int)", "from a_helper import K; return np.full(len(X), K)"
    )
    for kind, student in enumerate(["ana", "bo"]):
        (tmp_path / student).mkdir()
        (tmp_path / student / "MAIN.PY").write_text("import a_helper" + source)
        (tmp_path / student / "a_helper.py").write_text(f"K = {kind}")
    agents = (bioenv.make_agent(tmp_path / s / "MAIN.PY") for s in ["ana", "bo", "ana"])
    assert [agent.predict([0] * 19)[0] for agent in agents] == [0, 1, 0]


def test_a_file_that_a_users_agent_leaves_open_is_written(tmp_path):
    (tmp_path / "mine.py").write_text(MINE + "log = open('log.txt', 'w'); log.write('kept')")
    command = [sys.executable, "-m", "bioenv", "evaluate", "--agent", "mine.py", "--episodes", "1"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    assert (tmp_path / "log.txt").read_text() == "kept"
