from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import torch

import bioenv
from agents.vision import reader
from bioenv.cells import BITS, SPAWNABLE
from bioenv.envs.pixels import BodyPixelsEnv
from bioenv.errors import BioenvError
from bioenv.pictures.camera import Camera

TASK = bioenv.draw_task(0, 1)
TINY = Camera(size=16)


def test_the_eye_reads_observations_and_its_agent_loses_under_a_point():
    eye = bioenv.make_agent("eye(agent=id3, size=28)")
    env = BodyPixelsEnv(size=28)
    pictures, cells = zip(*((env.reset(seed=s)[0], env.cell) for s in range(2000)), strict=True)
    assert (eye.read(pictures) == BITS[list(cells)]).all(axis=1).mean() >= 0.995

    X, y = TASK.labels.X, TASK.labels.y
    blind = bioenv.make_agent("id3").fit(X, y)
    assert np.mean(eye.fit(X, y).predict(BITS[SPAWNABLE]) == blind.predict(BITS[SPAWNABLE])) > 0.99
    eye.fit_pictures(env.camera.photograph(TASK.labels.cells, np.random.default_rng(0)), y)
    assert np.mean(eye.predict_pictures(pictures) == blind.predict(BITS[list(cells)])) > 0.99


@pytest.fixture
def trainings(monkeypatch, tmp_path):
    """Makes the eye nearly untrained, with an empty cache, and lists each training."""
    calls, train = [], reader.train_reader
    monkeypatch.setattr(reader, "STEPS", 2)
    monkeypatch.setattr(reader, "train_reader", lambda camera: calls.append(1) or train(camera))
    monkeypatch.setattr(reader.platformdirs, "user_cache_path", lambda name: tmp_path / name)
    yield calls
    reader.trained_reader.cache_clear()


def weights_in_a_new_process():
    network = reader.trained_reader.__wrapped__(TINY)
    return torch.cat([tensor.flatten().cpu() for tensor in network.state_dict().values()])


def test_it_trains_once_with_progress_on_standard_error(trainings, capsys):
    assert torch.equal(weights_in_a_new_process(), weights_in_a_new_process())
    assert len(trainings) == 1
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("Training the eye")) == ("", 1)


def test_workers_that_start_at_once_share_one_training(trainings):
    reader.cache_path(TINY)
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda _: weights_in_a_new_process(), range(4)))
    assert len(trainings) == 1
    assert all(torch.equal(result, results[0]) for result in results)


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:-9], lambda b: b[:-9] + b"?" * 9])
def test_a_damaged_cache_is_replaced(trainings, damage):
    first, path = weights_in_a_new_process(), reader.cache_path(TINY)
    path.write_bytes(damage(path.read_bytes()))
    for _ in range(2):
        assert torch.equal(weights_in_a_new_process(), first)
    assert len(trainings) == 2


def test_it_works_where_no_cache_can_be_written(trainings, tmp_path, capsys):
    (tmp_path / "bioenv").write_text("a file in the folder's place")
    assert torch.isfinite(weights_in_a_new_process()).all()
    assert "not cached" in capsys.readouterr().err


def test_each_camera_has_its_own_eye():
    cameras = TINY, Camera(16, noise=0), Camera(16, offset=0), Camera(28)
    assert len({reader.cache_path(camera) for camera in cameras}) == 4


def test_the_agent_behind_gets_what_the_eye_read_and_never_the_true_bits(trainings):
    eye = bioenv.make_agent("eye(agent=id3, size=16)").fit(TASK.labels.X, TASK.labels.y)
    true_rows = {row.tobytes() for row in TASK.labels.X}
    assert sum(row.tobytes() in true_rows for row in eye.behind.labelled_) < 8
    assert eye.ask(np.vstack([TASK.labels.X, BITS[[0]]])) == 15


@pytest.mark.parametrize("name", ["mlp(hidden=3)", "bayes", "sklearn.svm:SVC", "oracle"])
def test_any_agent_sits_behind_it(trainings, name):
    eye, alone = bioenv.make_agent(f"eye(agent={name}, size=16)"), bioenv.make_agent(name)
    with pytest.raises(BioenvError, match="call fit first"):
        eye.predict(BITS)
    assert bioenv.fit_task(eye, TASK).predict_proba(BITS).shape == (600, 3)
    for part in ("act", "fit_body", "explain", "reference"):
        assert hasattr(eye, part) == hasattr(alone, part)


def test_a_saved_agent_behind_it_is_ready_and_still_counts_as_saved(trainings, tmp_path):
    majority = bioenv.make_agent("majority").fit(BITS[:1], [2])
    bioenv.save_agent(tmp_path / "agent.json", majority, TASK, "majority")
    eye = bioenv.make_agent("eye", agent=tmp_path / "agent.json", size=16)
    assert eye.abilities.learns_from == "nothing"
    assert set(bioenv.fit_task(eye, TASK).predict(BITS)) == {2}
