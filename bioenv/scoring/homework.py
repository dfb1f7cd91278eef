"""A folder of students' learners: which files are marked, and which are not."""

import re
from collections import defaultdict
from pathlib import Path

from bioenv.errors import BioenvError
from bioenv.files import read_bytes

MAX_FILES = 1000
_MAX_BYTES = 2**28

# The files are searched as text: one with a syntax error must still be told from a helper.
_IMPORT = re.compile(rb"(?m)^[ \t]*(?:from|import)[ \t]+([^#\n]*)")
_LEARNER = re.compile(rb"\bdef\s+(?:fit|predict|act)\b|\bclass\s+\w+\s*\(\s*(?!object\b)\w")


def learners_in(folder: Path) -> tuple[list[str], list[str]]:
    """The learners' files, and notes that name all the others.

    Subfolders count, since a course's site often hands out one for each student.
    """
    files = [
        file
        for file in sorted(folder.rglob("*"))
        if file.is_file()
        and not any(part.startswith((".", "__")) for part in file.relative_to(folder).parts)
    ]
    python = [file for file in files if file.suffix.lower() == ".py"]
    if not 0 < len(python) <= MAX_FILES:
        raise BioenvError(
            f"{folder}: a folder of learners needs 1 to {MAX_FILES} .py files, not {len(python):,}"
        )
    helpers = _helpers(python)
    left_out = {
        "they hold no learner, and another file imports them": helpers,
        "they are not .py files": [file for file in files if file.suffix.lower() != ".py"],
    }
    notes = [
        f"Not marked, because {cause}: {', '.join(file.as_posix() for file in group[:MAX_FILES])}."
        for cause, group in left_out.items()
        if group
    ]
    return [file.as_posix() for file in python if file not in helpers], notes


def _helpers(files: list[Path]) -> list[Path]:
    imported: dict[Path, set[bytes]] = defaultdict(set)  # by folder
    without_learner = []
    for file in files:
        try:
            source = read_bytes(file, _MAX_BYTES)
        except BioenvError:  # it is then that student's failure, and not the whole run's
            continue
        names = set(re.findall(rb"\w+", b" ".join(_IMPORT.findall(source))))
        imported[file.parent] |= names - {file.stem.encode(errors="replace")}
        if not _LEARNER.search(source):
            without_learner.append(file)
    return [
        file
        for file in without_learner
        if any(file.stem.encode(errors="replace") in imported[above] for above in file.parents)
    ]
