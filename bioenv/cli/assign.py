"""`bioenv assign`."""

from collections.abc import Iterator
from pathlib import Path

import click
lazy import numpy as np

from bioenv.cli import options
from bioenv.cli.translated import TranslatedCommand, language_option
from bioenv.errors import BioenvError, quote
from bioenv.language import tr
lazy from bioenv.attribute import find_in_any_language
lazy from bioenv.cells import CELL_WORLD
lazy from bioenv.classwork.assignment import Assignment, choose_missions
lazy from bioenv.classwork.attempt import Attempt
lazy from bioenv.classwork.challenge import DIFFICULTIES, Challenge
lazy from bioenv.classwork.own import MAX_SEED, OwnChallenge, own_challenge
lazy from bioenv.classwork.verdict import judge
lazy from bioenv.files import write_text
lazy from bioenv.world import World


@click.command("assign", cls=TranslatedCommand)
@click.argument("missions", nargs=-1)
@click.option("--challenge", metavar="LEVEL", help="Add a challenge: easy, medium, hard or a code.")
@click.option("--rule", metavar="RULE", help="Add a challenge with your own secret rule.")
@click.option("--world", metavar="FILE", help="Add a challenge on your own table.")
@click.option("--kind", metavar="COLUMN", help="The table's column that students must guess.")
@options.ignore
@click.option(
    "--seed",
    type=click.IntRange(0, 10**9),
    metavar="N",
    help="A whole number. The same number gives the same challenge.",
)
@click.option("--site", metavar="URL", help="The game's web address, to print a link to it.")
@click.option("--out", metavar="FILE", help="Also write the assignment to a file.")
@language_option
def command(
    missions: tuple[str, ...],
    challenge: str | None,
    rule: str | None,
    world: str | None,
    kind: str | None,
    ignore: str | None,
    seed: int | None,
    site: str | None,
    out: str | None,
) -> None:
    """Make an assignment for a class, and print its code.

    MISSIONS are numbers or names, such as 1 2 3, 1-5, costs or all. With no mission and no
    challenge, all missions are assigned.
    """

    if challenge is not None and (rule is not None or world is not None):
        raise BioenvError(tr("Give only one challenge. Drop --challenge, or --rule and --world."))
    if site is not None and not site.lower().startswith(("http://", "https://")):
        raise BioenvError(tr("--site must be the game's whole address, starting with https://"))
    extra = _challenge(challenge, rule, options.open_world(world, kind, ignore=ignore), seed)
    names = choose_missions(" ".join(missions) or ("" if extra else "all"))
    assignment = Assignment.of(names, extra)
    if out is not None:
        if Path(out).expanduser().exists():  # results on a table need their old assignment
            raise BioenvError(tr("{file} exists already. Give --out another name.", file=out))
        write_text(out, assignment.file_text)
    for mission in assignment.missions:
        click.echo(f"- {mission.title}", err=True)
    for line in _about(extra) if extra else ():
        click.echo(f"  {line}", err=True)
    click.echo(tr("Give this to your class, and keep it for marking:"), err=True)
    click.echo(assignment.link(site) if site else assignment.code)
    if out is not None:
        click.echo(
            tr("It is saved in {file}, which students can open in the game.", file=out), err=True
        )
    elif extra and not (site or assignment.can_be_typed):
        advice = tr(
            "That is too long to type. To save this same assignment as a file, "
            "run the command again with: --seed {seed} --out assignment.txt",
            seed=extra.seed,
        )
        click.echo(advice, err=True)


def _about(challenge: Challenge | OwnChallenge) -> Iterator[str]:

    mission = challenge.mission
    yield " ".join(mission.goals)
    if rival := judge(Attempt.start(mission)).rival:
        yield tr("The machine gets {count} right.", count=rival.right)
    if isinstance(challenge, OwnChallenge) and challenge.rule:
        yield tr("The secret rule, as it was understood:")
        dead, remark = mission.rule.dead_clauses(), tr("This part never applies.")
        for place, sentence in enumerate(mission.rule.sentences()):
            yield f"  {sentence} ({remark})" if place in dead else f"  {sentence}"


def _challenge(
    level: str | None, rule: str | None, world: World, seed: int | None
) -> Challenge | OwnChallenge | None:

    rng = np.random.default_rng(seed)
    levels = list(DIFFICULTIES)
    place = find_in_any_language(level or "", levels, list(DIFFICULTIES.values()))
    if place is not None:
        return Challenge.draw(rng, levels[place])
    if rule is None and world is CELL_WORLD:
        if seed is not None:
            raise BioenvError(tr("--seed needs a challenge. Give a level, --rule or --world too."))
        try:
            return None if level is None else Challenge.from_code(level)
        except BioenvError as error:
            raise BioenvError(
                tr("--challenge takes easy, medium, hard or a code, not {word}.", word=quote(level))
            ) from error
    return own_challenge(rule, world, int(rng.integers(MAX_SEED)) if seed is None else seed)
