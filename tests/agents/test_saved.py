import json
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import bioenv
from bioenv import BioenvError
from bioenv.cells import BITS
from bioenv.learning.fitting import decide

VERSION_1 = Path(__file__).parents[1] / "fixtures" / "agent-v1.json"


@pytest.mark.parametrize("name", ["mlp", "id3", "svm", "kernel-ridge", "bayes(act_on=payoff)"])
def test_a_saved_agent_answers_identically(name, tmp_path):
    task = bioenv.draw_task(0, 4)
    agent = bioenv.fit_task(bioenv.make_agent(name, seed=2), task)
    bioenv.save_agent(tmp_path / "agent.json", agent, task, name, seed=2)
    loaded = bioenv.make_agent(tmp_path / "agent.json")
    assert (loaded.predict_proba(BITS) == agent.predict_proba(BITS)).all()
    assert (loaded.predict(BITS) == agent.predict(BITS)).all()
    assert (decide(loaded).actions == decide(agent).actions).all()
    assert (loaded.task.rule, loaded.task.labels) == (task.rule, task.labels)


def test_version_1_keeps_opening():
    agent = bioenv.make_agent(VERSION_1)
    assert (agent.name, len(agent.task.labels)) == ("id3", 15)
    rule = "outer_color=Red -> Enemy; outer_color=Green -> Food; else Target"
    assert bioenv.accuracy(agent.predict(BITS), rule) == 1


def test_version_2_keeps_opening():
    agent = bioenv.make_agent(VERSION_1.with_name("agent-v2.json"))
    labels = agent.task.labels
    assert (len(labels), agent.world.kinds) == (40, ("grumpy", "playful", "sleepy"))
    assert (agent.predict(labels.X) == labels.y).all()
    assert agent.predict_proba(labels.X)[0] == pytest.approx([0.0522, 0.0440, 0.9038], abs=1e-4)


def test_a_later_version_asks_for_an_upgrade(tmp_path):
    (path := tmp_path / "a.json").write_text('{"format": "bioenv-agent", "version": 3}')
    with pytest.raises(BioenvError, match="Upgrade bioenv"):
        bioenv.make_agent(path)


junk = st.recursive(
    st.none() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, min_size=1, max_size=3),
)


@given(
    st.sampled_from(["kinds", "actions", "probabilities", "rule", "labelled_cells", "seed"]), junk
)
def test_a_damaged_file_is_refused(tmp_path_factory, key, value):
    path = tmp_path_factory.getbasetemp() / "damaged.json"
    path.write_text(json.dumps({**json.loads(VERSION_1.read_text()), key: value}))
    with pytest.raises(BioenvError, match=r"damaged\.json: damaged"):
        bioenv.make_agent(path)


@pytest.mark.parametrize(
    "contents", [b"", b"[" * 100_000, b"\x80\x04cos\nsystem\n.", b"9" * 9000], ids=len
)
def test_another_file_is_refused(tmp_path, contents):
    (path := tmp_path / "a.json").write_bytes(contents)
    with pytest.raises(BioenvError, match="not an agent"):
        bioenv.make_agent(path)


def saved_on_a_table(name, path):
    world = bioenv.read_world("example:dragons")
    task = bioenv.draw_task(0, world=world, count=30)
    agent = bioenv.fit_task(bioenv.make_agent(name, 2, world), task)
    bioenv.save_agent(path, agent, task, name, seed=2)
    return agent


@pytest.mark.parametrize("name", ["mlp", "id3", "svm(C=3)", "bayes", "meta"])
def test_an_agent_saved_on_a_table_classifies_new_rows(name, tmp_path):
    agent = saved_on_a_table(name, tmp_path / "a.json")
    loaded, world = bioenv.make_agent(tmp_path / "a.json"), agent.world
    rows = world.encode(np.random.default_rng(0).integers(-1, world.sizes, (200, len(world.sizes))))
    assert loaded.predict_proba(rows) == pytest.approx(agent.predict_proba(rows))
    assert loaded.world.size == 30  # the file gives away no other row
    with pytest.raises(BioenvError, match="was trained on"):
        bioenv.make_agent(tmp_path / "a.json", world=bioenv.generate_world())


def test_any_agent_is_saved_on_a_generated_world(tmp_path):
    world, name = bioenv.generate_world(4, 3, 4), "sklearn.tree:DecisionTreeClassifier"
    task = bioenv.draw_task(0, world=world)
    agent = bioenv.fit_task(bioenv.make_agent(name, world=world), task)
    bioenv.save_agent(tmp_path / "a.json", agent, task, name)
    loaded = bioenv.make_agent(tmp_path / "a.json")
    assert (loaded.predict(world.bits) == agent.predict(world.bits)).all()
    assert loaded.task.rule == task.rule


@pytest.mark.parametrize(
    "learner",
    [
        {"name": "os:getcwd", "options": {}, "state": None},
        {"name": "eye", "options": {"agent": "this:s"}, "state": None},
        {"name": "id3", "options": {}, "state": "AAAA"},
        {"name": "id3", "options": [], "state": 5},
    ],
)
def test_a_file_cannot_name_code(learner, tmp_path):
    saved_on_a_table("id3", path := tmp_path / "a.json")
    path.write_text(json.dumps({**json.loads(path.read_text()), "learner": learner}))
    with pytest.raises(BioenvError, match="damaged"):
        bioenv.make_agent(path)
    assert "this" not in sys.modules


def test_a_users_class_is_not_saved_on_a_table(tmp_path):
    with pytest.raises(BioenvError, match="cannot be saved on a table"):
        saved_on_a_table("sklearn.svm:SVC", tmp_path / "a.json")
