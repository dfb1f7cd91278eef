"""The render modes. pygame is loaded only when a picture is asked for."""

from dataclasses import dataclass
from typing import Any

from bioenv.body import Body
from bioenv.cells import CELL_WORLD
from bioenv.errors import BioenvError, quote
from bioenv.labels import Labels
from bioenv.world import World


@dataclass(frozen=True)
class Sight:
    """All that is shown of one body at one moment."""

    body: Body
    cell: int
    energy: float
    age: int
    last_meeting: tuple[int, int, int] | None = None  # the cell, its kind and the action
    note: str = ""
    labels: Labels | None = None
    world: World = CELL_WORLD

    def text(self) -> str:
        describe, kinds, actions = self.world.describe, self.world.kinds, self.world.actions
        lines = [f"energy {self.energy:g} of {self.body.energy:g}, {self.age} cells met", self.note]
        if self.labels:
            pairs = zip(self.labels.cells, self.labels.kinds, strict=True)
            lines += [f"label: {describe(cell)} is {kinds[kind]}" for cell, kind in pairs]
        if self.last_meeting:
            cell, kind, action = self.last_meeting
            reward = self.body.payoffs[kind][action]
            lines.append(f"last: {describe(cell)} is {kinds[kind]}; {actions[action]} {reward:+g}")
        lines.append(f"next: {describe(self.cell)}" if self.energy > 0 else "the virus is dead")
        return "".join(f"{line}\n" for line in lines if line)

    def picture(self) -> Any:
        from bioenv.drawing.outcome import Outcome
        from bioenv.drawing.scene import draw_scene

        last = None
        if self.last_meeting:
            cell, kind, action = self.last_meeting
            last = Outcome(cell, action, kind, self.body.payoffs[kind][action])
        return draw_scene(
            self.cell,
            self.energy,
            self.age,
            self.body,
            last,
            self.note,
            self.labels,
            world=self.world,
        )


class Renderer:
    """Shows sights in one mode. Its window opens on first use, and is left out of copies."""

    def __init__(self, mode: str | None, metadata: dict[str, Any]) -> None:
        if mode is not None and mode not in metadata["render_modes"]:
            modes = ", ".join(metadata["render_modes"])
            raise BioenvError(f"render_mode must be one of {modes}, not {quote(mode)}")
        self._mode, self._fps = mode, metadata["render_fps"]
        self._viewer: Any = None

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_viewer": None}

    def render(self, sight: Sight) -> Any:
        if self._mode == "ansi":
            return sight.text()
        if self._mode == "rgb_array":
            return sight.picture()
        if self._mode == "human":
            from bioenv.drawing.scene import Viewer

            self._viewer = self._viewer or Viewer(fps=self._fps)
            self._viewer.show(sight.picture())
        return None

    def close(self) -> None:
        if self._viewer:
            self._viewer.close()
            self._viewer = None
