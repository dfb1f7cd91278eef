"""Time bioenv beside its peers, in one run, and print a Markdown table.

python scripts/benchmark.py [SECTION ...]
"""

import importlib
import pkgutil

import benchmarks
import click
from benchmarks.timing import Skipped
from studies.markdown import print_header, print_row

SECTIONS = [m.name for m in pkgutil.iter_modules(benchmarks.__path__) if m.name != "timing"]


@click.command(help=__doc__)
@click.argument("sections", nargs=-1, type=click.Choice(SECTIONS))
def main(sections: tuple[str, ...]) -> None:
    for section in sections or SECTIONS:
        print(f"\n### {section}")
        print_header("Job", "Measured", "Figure")
        for result in importlib.import_module(f"benchmarks.{section}").run():
            if isinstance(result, Skipped):
                print_row(result.name, f"skipped: {result.reason}", "")
            else:
                figure = f"{result.figure:,.0f}" if result.figure >= 100 else f"{result.figure:.3g}"
                print_row(result.name, result.measured, f"{figure} {result.unit}")


if __name__ == "__main__":
    main()
