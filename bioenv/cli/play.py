"""`bioenv play`, which is also `python -m bioenv.play`."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import click

from bioenv.cli import options
from bioenv.language import LANGUAGES, current_language, set_language, system_language
lazy from bioenv.play import window
lazy from bioenv.play.app import App
lazy from bioenv.play.recording import save_animation, save_screenshot
lazy from bioenv.play.state.setup import Mode, make_setup
lazy from bioenv.play.terminal import play_in_terminal

Size = tuple[int, int]
SIZE, GIF_SIZE = (1280, 720), (960, 540)


def _size(context: click.Context, parameter: click.Parameter, text: str | None) -> Size | None:
    if text is None:
        return None
    match = re.fullmatch(r"([0-9]{3,4})x([0-9]{3,4})", text.lower())
    if not match or not (360 <= int(match[1]) <= 3840 and 360 <= int(match[2]) <= 2160):
        raise click.BadParameter("write it like 1280x720, from 360x360 to 3840x2160")
    return int(match[1]), int(match[2])


def _ends_in(suffix: str) -> Callable[[click.Context, click.Parameter, str | None], str | None]:
    def check(context: click.Context, parameter: click.Parameter, name: str | None) -> str | None:
        if name is not None and Path(name).suffix.lower() != suffix:
            raise click.BadParameter(f"the file's name must end in {suffix}")
        return name

    return check


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@options.world
@options.kind
@options.ignore
@options.labels
@options.rule
@options.agent
@options.seed
@click.option(
    "--mode",
    type=click.Choice(["missions", "sandbox", "challenge", "race"], case_sensitive=False),
    help="Puzzles with goals, your own labels, a secret rule, or two agents side by side.  "
    "[default: where you left off, and at first the missions]",
)
@click.option("--mission", metavar="NUMBER", help="Start at this mission.")
@click.option("--assignment", metavar="CODE", help="A teacher's code, link or file.")
@click.option("--challenge", "code", metavar="CODE", help="Play the challenge with this code.")
@click.option("--rival", metavar="AGENT", help="Race against this agent.  [default: bayes]")
@click.option("--drift", is_flag=True, help="The rule mutates during a run, and agents relearn.")
@click.option(
    "--lang",
    type=click.Choice([*LANGUAGES, "pseudo"], case_sensitive=False),
    metavar="[en|es]",
    help="English or Spanish.  [default: your last choice, or the system's]",
)
@click.option("--color-blind", is_flag=True, help="Add letters and signs to the colours.")
@click.option(
    "--size", callback=_size, metavar="WxH", help="In pixels.  [default: 1280x720; a GIF 960x540]"
)
@click.option("--headless", is_flag=True, help="Play in the terminal.")
@click.option(
    "--screenshot", metavar="FILE.png", callback=_ends_in(".png"), help="Save a picture, and exit."
)
@click.option(
    "--record", metavar="FILE.gif", callback=_ends_in(".gif"), help="Save an animation, and exit."
)
def command(
    world: str | None,
    kind: str | None,
    ignore: str | None,
    labels: str | None,
    rule: str | None,
    agent: str,
    seed: int,
    mode: Mode | None,
    mission: str | None,
    assignment: str | None,
    code: str | None,
    rival: str | None,
    drift: bool,
    lang: str | None,
    color_blind: bool,
    size: Size | None,
    headless: bool,
    screenshot: str | None,
    record: str | None,
) -> None:
    """Sort 15 cells, and watch the virus live or die by what it learns."""
    if record and size and size[0] * size[1] > SIZE[0] * SIZE[1]:  # its frames are held in memory
        raise click.UsageError("--record takes a --size of at most 1280x720")

    shown = not (headless or screenshot or record) and window.has_display()
    set_language(lang or system_language())
    setup = make_setup(
        *(labels, rule, agent, seed, mode, code, rival, drift),
        world=options.open_world(world, kind, ignore=ignore),
        mission=mission,
        assignment=assignment,
        example=not shown,
    )
    setup = replace(setup, color_blind=color_blind, language=lang if shown else current_language())
    if shown:
        window.play(lambda host: App(host, setup), size or SIZE)
    elif screenshot or record:
        if screenshot:
            save_screenshot(screenshot, setup, size or SIZE)
        if record:
            save_animation(record, setup, size or GIF_SIZE)
    else:
        play_in_terminal(setup, asked=headless)
