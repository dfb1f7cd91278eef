import io
import multiprocessing
import random
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import torch
from rich.console import Console

import bioenv
from bioenv.cells import BITS, PAYOFFS

both = pytest.mark.parametrize("name", ["ppo", "dqn"])


def briefly_trained(name, seed=0, body=None, on_progress=None):
    agent = bioenv.make_agent(name, seed, steps=1024)
    return agent.fit_body("list:7", body, on_progress).predict_proba(BITS)


@both
@pytest.mark.parametrize("rule", ["list:1"])
def test_it_learns_the_rule_and_is_saved_as_a_table(name, rule, tmp_path):
    task = bioenv.make_task(rule)
    agent = bioenv.fit_task(bioenv.make_agent(name), task)
    assert bioenv.accuracy(agent.predict(BITS), task.rule) >= 0.99
    bioenv.save_agent(tmp_path / "policy.json", agent, task, name)
    saved = bioenv.make_agent(tmp_path / "policy.json")
    assert np.array_equal(saved.predict(BITS), agent.predict(BITS))
    assert "32,768 steps of reward" in saved.given


@both
def test_progress_is_reported_as_steps_double_and_changes_nothing(name):
    agent, seen = bioenv.make_agent(name, steps=1000), {}

    def look(steps):
        seen[steps] = agent.predict_proba(BITS)
        np.random.random(), torch.rand(1)

    agent.fit_body("list:7", on_progress=look)
    assert list(seen)[-3:] == [256, 512, 1024]
    assert agent.given == "1,024 steps of reward"
    assert not np.array_equal(seen[512], seen[1024])
    assert np.array_equal(seen[1024], briefly_trained(name))


@both
def test_the_seed_alone_decides_even_in_threads(name):
    with ThreadPoolExecutor(3) as pool:
        first, again, other = pool.map(lambda seed: briefly_trained(name, seed), [1, 1, 2**40])
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


@both
def test_training_leaves_no_trace(name, tmp_path, monkeypatch, capfd):
    def state():
        numpy = np.random.get_state()
        generators = random.getstate(), numpy[1].tolist(), numpy[2], torch.get_rng_state().tolist()
        return generators, torch.get_num_threads()

    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    before = state()
    briefly_trained(name)
    assert state() == before
    assert not list(tmp_path.glob("SB3*"))
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(("process", "shown"), [("MainProcess", True), ("Process-1", False)])
def test_a_terminal_shows_a_progress_bar_unless_in_a_worker(process, shown, monkeypatch):
    terminal = Console(file=io.StringIO(), force_terminal=True, _environ={"TERM": "xterm"})
    monkeypatch.setattr("bioenv.progress._console", terminal)
    monkeypatch.setattr(multiprocessing.current_process(), "name", process)
    briefly_trained("ppo")
    assert ("PPO: 1,024 steps" in terminal.file.getvalue()) == shown


def test_the_units_of_the_payoffs_do_not_matter():
    body = bioenv.Body(np.multiply(PAYOFFS, 1024), energy=102_400)
    assert np.array_equal(briefly_trained("dqn", body=body), briefly_trained("dqn"))


def test_given_labels_it_lives_in_the_body_that_they_describe():
    labels = bioenv.make_task("single:1").labels
    agent = bioenv.make_agent("dqn", steps=8192).fit(labels.X, labels.y)
    assert np.array_equal(agent.predict(labels.X), labels.y)


@pytest.mark.parametrize("option", ["steps=0", "steps=1.5", "gamma=2", "learning_rate=0"])
def test_a_bad_option_is_named(option):
    with pytest.raises(bioenv.BioenvError, match=option.partition("=")[0]):
        bioenv.make_agent(f"ppo({option})")


def test_without_the_extra_it_gives_the_install_command():
    code = (
        "import sys; sys.modules.update(stable_baselines3=None, torch=None)\n"
        "import agents.rl, bioenv\n"
        "try: bioenv.make_agent('ppo')\n"
        "except bioenv.BioenvError as error: print(error)"
    )
    assert "[rl]" in subprocess.check_output([sys.executable, "-c", code], text=True)


def test_on_a_table_it_lives_among_the_labelled_rows_and_answers_for_the_others():
    result = bioenv.evaluate("dqn(steps=4096)", world="example:potions", n_labels=80, episodes=1)
    assert result.accuracy > 0.8


def test_the_recurrent_policy_remembers_feedback_until_its_next_life():
    agent = bioenv.make_agent("recurrent-ppo", steps=400)
    at_birth = agent.predict_proba(BITS)
    assert np.array_equal(agent.predict_proba(BITS), at_birth)
    after = []
    for reward in (4, -16):
        agent.start_life()
        assert np.array_equal(agent.predict_proba(BITS), at_birth)
        agent.observe(BITS[0], 0, reward, None)
        agent.observe(BITS[1], 1, 1, None)
        after.append(agent.predict_proba(BITS))
    assert not np.array_equal(*after)
    assert bioenv.evaluate(agent, protocol="online", episodes=1).pretrained
