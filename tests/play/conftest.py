import pytest

from bioenv.play.puppet import Puppet
from bioenv.play.state.setup import make_setup


class Player(Puppet):
    def send_key(self, key):
        self.send(*self.host.press(key.replace("return", "enter")))

    def press(self, *keys):
        for key in keys:
            self.send_key(key)
            self.wait()

    def type(self, text):
        self.press("ctrl+a")
        self.send(*self.host.type(text))
        self.press("return")

    def finish_run(self):
        self.press("space", *"======")
        for _ in range(500):
            self.game.settle()
            self.app.update(0.1)
        self.wait()
        assert self.game.run.over
        return self.game.run.lives

    def picture_of(self, name):
        box, scale = self.app.spots.named(name).box, self.app.spots.scale
        left, top, width, height = map(int, box.scaled(scale))
        return self.host.frame()[top : top + height, left : left + width].tobytes()

    def names(self, prefix):
        return [spot.name for spot in self.app.spots.all if spot.name.startswith(prefix)]


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "data")


@pytest.fixture
def play():
    return lambda size=(1024, 640), **options: Player(make_setup(**options), size)
