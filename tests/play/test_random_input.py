import random

import pytest

from bioenv.drawing.geometry import Vec
from bioenv.play.host import File, Pointer, Wheel
from bioenv.play.input.commands import BY_KEY
from bioenv.play.state import dialogs, file_dialogs

KEYS = [key for key in BY_KEY if key.count("+") == key.count("ctrl+") + key.count("shift+")]
KEYS += ["tab", "shift+tab", "return", "left", "right", "up", "down", "ctrl+a", "home", "end"]
KEYS += ["escape", "1", "2", "3", "space"] * 5
TEXTS = ["a", "id3", "list:7", "else Food", "é\0😀", "(", "XA3DH", "x" * 400]
SIZES = [(1, 1), (640, 360), (800, 500), (500, 900), (1400, 400)]


def send_something(player, rng):
    spots, roll = player.app.spots, rng.random()
    if roll < 0.3 and spots.all:
        box = rng.choice(spots.all).box
        at = Vec(rng.uniform(box.left, box.right), rng.uniform(box.top, box.bottom))
        player.pointer = at * spots.scale
        player.send(Pointer("move", player.pointer))
        player.button(rng.choice(["down", "up"]))
        if rng.random() < 0.4:
            player.button("up")
    elif roll < 0.4:
        kind = rng.choice(["move", "leave", "cancel", "down", "up"])
        where = rng.randrange(-50, 1000), rng.randrange(-50, 700)
        player.send(Pointer(kind, Vec.of(where)))
    elif roll < 0.92:
        player.send_key(rng.choice(KEYS))
    elif roll < 0.97:
        player.send(*player.host.type(rng.choice(TEXTS)))
    elif roll < 0.985:
        player.send(Wheel(player.pointer, rng.randint(-99, 99)))
    elif roll < 0.995:
        player.send(File("a.csv", b"hello"))
    else:
        player.host.size = Vec.of(rng.choice(SIZES))


@pytest.mark.parametrize("seed", range(2))
def test_thousands_of_random_events_find_no_crash(play, monkeypatch, tmp_path, seed):
    monkeypatch.setattr(dialogs, "agent_names", lambda: ["mlp", "id3", "bayes", "oracle"])
    browse = file_dialogs.FileDialog.browse  # a random player must not save outside the test
    monkeypatch.setattr(file_dialogs.FileDialog, "browse", lambda self, _: browse(self, tmp_path))
    rng, player = random.Random(seed), play(size=(800, 500), rival="id3", mode="sandbox")
    modes, met = set(), 0
    for _ in range(2500):
        send_something(player, rng)
        if rng.random() < 0.25:
            player.app.update(rng.choice([0, 0.02, 0.1, 2]))
            player.app.draw(player.host.canvas())
        modes.add(player.game.mode)
        met += bool(player.view.life and player.view.life.meetings)
    assert len(modes) == 3
    assert met
