import pickle

import numpy as np
import pytest

import bioenv
from bioenv.body import PAYOFFS
from bioenv.cells import BITS, CELL_WORLD, SPAWNABLE
from bioenv.rules import Clause, Rule
from bioenv.rules.conditions import exactly
from bioenv.rules.families import draw_rule, draw_tests
from bioenv.tasks import draw_labels

TASKS = [bioenv.draw_task(11, index) for index in range(60)]


def fitted(labels, name="bayes"):
    return bioenv.make_agent(name).fit(labels.X, labels.y)


def error(agent, rule):
    return 1 - bioenv.accuracy(agent.predict(BITS), rule)


def test_it_beats_the_svm_and_knows_how_often_it_is_right():
    agents = [fitted(task.labels) for task in TASKS]
    ours = np.mean([error(agent, task.rule) for agent, task in zip(agents, TASKS, strict=True)])
    assert ours < 0.7 * np.mean([error(fitted(task.labels, "svm"), task.rule) for task in TASKS])
    doubt = np.mean(
        [1 - agent.predict_proba(BITS).max(axis=1) @ CELL_WORLD.share for agent in agents]
    )
    assert doubt == pytest.approx(ours, abs=0.04)


def test_it_overrules_a_slip_and_states_the_rule():
    task = bioenv.draw_task(
        0, rule="outer_color=inner_color -> Food; rotation=Left -> Enemy; else Target", count=30
    )
    kinds = task.labels.y
    kinds[0] = (kinds[0] + 1) % 3
    agent = bioenv.make_agent("bayes").fit(task.labels.X, kinds)
    assert error(agent, task.rule) == 0
    words, probability = agent.explain().rules[0]
    assert words.startswith("Food if outer colour matches inner colour.")
    assert probability > 0.8


def five_clauses(rng):
    pairs = [draw_tests(rng, 2) for _ in range(5)]
    return Rule(tuple(Clause(a & b, int(rng.integers(3))) for a, b in pairs), int(rng.integers(3)))


def weighted_cues(rng):
    kinds = (BITS @ rng.normal(size=(BITS.shape[1], 3))).argmax(axis=1).tolist()
    return Rule(tuple(Clause(exactly(cell), kind) for cell, kind in enumerate(kinds)))


@pytest.mark.parametrize("family", [five_clauses, weighted_cues])
def test_many_labels_teach_it_rules_outside_its_grammar(family):
    rng = np.random.default_rng(5)
    rule = draw_rule(family, rng)
    agent = fitted(draw_labels(rule, rng, 200))
    assert error(agent, rule) < 0.06
    assert agent.explain().rules[0][0].startswith("No short rule")


def test_it_remembers_labels_that_follow_no_pattern():
    kinds = np.random.default_rng(0).integers(3, size=600)
    assert (bioenv.make_agent("bayes").fit(BITS, kinds).predict(BITS) == kinds).all()


def test_its_own_questions_teach_it_more():
    asked, drawn = [], []
    for task in TASKS[1:30:5]:
        agent, cells = bioenv.make_agent("bayes"), []
        for _ in range(15):
            cells.append(SPAWNABLE[agent.ask(BITS[SPAWNABLE])])
            agent.fit(BITS[cells], task.rule.kinds[cells])
        asked.append(error(agent, task.rule))
        drawn.append(error(fitted(task.labels), task.rule))
    assert np.mean(asked) < np.mean(drawn) / 2


def test_acting_on_payoff_is_cautious_where_it_doubts():
    agent = fitted(bioenv.draw_task(0, 4, count=6).labels, "bayes(act_on=payoff)")
    actions, kinds = agent.act(BITS), agent.predict(BITS)
    expected = agent.predict_proba(BITS) @ np.array(PAYOFFS)
    assert (expected[range(600), actions] >= expected[range(600), kinds]).all()
    assert (actions == 1).sum() > (kinds == 1).sum()


def test_a_pickled_agent_gives_the_same_answers():
    agent = fitted(TASKS[3].labels)
    copy = pickle.loads(pickle.dumps(agent))
    assert (copy.predict_proba(BITS) == agent.predict_proba(BITS)).all()
    assert str(copy) == str(agent)


def test_a_process_that_has_fitted_it_often_gives_the_same_answers(monkeypatch):
    answers = []
    for often in (10**9, 0):
        monkeypatch.setattr("bioenv.rules.grammar.counts._OFTEN", often)
        answers.append([fitted(task.labels).predict_proba(BITS) for task in TASKS[:10]])
    assert np.array_equal(*answers)
