import numpy as np
import pytest
import torch

import bioenv
from bioenv.cells import BITS, Cell
from bioenv.errors import BioenvError
from bioenv.pictures.camera import Camera

RULE = "outer_color=Red -> Enemy; outer_color=Green -> Food; else Target"
TASK = bioenv.draw_task(0, rule=RULE)


def quick(name="cnn", seed=0, **options):
    return bioenv.make_agent(name, seed, **{"size": 28, "batches": 3, **options})


@pytest.mark.parametrize(("name", "batches"), [("cnn", 80), ("dense", 200)])
def test_it_learns_colours_from_15_cells(name, batches):
    agent = quick(name, batches=batches).fit(TASK.labels.X, TASK.labels.y)
    assert bioenv.accuracy(agent.predict(BITS), RULE) > 0.8
    assert "pictures" in agent.given


def test_augmentation_carries_one_picture_of_each_shape_over_to_other_angles():
    camera, rng = Camera(28), np.random.default_rng(0)
    shapes = "Simple", "CircleFill", "Square"
    cells = np.array([Cell(shape, "None", "Blue", "Black", "Left").id for shape in shapes])
    kinds = np.arange(300) % 3
    lessons, fresh = camera.photograph(cells, rng), camera.photograph(cells[kinds], rng)
    with_it, without = (
        quick(batches=200, augment=augment).fit_pictures(lessons, [0, 1, 2])
        for augment in (True, False)
    )
    assert np.mean(with_it.predict_pictures(fresh) == kinds) > 0.9
    assert np.mean(without.predict_pictures(fresh) == kinds) < 0.8
    assert with_it.predict_pictures(fresh[0]).shape == (1,)


def test_it_gets_pixels_only():
    agent = quick(batches=40, noise=0)
    agent.camera = type("Blind", (Camera,), {"snap": lambda *_: 0})(28)
    agent.fit(TASK.labels.X, TASK.labels.y)
    assert np.ptp(agent.predict_proba(BITS), axis=0).max() < 1e-5


def test_a_seed_fixes_the_result_whatever_the_threads_and_spares_the_global_generator():
    def outputs(seed, threads):
        torch.set_num_threads(threads)
        result = quick(seed=seed).fit(TASK.labels.X, TASK.labels.y).predict_proba(BITS)
        assert torch.get_num_threads() == threads
        return result

    threads, state = torch.get_num_threads(), torch.get_rng_state()
    try:
        assert np.array_equal(outputs(0, 1), outputs(0, 3))
        assert not np.array_equal(outputs(0, 1), outputs(1, 1))
    finally:
        torch.set_num_threads(threads)
    assert torch.equal(torch.get_rng_state(), state)


def test_a_new_fit_starts_afresh_and_an_answer_ignores_the_other_rows():
    agent = quick()
    agent.fit(BITS[:3], [2, 1, 0]).predict(BITS)
    outputs = agent.fit(TASK.labels.X, TASK.labels.y).predict_proba(BITS)
    assert np.array_equal(quick().fit(TASK.labels.X, TASK.labels.y).predict_proba(BITS), outputs)
    assert np.array_equal(agent.predict_proba(BITS[[9, 4, 9]]), outputs[[9, 4, 9]])


@pytest.mark.parametrize(
    "pictures",
    [np.zeros((1, 48, 48, 6), np.uint8), np.zeros((1, 28, 28, 6)), BITS[:1], [[1], [1, 2]]],
)
def test_pictures_of_another_shape_or_type_are_refused(pictures):
    with pytest.raises(BioenvError, match=r"uint8 arrays of shape \(28, 28, 6\)"):
        quick().fit_pictures(pictures, [0])


@pytest.mark.parametrize(
    "option", ["filters=16", "filters=(0,)", "kernel=4", "batches=0", "augment=no", "size=2"]
)
def test_bad_options_are_named(option):
    with pytest.raises(BioenvError, match=option.partition("=")[0]):
        bioenv.make_agent(f"cnn({option})")


@pytest.mark.parametrize("name", ["cnn", "dense", "eye"])
def test_a_world_without_pictures_is_refused(name):
    with pytest.raises(BioenvError, match="only the cells"):
        bioenv.make_agent(name, world=bioenv.generate_world())
