"""A rule in pictures: a line for each clause, with its tests, its kind and cells that it covers."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from bioenv.cells import CELL_WORLD
from bioenv.drawing import colors
from bioenv.drawing.canvas import Canvas
from bioenv.drawing.cards import draw_item
from bioenv.drawing.geometry import Rect
from bioenv.drawing.signs import kind_sign, value_sign
from bioenv.language import tr
from bioenv.rules import Rule
from bioenv.rules.conditions import And, Condition, Is, Nearest, Or
from bioenv.world import World

LINE, SIGN, TEXT, SPACE = 36, 26, 14, 6
EXAMPLES, MOST_CLAUSES = 3, 12


class _Piece(NamedTuple):
    width: float
    draw: Callable[[Rect], object]


def rule_height(canvas: Canvas, rule: Rule, width: float) -> float:
    return sum(len(lines) * LINE + 8 for lines in _clauses(canvas, rule, width))


def draw_rule(canvas: Canvas, rule: Rule, box: Rect) -> None:
    top = box.top
    for lines, examples in zip(_clauses(canvas, rule, box.width), _examples(rule), strict=False):
        canvas.box(Rect(box.left, top, box.width, len(lines) * LINE + 4), colors.WINDOW, 10)
        for line in lines:
            left = box.left + 10
            for piece in line:
                piece.draw(Rect(left, top + 2, piece.width, LINE))
                left += piece.width + SPACE
            top += LINE
        for place, item in enumerate(examples if rule.world is CELL_WORLD else ()):
            if (x := box.right - 22 - place * 34) > left + 16:
                draw_item(canvas, rule.world, item, (x, top + 2 - LINE / 2), 31, still=True)
        top += 8


def _clauses(canvas: Canvas, rule: Rule, width: float) -> Iterator[list[list[_Piece]]]:
    world, room = rule.world, width - 20
    for condition, kind in rule.clauses[:MOST_CLAUSES]:
        pieces = [*_pieces(canvas, world, condition), _kind(canvas, world, kind)]
        yield _lines(pieces, room)
    if (count := len(rule.clauses) - MOST_CLAUSES) > 0:
        yield _lines(_words(canvas, tr("More lines follow: {count}.", count=count)), room)
    elif rule.otherwise is not None:
        words = _words(canvas, tr("all the others") if rule.clauses else tr("every one"))
        yield _lines([*words, _kind(canvas, world, rule.otherwise)], room)


def _lines(pieces: list[_Piece], room: float) -> list[list[_Piece]]:
    lines: list[list[_Piece]] = [[]]
    used = 0.0
    for piece in pieces:
        if used and used + piece.width > room:
            lines.append([])
            used = 0
        lines[-1].append(piece)
        used += piece.width + SPACE
    return lines


def _pieces(canvas: Canvas, world: World, condition: Condition) -> list[_Piece]:
    """What has no picture is said in words."""
    if isinstance(condition, Is) and world is CELL_WORLD:
        name, values = condition.attribute.name, condition.attribute.values
        signs = [_sign(canvas, name, values[value]) for value in sorted(condition.values)]
        return [_word(canvas, condition.attribute.title), *signs]
    if isinstance(condition, Nearest) and world is CELL_WORLD:
        cell = int(world.ids_of(world.encode(np.array([condition.prototype])))[0])
        picture = _Piece(32, lambda box: canvas.cell(cell, box.center, 32, still=True))
        return [*_words(canvas, tr("most like this one:")), picture]
    if isinstance(condition, And | Or) and all(isinstance(part, Is) for part in condition.parts):
        joint = _word(canvas, tr("and") if isinstance(condition, And) else tr("or"), True)
        parts = ([joint, *_pieces(canvas, world, part)] for part in condition.parts)
        return [piece for part in parts for piece in part][1:]
    return _words(canvas, condition.in_words())


def _word(canvas: Canvas, text: str, bold: bool = False) -> _Piece:
    width = min(canvas.width_of(text, TEXT, bold), 280)
    color = colors.ACCENT if bold else colors.TEXT
    draw = partial(canvas.text, text, size=TEXT, color=color, bold=bold, width=width + 1)
    return _Piece(width, lambda box: draw(box.midleft))


def _words(canvas: Canvas, text: str) -> list[_Piece]:
    return [_word(canvas, line) for line in canvas.wrap(text, 240, TEXT)]


def _sign(canvas: Canvas, attribute: str, value: str) -> _Piece:
    return _Piece(
        SIGN, lambda box: value_sign(canvas, attribute, value, box.center, SIGN, colors.TEXT)
    )


def _kind(canvas: Canvas, world: World, kind: int) -> _Piece:
    name, color = world.say(world.kinds[kind]), colors.of_kind(kind)
    width = min(canvas.width_of(name, TEXT, True), 180)

    def draw(box: Rect) -> None:
        canvas.text("→", box.midleft, 16, colors.MUTED)
        canvas.box(Rect(box.left + 24, box.top + 5, width + 36, LINE - 10), color, 13)
        kind_sign(canvas, kind, (box.left + 39, box.centery), 6, colors.WINDOW)
        at = (box.left + 50, box.centery)
        canvas.text(name, at, TEXT, colors.WINDOW, bold=True, width=width + 1)

    return _Piece(width + 60, draw)


@lru_cache(maxsize=8)
def _examples(rule: Rule) -> list[list[int]]:
    """For each line, a few of the items that it decides."""
    world = rule.world
    left = np.random.default_rng(0).permutation(world.spawnable)
    examples = []
    for condition, _ in rule.clauses[:MOST_CLAUSES]:
        holds = condition.mask(world)[left]
        examples.append(left[holds][:EXAMPLES].tolist())
        left = left[~holds]
    return [*examples, left[:EXAMPLES].tolist() if len(rule.clauses) <= MOST_CLAUSES else []]
