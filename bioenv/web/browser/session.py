"""The game in one page. JavaScript calls these methods, and they become the game's events."""

from bioenv.drawing.canvas import Canvas
from bioenv.drawing.geometry import Vec
from bioenv.language import nearest_language, set_language, tr
from bioenv.play import host as events
from bioenv.play.app import App
from bioenv.play.host.events import Phase
from bioenv.play.host.interface import LARGEST_FILE, LONGEST_FRAME, too_long
from bioenv.play.host.keys import LEAVING_A_FIELD
from bioenv.web.browser import keyboard
from bioenv.web.browser.host import BrowserHost
from bioenv.web.browser.memory import settle
from bioenv.web.browser.page import Buffer, Page
from bioenv.web.browser.painter import CommandPainter

FINEST_ON_A_PHONE = 2  # pixels to a logical pixel. Three would double the work and hardly show.


class Session:
    def __init__(self, page: Page, language: str, agents: str, width: int, height: int) -> None:
        language = nearest_language(language)
        set_language(language)
        self.host = BrowserHost(page, language, agents.split(","), Vec(width, height))
        self._painter = CommandPainter(page)
        self.app = App(self.host)
        self._page, self._linked = page, self.app.view.course.assignment
        settle()

    def frame(self, seconds: float) -> None:
        width, height = self.host.size * self.host.density
        self.app.update(min(seconds, LONGEST_FRAME))
        self._painter.begin((round(width), round(height)))
        self.app.draw(Canvas(self._painter, self.host.density))
        self._painter.show()
        if self.app.view.course.assignment is not self._linked:
            # The player has moved on, so a reload must not open the address's code again.
            self._linked = self.app.view.course.assignment
            self._page.forgetLink()

    def resize(self, width: float, height: float, density: float) -> None:
        self.host.size = Vec(width, height)
        self.host.density = min(density, FINEST_ON_A_PHONE) if self.host.touch else density

    def prefer(self, touch: bool, reduced_motion: bool) -> None:
        self.host.touch, self.host.reduced_motion = touch, reduced_motion

    def pointer(self, phase: Phase, x: float, y: float, touch: bool) -> None:
        self.app.handle(events.Pointer(phase, Vec(x, y), touch))
        if phase == "up":
            # The worker starts on a drop at once, and an iPhone opens its keyboard only in a tap.
            (self.frame if touch else self.app.update)(0)

    def wheel(self, x: float, y: float, pixels: float) -> None:
        self.app.handle(events.Wheel(Vec(x, y), pixels))

    def key(self, key: str, code: str, ctrl: bool, alt: bool, shift: bool) -> bool:
        """Returns whether the game takes the key."""
        name = keyboard.name_of(key, code, ctrl, alt, shift)
        typing = self.host.field is not None and name not in LEAVING_A_FIELD
        if not name or typing or keyboard.is_the_browsers(name):
            return False
        self.app.handle(events.Key(name))
        return True

    def edited(self, text: str, caret: int, anchor: int) -> None:
        field = self.host.field
        if field is None:
            return
        if len(text) > field.limit:
            self.host.field_shown = None  # the next frame puts the old text back
            self.app.handle(too_long(field))
        else:
            field.text, field.caret, field.anchor = text, caret, anchor
            self.app.handle(events.Edited(field))

    def pasted(self, text: str) -> None:
        self.app.handle(events.Pasted(text))

    def file(self, name: str, data: Buffer | None = None) -> None:
        if data is None:
            self.app.handle(events.Notice(_unreadable(name)))
        else:
            self.app.handle(events.File(name, data.to_bytes()))

    def opened(self, code: str) -> None:
        if code:
            self.app.handle(events.Opened(code))
            self._linked = self.app.view.course.assignment

    def activated(self, name: str) -> None:
        self.app.handle(events.Activated(name))

    def answered(self, ticket: int, reply: Buffer) -> None:
        self.host.post.deliver(ticket, reply.to_bytes())

    def worker_failed(self) -> None:
        self.host.post.failed = True

    def pictures_lost(self) -> None:
        self._painter.start_afresh()

    def copy_failed(self) -> None:
        self.app.handle(events.Notice(tr("This browser did not allow copying. Try it again.")))

    def may_close(self) -> bool:
        return self.app.may_close()


def _unreadable(name: str) -> str:
    megabytes = LARGEST_FILE // 2**20
    return tr("{name} cannot be opened. Choose a file of at most {n} MB.", name=name, n=megabytes)
