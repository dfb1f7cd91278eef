"""Options that mean the same in every command."""

import sys
from pathlib import Path

import click

from bioenv.errors import BioenvError
lazy from bioenv.cells import CELL_WORLD
lazy from bioenv.labels import Labels
lazy from bioenv.labels.pair import read_test_world
lazy from bioenv.rules import parse_rule
lazy from bioenv.tables.worlds import check_no_columns
lazy from bioenv.tasks import Task, draw_task, make_task
lazy from bioenv.world import World

DEFAULT_ROWS = 10_000


def find_users_modules(context: click.Context, parameter: click.Parameter, agents: str) -> str:
    """Let `my_module:Mine` be found in the current folder, though after all that is installed."""
    if ":" in agents:
        sys.path.append(str(Path.cwd()))
    return agents


agent = click.option(
    "--agent",
    callback=find_users_modules,
    default="mlp",
    show_default=True,
    metavar="AGENT",
    help="A name such as bayes or 'mlp(hidden=5)', a class as module:Name, or a saved file.",
)
labels = click.option(
    "--labels",
    metavar="FILE",
    help="The labelled cells, or rows of --world, to learn from: a file, or example:colours.",
)
rule = click.option(
    "--rule", metavar="RULE", help="The truth, as text or as FAMILY:SEED such as list:7."
)
seed = click.option(
    "--seed",
    type=click.IntRange(0, 2**63 - 1),
    default=0,
    metavar="N",
    help="The same seed gives the same result.  [default: 0]",
)
world = click.option(
    "--world",
    metavar="FILE",
    help="A table in place of the cells: CSV, TSV, xlsx or ARFF, example:dragons, "
    "or generated:8x4x3 for 8 attributes of 4 values and 3 kinds.",
)
kind = click.option(
    "--kind", metavar="COLUMN", help="The column of --world to predict, by title or number."
)
ignore = click.option(
    "--ignore",
    multiple=True,
    callback=lambda context, parameter, columns: ",".join(columns) or None,
    metavar="COLUMNS",
    help="Columns of --world to set aside, by title or number, with commas between them.",
)
rows = click.option(
    "--rows",
    type=click.IntRange(2),
    metavar="N",
    help=f"Learn from N random rows of --world.  [default: all, up to {DEFAULT_ROWS:,}]",
)


def open_world(
    source: str | None, kind: str | None, labels: str | None = None, ignore: str | None = None
) -> World:
    """The world that the options name. What was understood goes to standard error."""
    if source is None:
        check_no_columns(kind, ignore)
        return CELL_WORLD
    world = read_test_world(source, labels, kind, ignore or ())
    if world.notes:
        click.echo("\n".join([f"{source}:", *(f"  {note}" for note in world.notes)]), err=True)
    return world


def task_to_learn(
    world: World, labels: str | None, rule: str | None, rows: int | None, seed: int
) -> Task:
    """What `predict` and `train` teach. Unlike a score, they may use every row of a table."""
    if labels is not None or not world.is_table:
        if rows is not None:
            raise BioenvError("--rows picks rows of a table, so it needs --world and no --labels")
        return make_task(rule, labels, seed, world)
    if (count := rows or DEFAULT_ROWS) >= world.size:
        truth = parse_rule(rule, world)
        return Task(truth, Labels(tuple(range(world.size)), tuple(truth.kinds.tolist()), world))
    if rows is None:
        click.echo(f"Learning from {count:,} random rows. For more, give --rows N.", err=True)
    return draw_task(seed, count=count, rule=rule, world=world)


def nothing_to_learn_from() -> BioenvError:
    return BioenvError(
        "the agent has nothing to learn from: give --labels FILE, --rule RULE or --world FILE"
    )
