"""Keys: shortcuts, Tab through the controls, and arrows through the cells."""

from bioenv.play.input.commands import BY_KEY, COMMANDS
from bioenv.play.input.spots import Spot, Spots
from bioenv.play.state.dialog import Dialog
from bioenv.play.state.view import View

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
TABS = {"tab": 1, "shift+tab": -1}
PAGES = {"page up": -0.8, "page down": 0.8}


class Keyboard:
    def __init__(self, view: View) -> None:
        self.view = view
        self._place = ""  # where the arrows last led; a cell may stand in several places

    def press(self, key: str, spots: Spots) -> None:
        view = self.view
        focused = spots.named(view.focus)
        if key in TABS:
            self._tab(spots, TABS[key])
        elif key in PAGES:
            for scroller in spots.scrollers():
                view.scroll(scroller.name, PAGES[key] * scroller.box.height)
        elif key in ARROWS and focused and focused.nudge:
            focused.nudge(*ARROWS[key])
        elif key == "enter" and focused and focused.press:
            focused.press()
        elif view.dialog:
            self._in_dialog(view.dialog, key, spots)
        elif key == "escape" and (view.selected is not None or view.focus):
            view.select(None)
            view.focus = None
        elif key in ARROWS and (slider := self._missions_slider(spots)) and slider.nudge:
            slider.nudge(*ARROWS[key])
        elif key in ARROWS:
            self._next_cell(spots, sum(ARROWS[key]))
        elif command := BY_KEY.get(key) or BY_KEY.get(key.removeprefix("shift+")):
            command(view)

    def _in_dialog(self, dialog: Dialog, key: str, spots: Spots) -> None:
        focused = spots.named(self.view.focus)
        if key == "escape":
            self.view.show(None)
        elif key in ARROWS:
            self._tab(spots, sum(ARROWS[key]))
        elif key == "space" and focused and focused.press:
            focused.press()
        elif key == "enter" and (actions := dialog.actions()) and actions[-1].pick:
            actions[-1].pick()
        elif key in COMMANDS["language"].keys:
            COMMANDS["language"](self.view)

    def _missions_slider(self, spots: Spots) -> Spot | None:
        """It is all that such a mission lets the player change, so it needs no Tab."""
        game = self.view.mission
        knobs = game.mission.knobs if game and self.view.selected is None else ()
        return spots.named(knobs[0].name) if knobs else None

    def _tab(self, spots: Spots, step: int) -> None:
        names = [s.name for s in spots.all if s.label and (s.press or s.nudge)]
        self.view.focus = _after(self.view.focus, names, step)

    def _next_cell(self, spots: Spots, step: int) -> None:
        cells = {spot.name: spot.cell for spot in spots.all if spot.cell is not None}
        places = [name for name, cell in cells.items() if cell == self.view.next_to_label]
        here = places[0] if places and self._place not in places else self._place
        if place := _after(here, list(cells), step):
            self._place, self.view.focus = place, None
            self.view.select(cells[place])


def _after(name: str | None, names: list[str], step: int) -> str | None:
    if name not in names:
        return names[min(step, 0)] if names else None
    return names[(names.index(name) + step) % len(names)]
