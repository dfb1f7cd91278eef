import pickle
import random
import tracemalloc

import numpy as np
import pytest

import bioenv
from agents.mlp import MLP
from bioenv.cells import BITS, CELL_WORLD, SPAWNABLE
from bioenv.errors import BioenvError
from bioenv.learning.insight import DivergenceError
from bioenv.rules import family_rule
from bioenv.tasks import draw_labels, draw_task

FAMILIES = ("single", "list", "conjunction", "xor", "prototype")
TASK = draw_task(0, rule="list:7")
X, Y = TASK.labels.X, TASK.labels.y
PYBRAINS_WAY = {"split": "random", "stop": "validation"}


@pytest.fixture(scope="module")
def lessons():
    """300 rules, the five families in turn, each with 15 labels."""
    rng = np.random.default_rng(1)
    rules = [family_rule(FAMILIES[seed % 5], seed) for seed in range(300)]
    return [(rule, draw_labels(rule, rng, 15)) for rule in rules]


def accuracy(agent, rule):
    return CELL_WORLD.share @ (agent.predict(BITS) == rule.kinds)


def accuracies(lessons, **options):
    return np.array(
        [
            accuracy(MLP(seed=seed, **options).fit(labels.X, labels.y), rule)
            for seed, (rule, labels) in enumerate(lessons)
        ]
    )


def held_out(agent):
    return set(CELL_WORLD.ids_of(agent.explain().validation_cells).tolist())


def test_the_recipe_generalises_better_than_pybrains_split_and_stop(lessons):
    recipe = accuracies(lessons)
    assert recipe.mean() > 0.78
    assert recipe[::5].mean() > 0.95
    assert accuracies(lessons, **PYBRAINS_WAY).mean() < recipe.mean() - 0.05


@pytest.mark.parametrize("count", range(2, 16))
def test_it_learns_every_cell_that_it_trains_on(lessons, count):
    for seed, (_, labels) in enumerate(lessons[:40]):
        agent = MLP(seed=seed).fit(labels.X[:count], labels.y[:count])
        trained = ~np.isin(labels.cells[:count], list(held_out(agent)))
        assert (agent.predict(labels.X[:count]) == labels.y[:count])[trained].all()
        assert set(labels.y[:count][trained]) == set(labels.y[:count])
        assert agent.n_iter_ < 1000


@pytest.mark.parametrize("split", ["easiest", "random"])
def test_only_the_labels_and_the_seed_move_the_split(split):
    cells = held_out(MLP(split=split).fit(X, Y))
    assert len(cells) == 4
    assert MLP(split=split).fit(X, Y).explain().validation_is_random == (split == "random")
    changes = {"hidden": 5, "learning_rate": 0.1, "init_std": 0.1, "bias": False, "momentum": 0}
    for name, value in changes.items():
        assert held_out(MLP(split=split, **{name: value}).fit(X[::-1], Y[::-1])) == cells


