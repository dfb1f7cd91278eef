import pytest

from bioenv.drawing.painter import Painter
from bioenv.drawing.raster import Raster
from bioenv.language import set_language
from bioenv.play.host.headless import HeadlessHost
from bioenv.play.puppet import Puppet
from bioenv.play.state.setup import make_setup

LAPTOP, PHONE = (1024, 640), (390, 664)


# It measures and notes the texts, and paints nothing, which takes most of a frame's time.
Dry = type("Dry", (Raster,), dict.fromkeys(Painter.__abstractmethods__, lambda *_: None))
Dry.record = lambda self, box, draw, spare: draw()


class Player(Puppet):
    def press(self, *keys):
        for key in keys:
            self.send(*self.host.press(key))
            self.wait()

    def type(self, text):
        self.press("ctrl+a")
        self.send(*self.host.type(text))
        self.wait()

    def tap(self, name):
        """Scrolls to it first, if it lies in a list."""
        for _ in range(40):
            spot = self.app.spots.named(name)
            if spot and spot.holds(spot.box.center):
                break
            for scroller in self.app.spots.scrollers():
                above = spot and spot.box.top < scroller.box.top
                self.view.scroll(scroller.name, -80 if above else 80)
            self.wait()
        self.click(name)

    def run_to_the_end(self):
        for _ in range(300):
            if self.game.running:
                self.game.skip()
                self.app.update(0.1)
        assert not self.game.running
        self.wait()
        return self.game.run.lives if self.game.run else []

    def finish_run(self):
        self.press("space")
        return self.run_to_the_end()

    def picture_of(self, name):
        box, zoom = self.app.spots.named(name).box, self.app.spots.zoom
        left, top, width, height = map(int, box.scaled(zoom))
        return self.host.frame()[top : top + height, left : left + width].tobytes()

    def names(self, prefix):
        return [spot.name for spot in self.app.spots.all if spot.name.startswith(prefix)]

    @property
    def reads(self):
        """All the text on the screen."""
        return " ".join(shown.text for shown in self.host.painter.texts)


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "data")
    yield
    set_language("en")


@pytest.fixture
def play():
    def play(size=LAPTOP, storage=None, paint=False, **options):
        host = HeadlessHost(size, touch=min(size) < 500, storage=storage)
        if not paint:
            host.painter = Dry()
            host.painter.texts = []
        return Player(make_setup(**options), host)

    return play
