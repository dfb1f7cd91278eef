"""Every change of the sandbox's labels is kept at once, in few label files.

Work in progress goes to one draft. A finished sorting gets a file of its own, which is never
deleted, and is rewritten only while labels are added to it or corrected.
"""

import re
import time
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from bioenv.cells import CELL_WORLD
from bioenv.errors import BioenvError
from bioenv.labels import Labels, labels_as_csv, read_labels
from bioenv.play.host import Storage
from bioenv.play.state.board import Board
from bioenv.play.state.course import read_notes, write_note
from bioenv.play.state.setup import in_world
from bioenv.rules import ClassColumn, parse_rule
from bioenv.tasks import N_LABELS
from bioenv.world import World

BOARDS = "boards.json"  # by autosave, what a label file cannot hold: the rule and the cells dealt
WORTH_KEEPING = 8  # labels of an unfinished sorting
MOST_CORRECTIONS = 2  # at one go; more make it another sorting
MOST_DRAFTS, MOST_LISTED = 10, 30
_NAME = re.compile(r"(labels|draft)-(\d{4}-\d\d-\d\d)-(\d\d)(\d\d)\d\d-[^/]*\.csv")


class Save(NamedTuple):
    key: str
    when: str
    size: int  # in labels


class Autosave:
    """Writes to files of its own, so that no launch and no other window touches earlier labels."""

    def __init__(self, storage: Storage, instance: str, board: Board) -> None:
        self.key: str | None = None  # where the labels last went
        self._storage, self._instance, self._files = storage, instance, 0
        self._board = board
        self._draft: str | None = None
        self._finished: dict[str, Board] = {}  # by key, the latest last
        self._noted: object = None
        self._last_time: dict[World, str | None] = {}

    def keep(self, board: Board) -> None:
        before, self._board = self._board, board
        if board is before or board == before:
            return
        if board.dealt != before.dealt and len(before.labels) >= WORTH_KEEPING:
            self._draft = None  # it stays, and the new cells get another
        self._last_time.clear()
        if not board.labels:
            return
        if key := None if board.waiting else self._home_of(board):
            self._finished.pop(key, None)
            self._finished[key] = board
            self._drop(self._draft)
            self._draft = None
        else:
            key = self._draft = self._draft or self._new_draft(board.world)
        self.key = key
        self._storage.put(key, labels_as_csv(board.labels))
        rule = "" if board.rule is None or isinstance(board.rule, ClassColumn) else str(board.rule)
        note: dict[str, object] = {"rule": rule, "dealt": board.dealt}
        if board.world is not CELL_WORLD:  # a table may have equal rows, which only ids tell apart
            note["cells"] = board.labels.cells
        if (key, note) != self._noted:  # the file of notes grows with every sorting
            self._noted = key, note
            write_note(self._storage, BOARDS, key, note)

    def take_as_kept(self, board: Board) -> None:
        self._board = board

    def _home_of(self, board: Board) -> str | None:
        """The file for a finished sorting, unless it is only a part of one that is kept."""
        now = board.kind_of.items()
        for key, kept in reversed(self._finished.items()):
            if kept.world is not board.world:
                continue
            if now < kept.kind_of.items():
                return None
            if len(kept.kind_of.items() - now) <= MOST_CORRECTIONS and kept.dealt == board.dealt:
                return key
        return self._fresh_key(board.world, "labels")

    def _new_draft(self, world: World) -> str:
        drafts = [key for key in self._keys(world) if "/draft-" in key]
        for key in drafts[MOST_DRAFTS - 1 :]:
            self._drop(key)
        return self._fresh_key(world, "draft")

    def _drop(self, key: str | None) -> None:
        if key:
            self._storage.delete(key)
            write_note(self._storage, BOARDS, key, None)

    def _fresh_key(self, world: World, sort: str) -> str:
        self._files += 1
        stamp = time.strftime("%Y-%m-%d-%H%M%S")
        return f"{_folder(world)}{sort}-{stamp}-{self._files:03}{self._instance}.csv"

    def _keys(self, world: World) -> list[str]:
        """The newest first."""
        folder = _folder(world)
        names = [key.removeprefix(folder) for key in self._storage.keys(folder)]
        by_time = sorted(filter(_NAME.fullmatch, names), key=lambda name: name.partition("-")[2])
        return [folder + name for name in reversed(by_time)]

    def listing(self, world: World) -> list[Save]:
        saves = []
        for key in self._keys(world)[:MOST_LISTED]:
            name = _NAME.fullmatch(key.rpartition("/")[2])
            count = len((self._storage.get(key) or "").splitlines()) - 1
            if name and count > 0:
                saves.append(Save(key, f"{name[2]} {name[3]}:{name[4]}", count))
        return saves

    def last_time(self, world: World) -> str | None:
        """The newest autosave that is more than a beginning, or else the newest."""
        if world not in self._last_time:
            saves = [save for save in self.listing(world) if save.key != self._draft]
            best = max(saves, key=_worth, default=None)
            self._last_time[world] = best.key if best else None
        return self._last_time[world]

    def load(self, key: str, now: Board) -> Board:
        """An autosave as a board. A rule that is given `now` holds, unless it has its own."""
        world = now.world
        file = (
            key.rpartition("/")[2],
            (self._storage.get(key) or "").encode(errors="surrogateescape"),
        )
        labels = read_labels(file, world)
        with suppress(BioenvError, KeyError, TypeError, IndexError):  # the first release wrote none
            note = {"cells": labels.cells, **read_notes(self._storage.get(BOARDS))[key]}
            ids = range(world.size)
            dealt, cells = (tuple(ids[cell] for cell in note[name]) for name in ("dealt", "cells"))
            rule = parse_rule(note["rule"], world) if note["rule"] else now.rule
            if np.array_equal(world.values[list(cells)], labels.values):
                return Board(
                    tuple(dict.fromkeys(dealt))[:N_LABELS], Labels(cells, labels.kinds, world), rule
                )
        labels = in_world(labels, world)
        return Board.of(labels, now.rule if labels.world is world else None)


def _worth(save: Save) -> int:
    return 2 if save.size >= WORTH_KEEPING else "/labels-" in save.key


def _folder(world: World) -> str:
    return "autosave/" if world is CELL_WORLD else f"autosave/table-{world.fingerprint[:10]}/"