@pytest.mark.parametrize("count", [15, 200])
def test_a_held_out_cell_is_never_trained_on(count):
    ids = SPAWNABLE[:: len(SPAWNABLE) // count][:count]
    agent = MLP(split="random", patience=None, max_epochs=30)
    kinds = TASK.rule.kinds[ids]
    outputs = agent.fit(BITS[ids], kinds).outputs(BITS)
    changed = (kinds + np.isin(ids, list(held_out(agent)))) % 3
    assert (agent.fit(BITS[ids], changed).outputs(BITS) == outputs).all()


def test_a_seed_fixes_the_result_and_no_global_generator_is_touched():
    before = pickle.dumps((np.random.get_state(), random.getstate()))
    agent = MLP(seed=3).fit(BITS[:40], np.arange(40) % 3)
    outputs = agent.fit(X, Y).outputs(BITS)
    agent.explain().activate(X, 3)
    assert pickle.dumps((np.random.get_state(), random.getstate())) == before
    assert (MLP(seed=3).fit(X[::-1], Y[::-1]).outputs(BITS) == outputs).all()
    assert (pickle.loads(pickle.dumps(agent)).outputs(BITS) == outputs).all()
    assert (MLP(seed=4).fit(X, Y).outputs(BITS) != outputs).any()


def test_without_patience_epochs_are_capped_exactly():
    assert MLP(patience=None).fit(X, Y).n_iter_ == 1000
    assert MLP(patience=None, max_epochs=1500, **PYBRAINS_WAY).fit(X, Y).n_iter_ == 1500


@pytest.mark.parametrize(
    "options", [{}, {"validation": 0}, {"bias": False, "hidden": 3}, PYBRAINS_WAY], ids=str
)
def test_explain_shows_the_training_that_was_done(options):
    agent = MLP(**options).fit(X, Y)
    view = agent.explain()
    hidden, outputs = view.activate(BITS, view.kept_epoch)
    assert (outputs == agent.outputs(BITS)).all()
    assert hidden.shape == (600, agent.hidden)
    assert np.shape(view.hidden_weights) == (agent.n_iter_ + 1, agent.hidden, 19)
    assert view.training_errors.shape == (agent.n_iter_ + 1,)
    assert len(view.validation_errors) == (agent.n_iter_ + 1 if agent.validation else 0)
    if agent.stop == "validation":
        assert view.kept_epoch == 1 + view.validation_errors[1:].argmin()
    else:
        assert view.kept_epoch == agent.n_iter_


def test_any_epoch_is_shown_in_any_order():
    view = MLP(patience=None).fit(X, Y).explain()
    for epoch in (700, 3, 65, 1, 999):
        stopped_there = MLP(patience=None, max_epochs=epoch).fit(X, Y)
        assert (view.activate(BITS, epoch)[1] == stopped_there.outputs(BITS)).all()
    assert not view.output_weights[0].any()


def test_a_long_history_takes_little_memory():
    agent = MLP(hidden=200, learning_rate=0.01, max_epochs=7000, patience=None).fit(X[:1], Y[:1])
    tracemalloc.start()
    assert agent.explain().hidden_weights[6999].shape == (200, 19)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2_000_000  # all epochs' weights are 250 MB


@pytest.mark.parametrize("count", [1, 2, 3])
def test_very_few_labels_of_one_kind(count):
    agent = MLP().fit(X[:count], [1] * count)
    probabilities = agent.predict_proba(BITS)
    assert (agent.predict(BITS) == 1).all()
    assert (probabilities.argmax(axis=1) == 1).all()
    assert probabilities.sum(axis=1) == pytest.approx(1)


@pytest.mark.parametrize("wrong", [0, 0.2])
def test_ten_thousand_labels_need_few_epochs(wrong):
    rng = np.random.default_rng(0)
    cells = CELL_WORLD.spawn(rng, 10_000)
    kinds = np.where(
        rng.random(10_000) < wrong, rng.integers(3, size=10_000), TASK.rule.kinds[cells]
    )
    agent = MLP().fit(BITS[cells], kinds)
    assert accuracy(agent, TASK.rule) > 0.99
    assert agent.n_iter_ < 50


@pytest.mark.parametrize(("attributes", "values", "kinds"), [(2, 2, 2), (40, 3, 3), (3, 50, 50)])
def test_it_learns_in_other_worlds(attributes, values, kinds):
    world = bioenv.generate_world(attributes, values, kinds, items=1500)
    ids = np.random.default_rng(0).permutation(world.size)
    bits, truth = world.bits_of(ids), world.values[ids, 0]
    agent = MLP(world=world).fit(bits[:1000], truth[:1000])
    assert agent.score(bits, truth) > 0.99
    assert agent.predict_proba(bits).max(axis=1).mean() > 0.8
    assert agent.predict_proba(0 * bits[:1]).shape == (1, kinds)  # no value is known


def test_weight_decay_shrinks_the_weights():
    sizes = [
        np.square(MLP(weight_decay=decay, patience=None).fit(X, Y).state()["weights"]).sum()
        for decay in (0, 1e-4, 1e-3)
    ]
    assert sizes[0] > sizes[1] > sizes[2]


def test_restored_weights_give_the_same_answers():
    agent, restored = MLP(committee=2).fit(X, Y), MLP(committee=2)
    restored.restore(agent.state())
    assert (restored.predict_proba(BITS) == agent.predict_proba(BITS)).all()
    with pytest.raises(BioenvError, match="do not fit"):
        MLP(committee=2, hidden=5).restore(agent.state())


@pytest.mark.parametrize("rate", [2, 3, 50])  # stuck, huge but finite, and infinite
def test_divergence_names_the_rate_and_shows_the_epochs_before(rate):
    agent = MLP(learning_rate=rate)
    with pytest.raises(DivergenceError, match=f"learning rate {rate} ") as caught:
        agent.fit(X, Y)
    view = caught.value.view
    assert np.isfinite(view.training_errors).all()
    assert view.training_errors[-1] > view.training_errors[0]
    assert np.isfinite(view.output_weights[view.kept_epoch]).all()
    with pytest.raises(BioenvError, match="learnt nothing"):
        agent.predict(X)


@pytest.mark.parametrize("world", [CELL_WORLD, bioenv.generate_world(2, 3, 9)], ids=["cells", "9"])
def test_labels_that_are_pure_noise_are_not_divergence(world):
    rng = np.random.default_rng(0)
    for count in (4, 15, 60, 600):
        for seed in range(5):
            cells, kinds = world.spawn(rng, count), rng.integers(world.n_kinds, size=count)
            agent = MLP(seed=seed, world=world, max_epochs=50).fit(world.bits_of(cells), kinds)
            assert np.abs(agent.outputs(world.bits_of(cells))).max() < 3


def test_ask_prefers_a_cell_unlike_those_labelled():
    pool = BITS[SPAWNABLE]
    for seed in range(10):
        agent = MLP(seed=seed).fit(pool[[30 * seed]], [0])
        assert pool[agent.ask(pool)] @ pool[30 * seed] == 0


@pytest.mark.parametrize(
    "option",
    [
        {"hidden": 10**6},
        {"hidden": 2.5},
        {"learning_rate": 0},
        {"learning_rate": float("nan")},
        {"momentum": 1},
        {"weight_decay": -1},
        {"validation": 1},
        {"split": "pybrain"},
        {"stop": None},
        {"max_epochs": 0},
        {"patience": 1},
        {"init_std": -1},
        {"bias": "no"},
        {"committee": 1000},
    ],
    ids=str,
)
def test_a_bad_option_is_named(option):
    with pytest.raises(BioenvError, match=next(iter(option))):
        MLP(**option)
