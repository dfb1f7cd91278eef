"""Runs the code in the README and the docs, and in those of the last release, a page at a time."""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import click
import pytest

from bioenv.cli import group

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
# One process for a page, so that its blocks share their names and their folder.
RUNNER = """
import json, subprocess, sys
names = {"__name__": "__main__"}
for language, code in json.load(sys.stdin):
    if language == "python":
        exec(compile(code, "<docs>", "exec"), names)
    else:
        subprocess.run(["bash", "-ec", code], check=True, stdin=subprocess.DEVNULL)
"""

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)


def blocks(page, *languages):
    found = re.findall(r"^( *)```(\w*)\n(.*?)^ *```", page.read_text("utf-8"), flags=re.M | re.S)
    assert {language for _, language, _ in found} <= {"python", "sh", "console", "text", "toml"}
    return [
        (language, re.sub(f"(?m)^{indent}", "", code))
        for indent, language, code in found
        if language in languages
    ]


TODAY = {page.stem: code for page in PAGES if (code := blocks(page, "python", "sh"))}
RELEASED = json.loads((ROOT / "tests/fixtures/docs-0.1.0.json").read_text("utf-8"))
# A released page needs no run of its own while today's page holds all of its blocks.
PROGRAMS = TODAY | {
    f"0.1.0-{name}": code
    for name, code in RELEASED.items()
    if not {tuple(block) for block in code} <= set(TODAY.get(name, []))
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_the_code_runs(name, tmp_path):
    (tmp_path / "scripts").symlink_to(ROOT / "scripts")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    result = subprocess.run(
        [sys.executable, "-c", RUNNER],
        input=json.dumps(PROGRAMS[name]),
        cwd=tmp_path,
        env={**os.environ, "PATH": path},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stderr


@every_page
def test_long_commands_name_real_programs_and_options(page):
    """A console block needs a window, a download or minutes, so it is parsed rather than run."""
    text = "".join(code for _, code in blocks(page, "console")).replace("\\\n", " ")
    for line in re.findall(r"(?m)^\$ (.*)", text):
        line = re.sub(r"python3? (-m bioenv[. ]|run\.py (?!test|lint))", "bioenv ", line)
        words = [
            word for word in shlex.split(line, comments=True) if not re.match(r"[A-Z_]+=", word)
        ]
        if words[0] == "bioenv":
            command = group.get_command(None, words[1])
            command.make_parser(click.Context(command)).parse_args(words[2:])
        elif words[0].startswith("python") and words[1].endswith(".py"):
            source = (ROOT / words[1]).read_text("utf-8")
            options = {word.partition("=")[0] for word in words if word.startswith("--")}
            assert words[1] == "run.py" or all(option in source for option in options), line


@every_page
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text("utf-8")):
        name, _, anchor = target.partition("#")
        file = page.parent / name if name else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", file.read_text("utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings], target
