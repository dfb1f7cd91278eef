"""What `evaluate` and `compare` share: the options that describe a run, and the end of one."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import click

from bioenv.cli import options

_OPTIONS = (
    click.option(
        "--protocol",
        metavar="NAME",
        help="few-shot (labels only), asking (the agent picks them), online (feedback after each "
        "action) or drift (the same, while the rule mutates).  [default: few-shot]",
    ),
    click.option(
        "--feedback",
        metavar="kind|reward",
        help="What online and drift reveal after each action.  [default: kind]",
    ),
    options.labels,
    options.rule,
    options.world,
    options.kind,
    options.ignore,
    click.option(
        "--split",
        metavar="NAME",
        help="The rules to draw: train, validation, test or outside.  [default: test]",
    ),
    click.option(
        "--n-labels",
        type=int,
        metavar="N",
        help="Labels in each task.  [default: 15, but 0 for online and drift]",
    ),
    click.option(
        "--noise", type=float, metavar="P", help="The chance that a label is wrong.  [default: 0]"
    ),
    options.seed,
    click.option("--jobs", type=int, metavar="N", help="Processes.  [default: one for each core]"),
    click.option(
        "--time-limit",
        type=float,
        metavar="SECONDS",
        help="For one agent on one task.  [default: 60, or 1800 for an agent with a short name]",
    ),
)


def run_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def as_keywords(
    world: str | None, kind: str | None, ignore: str | None, **choices: Any
) -> dict[str, Any]:
    """The options that were given, for `bioenv.evaluate` and `bioenv.compare`."""
    keywords = {name: value for name, value in choices.items() if value is not None}
    if (world, kind, ignore) != (None, None, None):
        keywords["world"] = options.open_world(world, kind, choices["labels"], ignore)
        keywords["sources"] = {"world": world, "kind": kind, "ignore": ignore}
    return keywords


@contextmanager
def quiet_interrupt(can_resume: bool) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        advice = " Finished tasks are kept: run the same command to resume." * can_resume
        click.echo(f"Interrupted.{advice}", err=True)
        raise SystemExit(130) from None
