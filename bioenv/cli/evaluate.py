"""`bioenv evaluate`."""

import dataclasses
import json
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import click
lazy from rich import box
lazy from rich.table import Column, Table

from bioenv.cli import options
from bioenv.cli.scoring import as_keywords, quiet_interrupt, run_options
lazy from bioenv.cli.output import console, track
lazy from bioenv.scoring.evaluation import Evaluation, evaluate

_MAX_KINDS_SHOWN = 8  # a wider matrix would not fit a terminal


@click.command("evaluate")
@options.agent
@click.option("--episodes", default=100, show_default=True, metavar="N", help="Lives to live.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON in place of tables.")
@click.option("--out", metavar="DIR", help="Run in workers and write a report, as compare does.")
@run_options
def command(agent: str, as_json: bool, **choices: Any) -> None:
    """Train one agent and score it, with no window.

    With neither --labels nor --rule, each episode has its own task from the five families.
    """
    out = choices["out"]
    # Whatever a user's agent prints must leave the JSON whole.
    with quiet_interrupt(can_resume=out is not None), redirect_stdout(sys.stderr):
        result = evaluate(agent, **as_keywords(**choices), track=track)
    if as_json:
        click.echo(json.dumps(dataclasses.asdict(result), indent=2))
    else:
        _show(result)
    if out is not None:
        click.echo(f"Wrote {Path(out, 'results.csv')} and {Path(out, 'report.html')}", err=as_json)


def _show(result: Evaluation) -> None:
    console.print(result.heading)
    scores = Table(*result.scores.header, box=box.SIMPLE_HEAD)
    for texts in result.scores.rows:
        scores.add_row(*texts)
    console.print(scores)

    if len(result.kinds) <= _MAX_KINDS_SHOWN:
        columns = (Column(f"taken for {kind}", justify="right") for kind in result.kinds)
        matrix = Table("Share of cells", *columns, box=box.SIMPLE_HEAD)
        for kind, row in zip(result.kinds, result.confusion, strict=True):
            matrix.add_row(kind, *(f"{share:.1%}" for share in row))
        console.print(matrix)
    if result.learnt:
        console.print(f"What it learnt:\n{result.learnt}")
    for note in result.notes:
        console.print(note)
