"""`bioenv train`."""

from pathlib import Path

import click

from bioenv.cli import options
from bioenv.errors import BioenvError
lazy from bioenv.learning.agent import Agent
lazy from bioenv.learning.fitting import decide
lazy from bioenv.learning.fresh import fit_fresh, learnt, seeded
lazy from bioenv.learning.lookup import names_file
lazy from bioenv.learning.measures import accuracy
lazy from bioenv.learning.saved import load_agent, save_agent
lazy from bioenv.tasks import Task, draw_task


@click.command("train")
@options.agent
@options.labels
@options.rule
@options.world
@options.kind
@options.ignore
@options.rows
@options.seed
@click.option("--out", required=True, metavar="FILE", help="Where to save the agent.")
def command(
    agent: str,
    labels: str | None,
    rule: str | None,
    world: str | None,
    kind: str | None,
    ignore: str | None,
    rows: int | None,
    seed: int,
    out: str,
) -> None:
    """Train an agent and save it, for use as --agent FILE."""
    if names_file(agent):
        raise BioenvError(f"--agent {agent} is a saved agent, and learns no more")
    if (old := Path(out).expanduser()).exists() and old.stat().st_size:
        try:
            load_agent(out)
        except BioenvError:
            raise BioenvError(f"--out {out} exists and is not a saved agent; it was kept") from None
    known = options.open_world(world, kind, labels, ignore)
    if labels is None and rule is None and not known.is_table:
        raise options.nothing_to_learn_from()
    task = options.task_to_learn(known, labels, rule, rows, seed)
    learner = fit_fresh(agent, task, seed).agent
    with seeded(agent, seed):
        save_agent(out, learner, task, agent, seed)
        accuracy = _accuracy(learner, agent, task, seed)
    if text := learnt(learner):
        click.echo(text)
    click.echo(f"Saved {out}. {accuracy}")


def _accuracy(learner: Agent, spec: str, task: Task, seed: int) -> str:
    world = task.world
    if not world.is_table:
        truth = "the rule inferred from the labels" if task.inferred else "the rule"
        return f"Accuracy on {truth}: {_score(learner, task):.3f}"
    try:
        unseen = int((task.weights > 0).sum())
    except BioenvError:  # it was given every row
        if world.size < 4:
            return "The table has too few rows to measure an accuracy."
        count = min(3 * world.size // 4, options.DEFAULT_ROWS)
        trial = draw_task(seed, count=count, rule=task.rule, world=world)
        accuracy = _score(fit_fresh(spec, trial, seed).agent, trial)
        return (
            f"It learnt from all {world.size:,} rows. Accuracy of a second agent that learnt from "
            f"{count:,} of them, on the other {world.size - count:,}: {accuracy:.3f}"
        )
    return f"Accuracy on the {unseen:,} rows that it was not given: {_score(learner, task):.3f}"


def _score(learner: Agent, task: Task) -> float:
    return accuracy(decide(learner, task.world).kinds, task.rule, task.weights)
