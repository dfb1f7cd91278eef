"""report.html: one page that needs no other file."""

import base64
import io
from typing import NamedTuple

import jinja2
from matplotlib.figure import Figure

from bioenv.cells import CELL_WORLD
from bioenv.drawing.cells import cell_picture
from bioenv.drawing.sprites import png
from bioenv.learning.measures import LEAST_PROBABILITY
from bioenv.scoring.plan import ASKING
from bioenv.scoring.report import plots, tables
from bioenv.scoring.settings import Settings
from bioenv.scoring.summary import Summary
from bioenv.scoring.trial import EXAMPLE_TASKS
from bioenv.tasks import Task

MISTAKES_SHOWN = 24
ROWS_SHOWN = 6  # mistakes in another world, where each takes a row of a table
LABELS_SHOWN = 100
_CELL_PIXELS = 80  # twice the size on the page, for sharp screens
_PLOTS = {
    "family": plots.by_family,
    "experience": plots.against_experience,
    "life": plots.during_a_life,
    "calibration": plots.calibration,
    "time": plots.against_time,
}

Item = tuple[int, int, int | None]  # an id, its kind, and the agent's guess if that was wrong


class Example(NamedTuple):
    task: Task
    labels: list[Item]
    mistakes: dict[str, tuple[int, list[Item]]]  # by agent: how many, and some of them


def render_page(summary: Summary, settings: Settings) -> str:
    examples = _examples(summary) if summary.entrants and not summary.plan.feedback else []
    drawn = {item[0] for example in examples for item in example.labels}
    drawn |= {item[0] for e in examples for _, shown in e.mistakes.values() for item in shown}
    figures = {name: plot(summary) for name, plot in _PLOTS.items() if summary.entrants}
    loader = jinja2.PackageLoader("bioenv.scoring.report", ".")
    environment = jinja2.Environment(loader=loader, autoescape=True, trim_blocks=True)
    has_cells = summary.plan.world == CELL_WORLD
    return environment.get_template("page.html").render(
        summary=summary,
        plan=summary.plan,
        settings=settings,
        tables=tables,
        figures={name: _figure_url(figure) for name, figure in figures.items() if figure},
        examples=examples,
        drawings={cell: _cell_url(cell) for cell in sorted(drawn) if has_cells},
        LEAST_PROBABILITY=LEAST_PROBABILITY,
    )


def _examples(summary: Summary) -> list[Example]:
    plan = summary.plan
    most = MISTAKES_SHOWN if plan.world == CELL_WORLD else ROWS_SHOWN
    examples = []
    for index in range(1 if plan.given else min(EXAMPLE_TASKS, plan.tasks)):
        mistakes: dict[str, tuple[int, list[Item]]] = {}
        for name, records in summary.records.items():
            own = records if plan.leave_one_out else [records[index]]
            wrong = [mistake for record in own for mistake in record.mistakes]
            step = -(-len(wrong) // most) or 1
            mistakes[name] = len(wrong), sorted(wrong[::step], key=lambda item: item[1:])
        task = plan.task(index, plan.n_labels)
        labels = zip(task.labels.cells[:LABELS_SHOWN], task.labels.kinds, strict=False)
        # When asking, each agent has labels of its own.
        shown: list[Item] = [(c, kind, None) for c, kind in labels if plan.protocol != ASKING]
        examples.append(Example(task, shown, mistakes))
    return examples


def _data_url(media_type: str, contents: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(contents).decode()}"


def _figure_url(figure: Figure) -> str:
    figure.savefig(contents := io.BytesIO(), format="svg", metadata={"Date": None})
    return _data_url("image/svg+xml", contents.getvalue())


def _cell_url(cell: int) -> str:
    return _data_url("image/png", png(cell_picture(cell, _CELL_PIXELS).pixels))
