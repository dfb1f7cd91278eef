import random

import pytest

from bioenv.drawing.geometry import Vec
from bioenv.play.host import Activated, File, Host, Opened, Pointer, Wheel
from bioenv.play.input.commands import BY_KEY
from bioenv.tables import EXAMPLES

KEYS = [key for key in BY_KEY if key != "x"]
KEYS += ["tab", "shift+tab", "enter", "left", "right", "up", "down", "ctrl+a", "page down"]
KEYS += ["escape", "1", "2", "3", "space"] * 5
TEXTS = ["a", "id3", "list:7", "else Food", "é\0😀", "(", "XA3DH", "x" * 400]
FILES = [File("empty.csv", b""), *(File(p.name, p.read_bytes()) for p in EXAMPLES.values())]
SIZES = [(1, 1), (640, 360), (390, 664), (1024, 640), (1400, 200)]


def send_something(player, rng):
    spots, roll = player.app.spots, rng.random()
    if roll < 0.4 and spots.all:
        box = rng.choice(spots.all).box
        player.pointer = box.topleft.lerp(box.bottomright, rng.random()) * spots.zoom
        for phase in rng.choice([["move"], ["down"], ["move", "up"], *[["down", "up"]] * 3]):
            player.button(phase)
    elif roll < 0.45:
        phase = rng.choice(["down", "move", "up", "cancel", "leave"])
        player.send(Pointer(phase, Vec(rng.randrange(-50, 1000), rng.randrange(-50, 700)), True))
    elif roll < 0.5 and spots.all:
        player.send(Activated(rng.choice(spots.all).name))
    elif roll < 0.92:
        player.send(*player.host.press(rng.choice(KEYS)))
    elif roll < 0.97:
        player.send(*player.host.type(rng.choice(TEXTS)))
    elif roll < 0.98:
        player.send(rng.choice([Wheel(player.pointer, 90), Opened(rng.choice(TEXTS))]))
    elif roll < 0.99:
        player.send(rng.choice(FILES))
    else:
        player.host.size = Vec(*rng.choice(SIZES))


@pytest.mark.parametrize("seed", range(2))
def test_thousands_of_random_events_find_no_crash(play, monkeypatch, seed):
    monkeypatch.setattr(Host, "agents", lambda _: ["mlp", "id3", "bayes", "oracle"])
    rng, player = random.Random(seed), play(size=(640, 360), paint=seed == 0)
    modes, met = set(), 0
    for _ in range(2000):
        send_something(player, rng)
        if rng.random() < 0.3:
            player.app.update(rng.choice([0, 0.02, 0.1, 2]))
            player.app.draw(player.host.canvas())
        modes.add(player.view.mode)
        met += bool(player.view.life and player.view.life.meetings)
    assert len(modes) >= 3
    assert met
