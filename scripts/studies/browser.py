"""Plays the built site in real Chromium, for the tests and the benchmark."""

import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from playwright.sync_api import Browser, BrowserContext, Locator, sync_playwright

from bioenv.web.site.server import SiteServer

CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
DESKTOP: dict[str, Any] = {"viewport": {"width": 1280, "height": 720}}
PHONE: dict[str, Any] = {
    "viewport": {"width": 390, "height": 750},
    "device_scale_factor": 3,
    "is_mobile": True,
    "has_touch": True,
}
PATIENCE = 120_000  # milliseconds
DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def find_chromium() -> str | None:
    return next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        options = ["--disable-gpu", "--disable-quic", "--js-flags=--expose-gc"]
        with playwright.chromium.launch(executable_path=find_chromium(), args=options) as browser:
            yield browser


@contextmanager
def serving(site: dict[str, bytes], port: int = 0) -> Iterator[str]:
    """Yields the address."""
    with SiteServer(site, port) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


class Tab:
    """One page, used with a mouse or a finger. It finds controls as a screen reader does."""

    def __init__(self, context: BrowserContext, touch: bool = False) -> None:
        self.page, self.touch = context.new_page(), touch
        self.page.set_default_timeout(PATIENCE)
        self.page.on("filechooser", lambda _: None)  # or the first one may open before we listen
        self.devtools = context.new_cdp_session(self.page)
        self.errors: list[str] = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))

    def open(self, address: str | None = None) -> Tab:
        """With no address, it reloads."""
        if address:
            self.page.goto(address)
        else:
            self.page.reload()
        self.page.locator("#stage:visible, [role=alert]").wait_for()
        self.frames()
        return self

    def frames(self, count: int = 2) -> None:
        for _ in range(count):
            self.page.evaluate("new Promise(requestAnimationFrame)")
        if self.page.locator("#welcome").is_visible():
            raise RuntimeError(self.page.locator("#welcome").inner_text())

    def control(self, name: str) -> Locator:
        return self.page.locator(f'#controls [data-name="{name}"]')

    def controls(self) -> dict[str, str]:
        """Each one's label, by its name."""
        pairs = "all => all.map(one => [one.dataset.name, one.textContent])"
        return dict(self.page.locator("#controls > *").evaluate_all(pairs))

    def middle_of(self, name: str) -> tuple[float, float]:
        box = self.control(name).bounding_box()
        assert box is not None
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def down(self, x: float, y: float) -> None:
        if self.touch:
            self._finger("touchStart", {"x": x, "y": y})
        else:
            self.page.mouse.move(x, y)
            self.page.mouse.down()

    def move(self, x: float, y: float) -> None:
        if self.touch:
            self._finger("touchMove", {"x": x, "y": y})
        else:
            self.page.mouse.move(x, y)

    def up(self) -> None:
        if self.touch:
            self._finger("touchEnd")
        else:
            self.page.mouse.up()

    def _finger(self, kind: str, *points: dict[str, float]) -> None:
        self.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def click(self, name: str) -> None:
        self.down(*self.middle_of(name))
        self.up()
        self.frames()

    def drag(self, source: str, target: str, steps: int = 2) -> None:
        (x, y), (end_x, end_y) = self.middle_of(source), self.middle_of(target)
        self.down(x, y)
        for step in range(1, steps + 1):
            self.move(x + (end_x - x) * step / steps, y + (end_y - y) * step / steps)
        self.up()
        self.frames()

    def drop_file(self, name: str, text: str) -> None:
        self.page.evaluate(DROP, [name, text])
        self.frames()

    def hear(self, words: str) -> None:
        """Wait until a screen reader is told these."""
        self.page.locator("#news p", has_text=words).first.wait_for(state="attached")

    def press(self, *keys: str) -> None:
        for key in keys:
            self.page.keyboard.press(key)
            self.frames()
