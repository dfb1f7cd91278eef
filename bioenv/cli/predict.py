"""`bioenv predict`."""

from __future__ import annotations

import sys
from contextlib import redirect_stdout

import click

from bioenv.cli import options
from bioenv.errors import BioenvError


@click.command("predict")
@click.argument("cells")
@options.labels
@options.rule
@options.world
@options.kind
@options.rows
@options.agent
@options.seed
def command(
    cells: str,
    labels: str | None,
    rule: str | None,
    world: str | None,
    kind: str | None,
    rows: int | None,
    agent: str,
    seed: int,
) -> None:
    """Print the table CELLS as CSV, with each row's predicted kind.

    The agent learns from --labels, --rule or the rows of --world, unless it is a saved one.
    """
    from bioenv.cells import CELL_WORLD
    from bioenv.labels.items import read_items
    from bioenv.labels.predictions import with_kinds
    from bioenv.learning.fitting import decide
    from bioenv.learning.lookup import make_agent, names_file
    from bioenv.learning.saved import load_agent
    from bioenv.scoring.fresh import fit_fresh
    from bioenv.tables.problems import within_memory

    lesson = {"--labels": labels, "--rule": rule, "--world": world, "--kind": kind, "--rows": rows}
    given = [option for option, value in lesson.items() if value is not None]
    with redirect_stdout(sys.stderr), within_memory(cells):  # whatever a user's agent prints
        if names_file(agent):
            if given:
                raise BioenvError(
                    f"--agent {agent} is a saved agent, which learns no more and knows its "
                    f"world, so {given[0]} would be ignored. Leave it out."
                )
            learner = load_agent(agent)
            known = learner.world
            items = read_items(cells, known, with_kind=False)
        else:
            known = options.open_world(world, kind)
            learns = make_agent(agent, seed, known).abilities.learns_from != "nothing"
            if labels is not None and not learns:
                raise BioenvError(f"--agent {agent} does not learn, so --labels would be ignored")
            if learns and labels is None and rule is None and known.truth is None:
                raise options.nothing_to_learn_from()
            items = read_items(cells, known, with_kind=False)
            task = options.task_to_learn(known, labels, rule, rows, seed)
            learner = fit_fresh(agent, task, seed).agent
        if known is CELL_WORLD:  # a million rows are still only 600 cells
            kinds = decide(learner).kinds[items.cell_ids]
        else:
            kinds = decide(learner, known.with_rows(items.values)).kinds if len(items.table) else []
    for text in with_kinds(items, known, kinds):
        click.echo(text.encode(), nl=False)
