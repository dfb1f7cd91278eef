"""What is kept of a player between launches: progress, the open assignment and the settings."""

import json
import time
from collections.abc import Callable
from contextlib import suppress

from bioenv.classwork.assignment import Assignment, read_assignment
from bioenv.classwork.attempt import Attempt
from bioenv.classwork.missions import MISSIONS, Mission
from bioenv.classwork.progress import Progress
from bioenv.classwork.verdict import Verdict
from bioenv.errors import BioenvError
from bioenv.play.host import Storage

PROGRESS, SETTINGS, ASSIGNMENT = "progress.json", "settings.json", "assignment.txt"


def read_notes(text: str | None) -> dict:
    """A small JSON object of the game's own. A damaged one is as good as none."""
    with suppress(ValueError, RecursionError):
        if isinstance(notes := json.loads(text or "{}"), dict):
            return notes
    return {}


def write_note(storage: Storage, key: str, name: str, value: object) -> None:
    """A value of None takes the note away."""

    def change(text: str | None) -> str:
        notes = {**read_notes(text), "version": 1, name: value}
        return json.dumps({name: note for name, note in notes.items() if note is not None})

    storage.update(key, change)


class Course:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self.settings = read_notes(storage.get(SETTINGS))
        self.set_aside = False  # whether saved progress could not be read
        self.progress = Progress()
        self.assignment: Assignment | None = None
        try:
            self.progress = _loads(storage.get(PROGRESS))
        except BioenvError:
            self._set_aside()
            self.set_aside = True
        with suppress(BioenvError):
            if code := storage.get(ASSIGNMENT):
                self.assignment = read_assignment(code)

    @property
    def missions(self) -> tuple[Mission, ...]:
        return self.assignment.missions if self.assignment else tuple(MISSIONS.values())

    def next_mission(self, after: Mission | None = None) -> Mission | None:
        """The first that is not yet won, looking on from `after`."""
        missions = self.missions
        start = missions.index(after) + 1 if after in missions else 0
        ahead = missions[start:] + missions[:start]
        return next((mission for mission in ahead if not self.progress.won(mission)), None)

    def where_to_go_on(self) -> Mission:
        """The mission that was left unfinished, or else the next."""
        last = (mission for mission in self.missions if mission.id == self.settings.get("mission"))
        unfinished = next((mission for mission in last if not self.progress.won(mission)), None)
        return unfinished or self.next_mission() or self.missions[0]

    def remember(self, name: str, value: object) -> None:
        if self.settings.get(name) != value:
            self.settings[name] = value
            write_note(self._storage, SETTINGS, name, value)

    def assign(self, assignment: Assignment | None) -> None:
        self.assignment = assignment
        if assignment:
            self._storage.put(ASSIGNMENT, assignment.code)
        else:
            self._storage.delete(ASSIGNMENT)

    def keep(self, attempt: Attempt) -> None:
        self._change(lambda progress: progress.keep(attempt))

    def record(self, verdict: Verdict) -> None:
        self._change(lambda progress: progress.record(verdict.attempt, verdict))

    def sign(self, name: str) -> None:
        self._change(lambda progress: progress.named(name))

    def new_player(self) -> None:
        """For a computer that students share."""
        self._set_aside()
        self.progress = Progress()

    def refresh(self) -> None:
        """Take in what another window has achieved."""
        self.progress = _merged(self.progress, self._storage.get(PROGRESS))

    def _set_aside(self) -> None:
        if text := self._storage.get(PROGRESS):
            self._storage.put(f"earlier/progress-{time.strftime('%Y-%m-%d-%H%M%S')}.json", text)
            self._storage.delete(PROGRESS)

    def _change(self, change: Callable[[Progress], Progress]) -> None:
        self.refresh()
        progress = self.progress = change(self.progress)
        self._storage.update(PROGRESS, lambda text: _merged(progress, text).dumps())


def _loads(text: str | None) -> Progress:
    return Progress.loads(text) if text else Progress()


def _merged(progress: Progress, text: str | None) -> Progress:
    try:
        return progress.merge(_loads(text))
    except BioenvError:
        return progress
