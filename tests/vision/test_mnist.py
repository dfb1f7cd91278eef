from pathlib import Path

import mnist
import numpy as np
import pytest
import torch
from click.testing import CliRunner

from agents.vision.checkpoints import load_tensors, save_tensors, save_training
from bioenv.errors import BioenvError

SAMPLE = Path(__file__).parent / "checkpoint-1.safetensors"


def run(folder, checkpoint, *options):
    arguments = [str(folder), "--checkpoint", str(folder / checkpoint), *options]
    return CliRunner().invoke(mnist.main, arguments)


@pytest.mark.parametrize("form", ["compact", "reference"])
def test_both_forms_learn(bars, form):
    result = run(bars, "run", "--form", form, "--epochs", "12")
    assert "| training | 240 | 1.00000 |" in result.stdout
    assert "| test | 60 | 1.00000 |" in result.stdout


def test_validation_never_opens_the_test_set(bars):
    for path in bars.glob("t10k*"):
        path.unlink()
    assert "| validation | 40 |" in run(bars, "run", "--validate", "--epochs", "1").stdout
    result = run(bars, "other")
    assert result.exit_code == 2
    assert "t10k-images" in result.stderr


def test_an_interrupted_run_resumes_to_the_very_same_weights(bars, monkeypatch):
    def save_and_stop(*arguments):
        save_training(*arguments)
        raise KeyboardInterrupt

    run(bars, "whole", "--epochs", "3")
    with monkeypatch.context() as patch:
        patch.setattr(mnist, "save_training", save_and_stop)
        assert run(bars, "parts", "--epochs", "3").exit_code != 0
    assert "after epoch 1" in run(bars, "parts", "--epochs", "3").stderr
    whole, parts = (load_tensors(bars / name)[0] for name in ("whole", "parts"))
    assert whole.keys() == parts.keys()
    assert all(torch.equal(whole[name], parts[name]) for name in whole)


@pytest.mark.parametrize(
    ("options", "cause"),
    [(["--epochs", "2"], "epochs=1, not 2"), (["--epochs", "1", "--validate"], "training_data")],
)
def test_a_checkpoint_of_another_run_is_refused_and_kept(bars, options, cause):
    run(bars, "run", "--epochs", "1")
    before = (bars / "run").read_bytes()
    result = run(bars, "run", *options)
    assert result.exit_code == 2
    assert cause in result.stderr
    assert (bars / "run").read_bytes() == before


def test_a_whole_file_that_holds_something_else_is_refused(bars):
    run(bars, "run", "--epochs", "1")
    tensors, notes = load_tensors(bars / "run")
    save_tensors(bars / "run", tensors, {})  # as the eye's cache is
    assert "holds no training run" in run(bars, "run", "--epochs", "1").stderr
    save_tensors(bars / "run", tensors | {"dense.1.weight": torch.zeros(2)}, notes)
    assert "holds another network" in run(bars, "run", "--epochs", "1").stderr


def test_a_version_1_checkpoint_still_opens():
    tensors, notes = load_tensors(SAMPLE)
    assert notes["step"] == 1
    assert tensors["adam/dense.1.weight/exp_avg"].shape == tensors["dense.1.weight"].shape == (2, 4)


def test_no_change_to_a_checkpoint_alters_what_is_read(tmp_path):
    contents, (tensors, notes) = SAMPLE.read_bytes(), load_tensors(SAMPLE)
    refused = 0
    for place in range(0, len(contents), 3):
        changed = bytearray(contents)
        changed[place] ^= 1
        (tmp_path / "changed").write_bytes(changed)
        try:
            read, read_notes = load_tensors(tmp_path / "changed")
        except BioenvError:
            refused += 1
        else:
            assert read_notes == notes
            assert all(torch.equal(read[name], tensors[name]) for name in tensors)
    assert refused > 100


def test_a_pickle_is_never_opened(tmp_path):
    torch.save({"weight": torch.ones(1)}, tmp_path / "model.pt")
    with pytest.raises(BioenvError, match="not a readable checkpoint"):
        load_tensors(tmp_path / "model.pt")


def test_one_wrong_digit_in_two_spoils_only_a_tenth_of_the_outputs():
    outputs, labels = np.eye(10)[[3, 5]], np.array([3, 6])
    assert mnist.top_1(outputs, labels) == 0.5
    assert mnist.per_output(outputs, labels) == 0.9
