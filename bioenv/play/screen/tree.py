"""A decision tree, from left to right, with the path of the cell in hand lit."""

from dataclasses import dataclass

from bioenv.drawing import colors
from bioenv.drawing.colors import mix
from bioenv.drawing.geometry import Rect, Vec
from bioenv.drawing.signs import value_sign
from bioenv.language import tr
from bioenv.learning.insight import TreeView
from bioenv.play.screen.page import Page

ROW = 19  # the least height of a leaf
SIGN, WORD, NODE = 16, 50, 96  # the widths of a value as a picture and in words, and of a node


@dataclass(frozen=True)
class Branch:
    """A node, with the values that lead to it. Sibling leaves of one kind share a branch."""

    values: tuple[str, ...]
    node: TreeView
    labels: int
    branches: tuple[Branch, ...]
    sign: float

    @property
    def rows(self) -> int:
        return sum(branch.rows for branch in self.branches) or 1

    @property
    def own_width(self) -> float:
        return NODE + (len(self.values) * self.sign + 20 if self.values else 0)

    @property
    def width(self) -> float:
        return self.own_width + max((branch.width for branch in self.branches), default=0)


def _fold(values: tuple[str, ...], node: TreeView, labels: int, depth: int, sign: float) -> Branch:
    groups: dict[int | str, list[tuple[str, TreeView]]] = {}
    for value, child in node.branches if depth else ():
        groups.setdefault(value if child.branches else child.kind, []).append((value, child))
    branches = (
        _fold(
            tuple(v for v, _ in group),
            group[0][1],
            sum(sum(c.counts) for _, c in group),
            depth - 1,
            sign,
        )
        for group in groups.values()
    )
    return Branch(values, node, labels, tuple(branches), sign)


def draw_tree(page: Page, box: Rect, tree: TreeView, cell: int) -> None:
    """As many levels as fit. A node that has more below it ends in an ellipsis."""
    sign = SIGN if page.world.translated else WORD
    depths = (_fold((), tree, sum(tree.counts), depth, sign) for depth in range(5, -1, -1))
    fitting = (r for r in depths if r.rows * ROW <= box.height - 26 and r.width <= box.width)
    root = next(fitting, _fold((), tree, sum(tree.counts), 0, sign))
    caption = tr("Each box asks one question. A leaf shows how many labels reach it.")
    page.label(caption, box.move_to(height=26), 12, colors.MUTED)
    area = Rect(box.centerx - root.width / 2, box.top + 26, root.width, box.height - 26)
    _draw_branch(page, area, root, cell, lit=True)


def _draw_branch(page: Page, box: Rect, branch: Branch, cell: int, lit: bool) -> None:
    node, right = branch.node, box.left + branch.own_width
    top, world = box.top, page.world
    own = world.item(cell)[world.column(node.attribute)] if node.attribute else None
    parts = []
    for child in branch.branches:
        part = Rect(right, top, box.right - right, box.height * child.rows / branch.rows)
        parts.append((own in child.values and lit, part, child))
        top = part.bottom
    for on_path, part, child in sorted(parts, key=lambda entry: entry[0]):
        elbow = [(right, box.centery), (right + 7, box.centery), (right + 7, part.centery)]
        color = colors.WHITE if on_path else colors.LINE
        page.lines([*elbow, (right + 15, part.centery)], color, 2)
        for place, value in enumerate(child.values):
            at = Vec(right + 17 + (place + 0.5) * child.sign, part.centery)
            if world.translated:
                value_sign(page, str(node.attribute), value, at, SIGN, colors.TEXT)
            else:
                page.text(value, at, 11, anchor="center", width=WORD - 2)
        _draw_branch(page, part, child, cell, on_path)

    pill = Rect(0, 0, NODE, min(box.height - 2, 24)).move_to(midright=(right, box.centery))
    if node.attribute is None:
        color, words = colors.of_kind(node.kind), f"{page.kind_name(node.kind)} · {branch.labels}"
    else:
        color, words = (
            colors.TEXT,
            world.attribute(node.attribute).title + ("" if branch.branches else "…"),
        )
    page.box(pill, color if lit else mix(colors.PANEL, color, 0.2), 6)
    page.label(words, pill, 11.5, colors.WINDOW if lit else color, "center")
