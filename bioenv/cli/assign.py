"""`bioenv assign`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from bioenv.cli import options
from bioenv.errors import BioenvError

if TYPE_CHECKING:
    from bioenv.classwork.challenge import Challenge
    from bioenv.classwork.own import OwnChallenge
    from bioenv.rules import Rule


@click.command("assign")
@click.argument("missions", nargs=-1)
@click.option("--challenge", metavar="LEVEL", help="Add a challenge: easy, medium, hard or a code.")
@click.option("--rule", metavar="RULE", help="Add a challenge with your own secret rule.")
@click.option("--world", metavar="FILE", help="Add a challenge on your own table.")
@click.option("--kind", metavar="COLUMN", help="The table's column that students must guess.")
@click.option(
    "--seed", type=click.IntRange(0, 10**9), metavar="N", help="Deal the same examples again."
)
@click.option("--site", metavar="URL", help="Where the game is on the web. Prints a link.")
@click.option("--out", metavar="FILE", help="Also write the assignment to a file.")
def command(
    missions: tuple[str, ...],
    challenge: str | None,
    rule: str | None,
    world: str | None,
    kind: str | None,
    seed: int | None,
    site: str | None,
    out: str | None,
) -> None:
    """Make an assignment for a class, and print its code.

    MISSIONS are numbers or names, such as 1 2 3, 1-5, costs or all. With no mission and no
    challenge, all missions are assigned.
    """
    from bioenv.classwork.assignment import Assignment, choose_missions
    from bioenv.classwork.attempt import Attempt
    from bioenv.classwork.own import OwnChallenge
    from bioenv.classwork.verdict import judge
    from bioenv.files import write_text
    from bioenv.rules import parse_rule

    if challenge is not None and (rule is not None or world is not None):
        raise BioenvError("give only one challenge: drop --challenge, or --rule and --world")
    if kind is not None and world is None:
        raise BioenvError("--kind names a column of a table: give --world FILE too")
    if site is not None and not site.lower().startswith(("http://", "https://")):
        raise BioenvError("--site must be the game's whole address, starting with https://")
    extra = _challenge(challenge, rule, world, kind, seed)
    names = choose_missions(" ".join(missions) or ("" if extra else "all"))
    assignment = Assignment.of(names, extra)
    if out is not None:
        if Path(out).expanduser().exists():  # results on a table need their old assignment
            raise BioenvError(f"{out}: there is such a file already. Give --out another name.")
        write_text(out, assignment.file_text)
    for mission in assignment.missions:
        click.echo(f"- {mission.title}", err=True)
    if extra:
        rival = judge(Attempt.start(extra.mission)).rival
        score = f" The machine gets {rival.right}." if rival else ""
        click.echo(f"  {' '.join(extra.mission.goals)}{score}", err=True)
    if isinstance(extra, OwnChallenge) and extra.rule:
        _echo_rule(parse_rule(extra.rule, extra.world))
    click.echo(assignment.link(site) if site else assignment.code)


def _echo_rule(rule: Rule) -> None:
    dead = rule.dead_clauses()
    click.echo("  The secret rule, as it was understood:", err=True)
    for place, sentence in enumerate(rule.sentences()):
        click.echo(f"    {sentence}{' (This clause never applies.)' * (place in dead)}", err=True)


def _challenge(
    level: str | None, rule: str | None, table: str | None, kind: str | None, seed: int | None
) -> Challenge | OwnChallenge | None:
    import numpy as np

    from bioenv.classwork.challenge import DIFFICULTIES, Challenge
    from bioenv.classwork.own import MAX_SEED, own_challenge

    rng = np.random.default_rng(seed)
    if level is not None and level.lower() in DIFFICULTIES:
        return Challenge.draw(rng, level.lower())
    if rule is None and table is None:
        if seed is not None:
            raise BioenvError("--seed deals a new challenge: give a level, --rule or --world too")
        try:
            return None if level is None else Challenge.from_code(level)
        except BioenvError as error:
            raise BioenvError(f"--challenge takes easy, medium, hard or a code. {error}") from error
    world = options.open_world(table, kind)
    return own_challenge(rule, world, int(rng.integers(MAX_SEED)) if seed is None else seed)
