"""Worlds, cells, labels, rules and trees as pictures and tables in a notebook."""

import base64
import functools
from collections.abc import Iterable, Sequence
from typing import Any

from markupsafe import Markup

from bioenv.cells import CELL_WORLD, Cell
from bioenv.drawing import colors
from bioenv.drawing.pictures import item_png, rule_png
from bioenv.labels import Labels
from bioenv.learning.insight import RulesView, TreeView
from bioenv.rules import Rule
from bioenv.world import World

MAX_ROWS = 20
MAX_CELLS = 40  # of each kind
MAX_VALUES = 12
MAX_DEPTH = 6

_DARK = "background:rgb({},{},{});border-radius:8px;margin:2px".format(*colors.PANEL)


@functools.singledispatch
def as_html(value: object) -> Markup:
    """`Markup` escapes whatever it is formatted with, so a table's text stays text."""
    return Markup("<pre>{}</pre>").format(value)


@as_html.register
def _cell(cell: Cell) -> Markup:
    return _picture(cell.id, 96) + Markup("<p>{}</p>").format(str(cell))


@as_html.register
def _world(world: World) -> Markup:
    rows = [(a.name, _some(a.values)) for a in world.attributes]
    html = Markup("<p><b>{}</b>: {:,} items. The kinds are {}.</p>").format(
        world.name, world.size, _some(world.kinds)
    )
    html += _table(["Attribute", "Values"], rows, len(rows))
    if world is CELL_WORLD:
        return html + Markup().join(_picture(cell, 56) for cell in world.spawnable[::41].tolist())
    if world.truth is None:
        return html
    return html + _rows(world, range(world.size), world.truth[:MAX_ROWS].tolist())


@as_html.register
def _labels(labels: Labels) -> Markup:
    if labels.world is not CELL_WORLD:
        return _rows(labels.world, labels.cells, labels.kinds)
    rows = []
    for kind, name in enumerate(labels.world.kinds):
        cells = [cell for cell, its in zip(labels.cells, labels.kinds, strict=True) if its == kind]
        pictures = Markup().join(_picture(cell, 56) for cell in cells[:MAX_CELLS])
        rows.append((name, len(cells), pictures))
    return _table(["Kind", "Labels", "Cells"], rows, len(rows))


@as_html.register
def _rule(rule: Rule) -> Markup:
    if rule.world is CELL_WORLD and len(rule.clauses) <= MAX_ROWS:
        return _image(rule_png(rule), rule.in_words(), 560)
    sentences = rule.sentences()
    return _table(["Rule"], ([sentence] for sentence in sentences), len(sentences))


@as_html.register
def _rules(view: RulesView) -> Markup:
    rows = ((f"{probability:.0%}", words) for words, probability in view.rules)
    return _table(["Probability", "Rule"], rows, len(view.rules))


@as_html.register
def _tree(node: TreeView, depth: int = 0) -> Markup:
    if node.attribute is None or depth == MAX_DEPTH:
        more = "" if node.attribute is None else ", and divided further"
        kind = node.kind_names[node.kind]
        return Markup("<b>{}</b> ({} labelled{})").format(kind, sum(node.counts), more)
    branch = Markup("<li>{} is {}: {}</li>")
    return Markup("<ul>{}</ul>").format(
        Markup().join(
            branch.format(node.attribute, value, _tree(child, depth + 1))
            for value, child in node.branches
        )
    )


def register(shell: Any) -> None:
    """Make this IPython shell show the types that `as_html` knows, and their subclasses."""
    formatter = shell.display_formatter.formatters["text/html"]
    for known in as_html.registry.keys() - {object}:
        formatter.for_type(known, lambda value: str(as_html(value)))


def _some(names: Sequence[str]) -> str:
    return ", ".join(names[:MAX_VALUES]) + (", …" if len(names) > MAX_VALUES else "")


def _rows(world: World, items: Sequence[int], kinds: Sequence[int]) -> Markup:
    header = [*(attribute.name for attribute in world.attributes), world.kind_column]
    pairs = zip(items[:MAX_ROWS], kinds[:MAX_ROWS], strict=True)
    return _table(header, ((*world.item(i), world.kinds[kind]) for i, kind in pairs), len(items))


def _table(header: Sequence[str], rows: Iterable[Sequence[object]], count: int) -> Markup:
    def line(tag: str, fields: Sequence[object]) -> Markup:
        field = Markup(f'<{tag} style="text-align:left">{{}}</{tag}>')
        return Markup("<tr>{}</tr>").format(Markup().join(map(field.format, fields)))

    lines = [line("td", row) for row in rows]
    html = Markup("<table>{}{}</table>").format(line("th", header), Markup().join(lines))
    if count > len(lines):
        html += Markup("<p>The first {} of {:,} rows.</p>").format(len(lines), count)
    return html


def _picture(cell: int, width: int) -> Markup:
    return _image(item_png(CELL_WORLD, cell, 2 * width), CELL_WORLD.describe(cell), width)


def _image(png: bytes, words: str, width: int) -> Markup:
    return Markup(
        '<img src="data:image/png;base64,{0}" alt="{1}" title="{1}" width="{2}" style="{3}">'
    ).format(base64.b64encode(png).decode(), words, width, _DARK)
