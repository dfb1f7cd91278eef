"""Keys: shortcuts, Tab through the controls, arrows through the cells, and typing in dialogs."""

from bioenv.play.input.commands import BY_KEY, COMMANDS
from bioenv.play.input.spots import Spots
from bioenv.play.state.dialogs import Dialog, Help
from bioenv.play.state.view import View

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
ENTER = ("enter",)
_ROWS = {"up": -1, "down": 1, "shift+tab": -1, "tab": 1, "page up": -8, "page down": 8}


class Keyboard:
    def __init__(self, view: View) -> None:
        self.view = view
        self._place = ""  # of the selected cell, which may stand in several

    def press(self, key: str, spots: Spots) -> None:
        view = self.view
        focused = spots.named(view.focus)
        if view.dialog:
            _in_dialog(view.dialog, key)
        elif key == "escape":
            view.select(None)
            view.focus = None
        elif key in ("tab", "shift+tab"):
            self._tab(spots, _ROWS[key])
        elif key in ARROWS and focused and focused.nudge:
            focused.nudge(*ARROWS[key])
        elif key in ARROWS:
            self._next_cell(spots, sum(ARROWS[key]))
        elif key in ENTER and focused and focused.press:
            focused.press()
        elif key in ENTER:
            COMMANDS["play"](view)
        elif command := BY_KEY.get(key):
            command(view)

    def _tab(self, spots: Spots, step: int) -> None:
        names = [spot.name for spot in spots.all if spot.press or spot.nudge]
        self.view.focus = _after(self.view.focus, names, step)

    def _next_cell(self, spots: Spots, step: int) -> None:
        cells = {spot.name: spot.cell for spot in spots.all if spot.cell is not None}
        places = [name for name, cell in cells.items() if cell == self.view.next_to_label]
        here = self._place if self._place in places else next(iter(places), None)
        if place := _after(here, list(cells), step):
            self._place, self.view.focus = place, None
            self.view.select(cells[place])


def _after(name: str | None, names: list[str], step: int) -> str | None:
    if name not in names:
        return names[min(step, 0)] if names else None
    return names[(names.index(name) + step) % len(names)]


def _in_dialog(dialog: Dialog, key: str) -> None:
    if key == "escape" or (isinstance(dialog, Help) and key in COMMANDS["help"].keys):
        dialog.close()
    elif key in ENTER:
        dialog.enter()
    elif key in _ROWS:
        dialog.highlight(_ROWS[key])
