"""`bioenv predict`."""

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
    from bioenv.labels.items import read_items
    from bioenv.labels.predictions import predicted_kinds, with_kinds
    from bioenv.learning.fitting import decide
    from bioenv.learning.lookup import make_agent, names_file
    from bioenv.learning.saved import load_agent
    from bioenv.scoring.fresh import fit_fresh, seeded
    from bioenv.tables.problems import within_memory

    # Whatever a user's agent prints goes to standard error.
    with redirect_stdout(sys.stderr), within_memory(cells):
        known, is_saved = options.open_world(world, kind, labels), names_file(agent)
        if is_saved and world is None:
            known = load_agent(agent).world
        learner = make_agent(agent, seed, known)
        if learner.abilities.reference and known.is_table:
            raise BioenvError(f"--agent {agent} is a yardstick, and cannot classify new rows")
        learns = learner.abilities.learns_from != "nothing"
        for option, value in {"--labels": labels, "--rule": rule, "--rows": rows}.items():
            if value is not None and not learns:
                raise BioenvError(
                    f"--agent {agent} learns no more, so {option} would be ignored. "
                    "Leave it out, or name an agent that learns."
                )
        if learns and labels is None and rule is None and not known.is_table:
            raise options.nothing_to_learn_from()
        items = read_items(cells, known, with_kind=False)
        if learns:
            task = options.task_to_learn(known, labels, rule, rows, seed)
            learner = fit_fresh(agent, task, seed).agent
        with seeded(agent, seed):
            kinds = predicted_kinds(items, known, lambda new: decide(learner, new).kinds)
    for text in with_kinds(items, known, kinds):
        click.echo(text.encode(), nl=False)
