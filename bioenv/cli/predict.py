"""`bioenv predict`."""

import sys
from contextlib import redirect_stdout

import click

from bioenv.cli import options
from bioenv.errors import BioenvError
lazy from bioenv.labels.items import read_items
lazy from bioenv.labels.predictions import predicted_kinds, with_kinds
lazy from bioenv.learning.fitting import decide
lazy from bioenv.learning.fresh import fit_fresh, seeded
lazy from bioenv.learning.lookup import make_agent, names_file
lazy from bioenv.tables.problems import within_memory


@click.command("predict")
@click.argument("cells", metavar="FILE")
@options.labels
@options.rule
@options.world
@options.kind
@options.ignore
@options.rows
@options.agent
@options.seed
def command(
    cells: str,
    labels: str | None,
    rule: str | None,
    world: str | None,
    kind: str | None,
    ignore: str | None,
    rows: int | None,
    agent: str,
    seed: int,
) -> None:
    """Print the cells or rows in FILE as CSV, each with its predicted kind.

    The agent learns from --labels, --rule or the rows of --world, unless it is a saved one.
    """
    # Whatever a user's agent prints goes to standard error.
    with redirect_stdout(sys.stderr), within_memory(cells):
        known = options.open_world(world, kind, labels, ignore)
        if world is None and names_file(agent):
            learner = make_agent(agent)
            known = learner.world
        else:
            learner = make_agent(agent, seed, known)
        if learner.abilities.reference and known.is_table:
            raise BioenvError(
                f"--agent {agent} is only a reference for scores, and cannot classify new rows"
            )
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
            kinds = predicted_kinds(items, lambda new: decide(learner, new).kinds)
    for text in with_kinds(items, kinds):
        click.echo(text.encode(), nl=False)
