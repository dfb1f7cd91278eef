import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from bioenv.cli import main


def bioenv_says(capsys, *arguments):
    with pytest.raises(SystemExit) as end:
        main(list(arguments))
    output = capsys.readouterr()
    return end.value.code, output.out, output.err


def test_with_no_display_the_game_says_so_and_plays_an_example(monkeypatch):
    if sys.platform == "linux":
        for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"):
            monkeypatch.delenv(name, raising=False)
    game = subprocess.run([sys.executable, "-m", "bioenv.play"], capture_output=True, text=True)
    assert (game.returncode, game.stderr) == (0, "")
    assert game.stdout.startswith("There is no display")
    assert "inferred from the labels" in game.stdout
    assert re.search(r"(Survived all|Died after) \d+ cells", game.stdout)


@pytest.mark.parametrize(
    "options",
    [
        ("--labels", "example:shapes", "--rule", "list:3", "--seed", "4"),
        ("--rule", "list:3", "--agent", "bayes"),
    ],
)
def test_the_game_and_evaluate_agree(capsys, options):
    _, played, _ = bioenv_says(capsys, "play", "--headless", *options)
    _, scored, _ = bioenv_says(capsys, "evaluate", "--json", *options)
    assert f"accuracy {json.loads(scored)['accuracy']:.3f}" in played


@pytest.mark.parametrize("mode", ["missions", "sandbox", "challenge", "race"])
def test_screenshot(capsys, mode):
    options = ("--mode", mode, "--size", "800x500", "--screenshot", "a.png")
    assert bioenv_says(capsys, "play", *options)[0] == 0
    with Image.open("a.png") as picture:
        assert picture.size == (800, 500)
        assert len(picture.getcolors(10**6)) > 1000


@pytest.mark.parametrize("world", ["example:potions", "generated:8x4x5"])
def test_another_world_plays_in_the_terminal(capsys, world):
    status, played, _ = bioenv_says(capsys, "play", "--headless", "--world", world)
    assert status == 0
    assert "Said " in played


def test_record(capsys):
    assert bioenv_says(capsys, "play", "--size", "640x360", "--record", "a.gif")[0] == 0
    with Image.open("a.gif") as gif:
        assert gif.n_frames > 100


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--labels", "missing.csv"), "missing.csv"),
        (("--rule", "colour=Red"), "rule"),
        (("--agent", "mpl"), "Did you mean mlp"),
        (("--agent", "mlp(learning_rate=50)", "--screenshot", "a.png"), "50"),
        (("--challenge", "AAAAA"), "no challenge code"),
        (("--mode", "challenge", "--drift"), "--drift"),
        (("--mode", "challenge", "--headless"), "needs a window"),
        (("--mission", "12"), "from 1 to"),
        (("--mission", "2", "--labels", "example:spin"), "--labels"),
        (("--assignment", "MAAAAA"), "no assignment code"),
        (("--world", "generated:4x3x7"), "room for 6"),
        (("--size", "10x10"), "--size"),
        (("--size", "3840x2160", "--record", "a.gif"), "at most 1280x720"),
        (("--screenshot", "labels.csv"), "must end in .png"),
    ],
)
def test_bad_input_is_one_message(capsys, options, cause):
    status, _, message = bioenv_says(capsys, "play", *options)
    assert status == 2
    assert cause in message
    assert not list(Path().iterdir())
