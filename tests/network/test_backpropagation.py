"""Holds the compiled kernel to the code that docs/teach/backpropagation.md teaches."""

import re
from pathlib import Path

import numpy as np
import pytest

import bioenv
from agents.mlp import MLP
from agents.pybrain.core.run import shuffled_orders
from bioenv.cells import CELL_WORLD

PAGE = Path(__file__).parents[2] / "docs" / "teach" / "backpropagation.md"
EPOCHS = 20


@pytest.fixture(scope="module")
def page():
    names = {}
    for code in re.findall(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), flags=re.S):
        exec(code, names)
    return names


@pytest.mark.parametrize("world", [CELL_WORLD, bioenv.generate_world(7, 3, 5)], ids=["cells", "5"])
@pytest.mark.parametrize(
    "options",
    [{}, {"weight_decay": 0.01}, {"momentum": 0, "weight_decay": 0.01, "hidden": 5, "init_std": 1}],
    ids=str,
)
def test_the_kernel_computes_what_the_page_says(page, world, options):
    cells, kinds = world.bits_of(world.spawn(np.random.default_rng(0), 15)), np.arange(15) % 3
    agent = MLP(world=world, max_epochs=EPOCHS, patience=None, **options).fit(cells, kinds)
    plan = agent.trained_[0].plan
    weights = [layer.copy() for layer in plan.start]
    orders = shuffled_orders(np.random.default_rng(plan.seed), plan.n_training, EPOCHS)
    steps = agent.learning_rate, agent.momentum, agent.weight_decay
    page["train"](weights, plan.bits, np.eye(world.n_kinds)[plan.kinds], orders, *steps)

    for ours, taught in zip(agent.networks_[0], weights, strict=True):
        np.testing.assert_allclose(ours, taught, atol=1e-11)
    hidden, outputs = agent.explain().activate(cells[:1], EPOCHS)
    expected = np.concatenate(page["forward"](weights, cells[0]))
    np.testing.assert_allclose(np.append(hidden, outputs), expected, atol=1e-11)
