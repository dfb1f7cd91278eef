import random

import numpy as np
import pytest

import bioenv
from bioenv import BioenvError, make_agent
from bioenv.cells import BITS, SPAWNABLE
from bioenv.learning.spec import parse_spec, split_specs

OURS = ["mlp", "id3", "bayes", "svm", "kernel-ridge", "majority", "random", "ideal"]
AGENTS = [*OURS, "sklearn.svm:SVC", "sklearn.tree:ExtraTreeClassifier"]
LABELS = bioenv.draw_task(0, 1).labels


@pytest.mark.parametrize("name", AGENTS)
@pytest.mark.parametrize("kinds", [(0, 1, 2), (0, 2), (1,)])
def test_probabilities_have_a_column_for_every_kind(name, kinds):
    keep = np.isin(LABELS.y, kinds)
    agent = make_agent(name).fit(LABELS.X[keep], LABELS.y[keep])
    probabilities = agent.predict_proba(BITS)
    assert probabilities.shape == (600, 3)
    assert probabilities.min() >= 0
    assert probabilities.sum(axis=1) == pytest.approx(1, abs=1e-5)
    if name != "random":
        assert (probabilities.argmax(axis=1) == agent.predict(BITS)).mean() > 0.99


@pytest.mark.parametrize("name", AGENTS)
def test_fit_starts_afresh_and_touches_no_global_generator(name):
    before = random.getstate(), np.random.get_state()[1].tolist(), np.random.get_state()[2]
    other = bioenv.draw_task(1, 3).labels
    refitted = make_agent(name, seed=4).fit(other.X, other.y).fit(LABELS.X, LABELS.y)
    fresh = make_agent(name, seed=4).fit(LABELS.X.tolist(), LABELS.y.tolist())
    assert (refitted.predict(BITS) == fresh.predict(BITS)).all()
    assert before == (
        random.getstate(),
        np.random.get_state()[1].tolist(),
        np.random.get_state()[2],
    )


@pytest.mark.parametrize("name", OURS)
def test_ask_works_before_a_fit_and_avoids_labelled_cells(name):
    agent = make_agent(name)
    assert 0 <= agent.ask(BITS[SPAWNABLE]) < 390
    agent.fit(LABELS.X, LABELS.y)
    unlabelled = next(cell for cell in SPAWNABLE if cell not in LABELS.cells)
    assert agent.ask(BITS[[*LABELS.cells, unlabelled]]) == 15


@pytest.mark.parametrize("name", AGENTS)
def test_bad_arrays_are_refused(name):
    with pytest.raises(BioenvError, match=r"fit"):
        make_agent(name).predict(BITS)
    with pytest.raises(BioenvError, match="a kind must be"):
        make_agent(name).fit(LABELS.X, LABELS.y + 1)
    with pytest.raises(BioenvError, match="15 kinds"):
        make_agent(name).fit(LABELS.X, LABELS.y[:3])


def test_options_as_typed():
    text = "mlp, sklearn.svm:SVC(C=10, kernel=rbf), x(sizes=(3, 4), inner=mlp(a=1,b=2), on=true)"
    assert [parse_spec(spec) for spec in split_specs(text)] == [
        ("mlp", {}),
        ("sklearn.svm:SVC", {"C": 10, "kernel": "rbf"}),
        ("x", {"sizes": (3, 4), "inner": "mlp(a=1,b=2)", "on": True}),
    ]
    assert make_agent("sklearn.svm:SVC(C=10)", seed=3).get_params()["random_state"] == 3


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("bays", "Did you mean bayes"),
        ("mlp(hiden=3)", "Did you mean hidden"),
        ("mlp(hidden", "write options like"),
        ("bayes(act_on=whim)", "kind or payoff"),
        ("svm(C=-1)", "C must be"),
        ("svm(kernel=soft)", "kernel"),
        ("no_such_module:Mine", "cannot be loaded"),
        ("fractions:Fraction", "no predict method"),
        ("mine.py:Mine", "no such file"),
        ("missing.json", "no such file"),
    ],
)
def test_a_bad_agent_names_the_cause(spec, message):
    with pytest.raises(BioenvError, match=message):
        make_agent(spec).fit(LABELS.X, LABELS.y)
