"""Time bioenv beside its peers, in one run, and print a Markdown table.

python scripts/benchmark.py [SECTION ...]
"""

import importlib
import pkgutil
import sys

import benchmarks
import click
from benchmarks.timing import Result, Skipped
from studies.markdown import print_header, print_row

SECTIONS = [m.name for m in pkgutil.iter_modules(benchmarks.__path__) if m.name != "timing"]


def judge(result: Result) -> tuple[str, bool]:
    """The result's target in words, and whether it is met."""
    if result.at_least is not None:
        return f"at least {result.at_least:g} {result.unit}", result.figure >= result.at_least
    if result.at_most is not None:
        return f"at most {result.at_most:g} {result.unit}", result.figure <= result.at_most
    return "", True


@click.command(help=__doc__)
@click.argument("sections", nargs=-1, type=click.Choice(SECTIONS))
def main(sections: tuple[str, ...]) -> None:
    short = 0
    for section in sections or SECTIONS:
        print(f"\n### {section}")
        print_header("Job", "Measured", "Figure", "Target")
        for result in importlib.import_module(f"benchmarks.{section}").run():
            if isinstance(result, Skipped):
                print_row(result.name, f"skipped: {result.reason}", "", "")
                continue
            target, met = judge(result)
            short += not met
            figure = f"{result.figure:,.0f}" if result.figure >= 100 else f"{result.figure:.3g}"
            verdict = target if met else f"{target}: **not met**"
            print_row(result.name, result.measured, f"{figure} {result.unit}", verdict)
    sys.exit(1 if short else 0)


if __name__ == "__main__":
    main()
