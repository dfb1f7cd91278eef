"""Choosing who learns."""

from collections.abc import Iterator
from functools import partial

from bioenv.language import later, tr
from bioenv.play.host import TextField
from bioenv.play.state.agents import AGENTS, agent_title, agents_for
from bioenv.play.state.dialog import Dialog, Entry, Option, Part, Tiles, Words
from bioenv.play.state.view import View


class AgentDialog(Dialog):
    heading = later("Choose the learner")
    width = 900

    def __init__(self, view: View) -> None:
        self._view = view
        self._names = agents_for(view.game.world, view.host.agents())
        self._typed = TextField(label=tr("A learner with options, or one of your own"))
        if not view.host.in_browser:
            self.field = self._typed

    def parts(self) -> Iterator[Part]:
        yield Tiles(
            [
                Option(
                    f"agent {name}",
                    agent_title(name),
                    partial(self._choose, name),
                    on=name == self._view.pupil.family,
                    detail=tr(AGENTS[name][1]) if name in AGENTS else "",
                )
                for name in self._names
            ]
        )
        if self.field:
            example = "mlp(hidden=5), my_module:Mine, saved.json"
            yield Words(tr("For programmers: {example}", example=example), "muted")
            yield Entry("agent name", self._typed)

    def actions(self) -> list[Option]:
        typed = self._typed.text.strip()
        return [Option("accept", tr("Choose"), partial(self._choose, typed))] if typed else []

    def _choose(self, spec: str) -> None:
        if spec != self._view.pupil.agent:
            self._view.pupil.become(spec)
        self._view.show(None)
