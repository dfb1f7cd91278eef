"""What comes in from outside, and what goes out: labels, tables, assignments and their codes."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import PurePath

from bioenv.cells import CELL_WORLD
from bioenv.classwork.assignment import is_assignment_file, read_assignment
from bioenv.classwork.challenge import Challenge
from bioenv.errors import BioenvError
from bioenv.labels import Labels, labels_as_csv, read_labels
from bioenv.language import current_language, later, tr
from bioenv.play.state.board import Board, History
from bioenv.play.state.course import read_notes
from bioenv.play.state.dialog import Buttons, Message, Option, Words
from bioenv.play.state.reading import NamedBytes, Table, read_file, read_table
from bioenv.play.state.setup import first_board, playable
from bioenv.play.state.view import View
from bioenv.tables import read_world
from bioenv.world import World

TABLE, LONGEST_TABLE = "table.json", 500_000  # a page keeps the table in play, for a reload
SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".arff", ".tab", ".data")
LABEL_EXAMPLES = {"colours": later("Colours"), "shapes": later("Shapes"), "spin": later("Spin")}
WORLD_EXAMPLES = {"cells": later("Cells"), "dragons": later("Dragons"), "potions": later("Potions")}
IN_SPANISH = {"dragons": "dragones", "potions": "pociones"}


def pick_file(view: View) -> None:
    view.host.open_file(SUFFIXES)


def save_labels(view: View) -> None:
    view.host.save_file("my_cells.csv", labels_as_csv(view.game.board.labels).encode())


def open_code(view: View, text: str) -> None:
    assignment = read_assignment(text)
    if isinstance(assignment.challenge, Challenge) and not assignment.mission_ids:
        view.take_on(assignment.challenge)
    else:
        view.take_assignment(assignment)


def open_file(view: View, name: str, data: bytes) -> None:
    if is_assignment_file(data):
        open_code(view, data.decode(errors="replace"))
    else:
        _read(view, (name, data), partial(read_file, (name, data), view.sandbox.world))


def _read(view: View, file: NamedBytes, job: Callable[[], Labels | Table]) -> None:
    name, in_play = PurePath(file[0]).name, view.sandbox.world

    def take(found: Labels | Table) -> None:
        if isinstance(found, Table):
            _open_table(view, file, found)
        else:  # a worker sends back a copy of the world
            _open_labels(
                view, replace(found, world=in_play) if found.world == in_play else found, name
            )

    view.errand.start(tr("Opening {name}…", name=name), job, take)


def _open_table(view: View, file: NamedBytes, table: Table) -> None:
    """Say what was understood, and offer the other columns that could hold the kinds."""
    if table.world:
        open_world(view, table.world)
    chosen = table.world and table.world.kind_column
    columns = [
        Option(
            f"column {name}",
            name,
            partial(_read, view, file, partial(read_table, file, name)),
            on=name == chosen,
        )
        for name in table.columns
    ]
    question = Words(tr("Which column holds the kinds that the virus should learn?"), "good")
    offer = (question, Buttons(columns)) if columns else ()
    play = Option("accept", tr("Play"), partial(view.show, None)) if table.world else None
    view.show(Message(PurePath(file[0]).name, *table.notes, *offer, action=play))


def _open_labels(view: View, labels: Labels, name: str) -> None:
    _to_sandbox(view)
    view.sandbox.open(labels)
    view.tell(tr("Opened {name}. Labels: {count}.", name=name, count=len(labels)))


def open_world(view: View, world: World) -> None:
    _lay_out(view, first_board(world, view.sandbox.seed))
    if view.host.in_browser:
        text = "" if world is CELL_WORLD else json.dumps(world.to_dict(), separators=(",", ":"))
        view.host.storage.put(TABLE, text if len(text) <= LONGEST_TABLE else "")


def open_example(view: View, name: str) -> None:
    _open_labels(view, read_labels(f"example:{name}"), tr(LABEL_EXAMPLES[name]))


def open_example_world(view: View, name: str) -> None:
    name = IN_SPANISH.get(name, name) if current_language() == "es" else name
    open_world(view, CELL_WORLD if name == "cells" else read_world(f"example:{name}"))


def resume(view: View, key: str | None = None) -> None:
    if key := key or view.earlier:
        _lay_out(view, view.autosave.load(key, view.sandbox.board))
        view.autosave.take_as_kept(view.sandbox.board)


def carry_on(view: View) -> None:
    """Put the last table, and the newest autosave, back in the sandbox."""
    with suppress(BioenvError):
        if table := read_notes(view.host.storage.get(TABLE)):
            world = playable(World.from_dict(table))
            view.sandbox.history = History(first_board(world, view.sandbox.seed))
        for save in view.autosave.listing(view.sandbox.world)[:1]:
            view.sandbox.history = History(view.autosave.load(save.key, view.sandbox.board))
    view.autosave.take_as_kept(view.sandbox.board)


def _lay_out(view: View, board: Board) -> None:
    _to_sandbox(view)
    view.sandbox.lay_out(board)


def _to_sandbox(view: View) -> None:
    view.switch("race" if view.mode == "race" else "sandbox")
