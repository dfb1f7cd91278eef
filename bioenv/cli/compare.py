"""`bioenv compare`."""

import re
from pathlib import Path
from typing import Any

import click
lazy from rich import box
lazy from rich.table import Column, Table

from bioenv.cli import options
from bioenv.cli.scoring import as_keywords, quiet_interrupt, run_options
from bioenv.errors import BioenvError
lazy from bioenv.cli.output import console
lazy from bioenv.progress import progress_bar
lazy from bioenv.scoring.comparison import compare
lazy from bioenv.scoring.report import tables
lazy from bioenv.scoring.summary import Summary


def _counts(context: click.Context, parameter: click.Parameter, text: str | None) -> Any:
    try:
        return text and ([] if text.lower() == "none" else [int(n) for n in text.split(",")])
    except ValueError:
        raise click.BadParameter("give counts such as 5,10,30, or none") from None


@click.command("compare")
@click.option(
    "--agents",
    required=True,
    callback=options.find_users_modules,
    metavar="A,B",
    help="Agents, as for --agent elsewhere. A folder stands for each .py file in it.",
)
@click.option("--out", required=True, metavar="DIR", help="The folder for results and report.")
@click.option("--tasks", type=int, metavar="N", help="Tasks for each agent.  [default: 200]")
@click.option(
    "--episodes",
    type=int,
    metavar="N",
    help="Lives in each task.  [default: 20, but 1 for online and drift]",
)
@click.option(
    "--curve",
    callback=_counts,
    metavar="N,N",
    help="Other numbers of labels to try, or none.  [default: 5,10,30,100]",
)
@run_options
@click.option("--cluster", metavar="ADDRESS", help="Run on the Dask scheduler at this address.")
def command(agents: str, out: str, **choices: Any) -> None:
    """Compare agents on the same tasks, and write a report.

    With --labels and no --rule, agents are ranked by leave-one-out accuracy on the labels.
    Run the same command again to resume it.
    """
    with quiet_interrupt(can_resume=True):
        keywords = as_keywords(**choices)
        with progress_bar() as bar:
            job = bar.add_task("Starting", total=None)

            def show(agent: str, done: int, total: int) -> None:
                bar.update(job, description=agent, completed=done, total=total)

            summary = compare(agents, out, **keywords, on_progress=show)
    _show(summary)
    click.echo(f"Wrote {Path(out, 'results.csv')} and {Path(out, 'report.html')}")
    if not summary.entrants:
        raise BioenvError("every agent failed")


def _show(summary: Summary) -> None:
    console.print(tables.describe(summary.plan))
    if summary.entrants:
        _print_table(tables.leaderboard(summary))
        console.print(" ".join(tables.legend(summary)))
        _print_table(tables.by_family(summary))
        _print_table(tables.differences(summary, best_only=True))
        _print_table(tables.probabilities(summary))
    for line in tables.remarks(summary):
        console.print(line, soft_wrap=True)


def _print_table(contents: tables.Table) -> None:
    if not contents.rows:
        return
    is_narrow = len(contents.header) > 6 and console.width < 120
    rows = [[*map(_stacked, row)] if is_narrow else row for row in contents.rows]
    columns = []
    for title, texts in zip(contents.header, zip(*rows, strict=True), strict=True):
        # A name may fold, but a figure must not.
        figures = re.findall(r"(?m)^(?:[-+\d.%]+|reference|pretrained)$", "\n".join(texts))
        columns.append(Column(title, overflow="fold", min_width=max(map(len, figures), default=1)))
    table = Table(*columns, box=box.SIMPLE_HEAD, collapse_padding=True, pad_edge=False)
    for row in rows:
        table.add_row(*row)
    console.print(table, crop=False)


def _stacked(text: str) -> str:
    """In a narrow terminal, each interval goes under its mean."""
    head, remark = tables.split_off_remark(text)
    return "\n".join([head, *remark.replace(" to ", "..").split(", ")]).strip()
