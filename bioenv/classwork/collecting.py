"""Finding the results in a form's table, in documents and mails, and in folders or zip files."""

import email
import email.utils
import io
import re
import zipfile
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import cast

from bioenv.classwork.assignment import is_assignment_file
from bioenv.classwork.papers import MAX_BYTES, Paper, codes_by_line, codes_in, limited
from bioenv.classwork.results import START
from bioenv.errors import BioenvError
from bioenv.files import read_bytes
from bioenv.language import tr
from bioenv.tables.readings import Reading, readings

MAX_DETAILS, MAX_DETAIL = 20, 200  # a form's other columns, and the characters kept of each
MAX_UNZIPPED = 5 * MAX_BYTES

Files = Mapping[str, Callable[[], bytes]]  # by name, each with the way to read it


def papers_in_file(name: str, contents: bytes) -> list[Paper]:
    """A table gives a paper for each row. Any other file gives at least one."""
    if name.lower().endswith(".zip"):
        return _papers_in_each(_unzipped(name, contents))
    return _papers_in_document(name, contents)


def papers_in_files(files: Iterable[tuple[str, bytes]]) -> list[Paper]:
    """Those of several files, each with its name. Two may have the same one."""
    each = (_papers_in_each({name: partial(bytes, data)}, papers_in_file) for name, data in files)
    return limited(paper for papers in each for paper in papers)


def papers_at(paths: Iterable[Path], skipped: Collection[Path] = ()) -> list[Paper]:
    """Those of each file, and of every file in or below each folder."""

    def papers(path: Path) -> list[Paper]:
        if not path.is_dir():
            return papers_in_file(_printable(path.name), read_bytes(path, MAX_BYTES))
        inside = limited(p for p in path.rglob("*") if p.is_file() and p.resolve() not in skipped)
        files = {p.relative_to(path).as_posix(): partial(read_bytes, p, MAX_BYTES) for p in inside}
        return _papers_in_each(files, papers_in_file)

    return limited(paper for path in paths for paper in papers(path.expanduser()))


def _papers_in_document(name: str, contents: bytes) -> list[Paper]:
    if name.lower().endswith(".eml"):
        return _papers_in_mail(name, contents)
    if name.lower().endswith(".docx"):
        body = _unzipped(name, contents).get("word/document.xml", bytes)()
        text = re.sub("<[^<>]*>", "", body.decode(errors="replace").replace("</w:p>", "\n"))
        return _papers_by_line(name, text)
    ways = readings((name, contents)) if contents.strip() else []
    if not ways or ways[0].text is None:
        papers = limited(paper for sheet in ways for paper in _papers_by_row(name, sheet))
        return papers or [Paper(name)]
    if name.lower().endswith((".csv", ".tsv")):
        with suppress(BioenvError):  # such as a stray quote; the lines still hold the codes
            if papers := limited(_papers_by_row(name, max(ways, key=_fit))):
                return papers
    return _papers_by_line(name, contents.decode(ways[0].text.encoding, errors="replace"))


def _papers_in_mail(name: str, contents: bytes) -> list[Paper]:
    """The results in a saved mail's text and attachments. Its text often comes twice."""
    try:
        message = email.message_from_bytes(contents)
        parts = limited(part for part in message.walk() if not part.is_multipart())
        parts.sort(key=lambda part: part.get_content_type() == "text/html")
        sender = email.utils.parseaddr(str(message.get("From", ""))[:MAX_DETAIL])[1]
    except (RecursionError, ValueError) as error:
        raise _unpacking_failed(name) from error
    answers = {tr("Sender"): sender, tr("Date"): str(message.get("Date", ""))[:MAX_DETAIL]}
    details = {title: _printable(answer) for title, answer in answers.items() if answer}
    codes: list[str] = []
    for part in parts:
        if not (codes and part.get_content_type() == "text/html"):
            data = cast(bytes, part.get_payload(decode=True))
            kind = ".docx" if "wordprocessingml" in part.get_content_type() else ""
            with suppress(BioenvError):  # such as the picture in a signature
                codes += [paper.code for paper in _papers_in_document(kind, data) if paper.code]
    return limited(Paper(name, code, details) for code in codes or [""])


def _papers_in_each(
    files: Files, papers_in: Callable[[str, bytes], list[Paper]] = _papers_in_document
) -> list[Paper]:
    """A file that cannot be read is a paper with trouble."""

    def papers() -> Iterator[Paper]:
        for name, read in sorted(files.items()):
            if any(part.startswith((".", "~$")) for part in name.split("/")):
                continue  # the system's or an editor's own
            try:
                if not is_assignment_file(contents := read()):
                    yield from papers_in(_printable(name), contents)
            except BioenvError as error:
                yield Paper(_printable(name), trouble=_printable(str(error)))

    return limited(papers())


def _printable(name: str) -> str:
    """A file's name may hold bytes that are no text."""
    return name.encode(errors="replace").decode()


def _unpacking_failed(name: str) -> BioenvError:
    return BioenvError(tr("{file} is damaged, locked or too large to unpack.", file=name))


def _unzipped(name: str, contents: bytes) -> Files:
    refusal = _unpacking_failed(name)

    def read(member: zipfile.ZipInfo) -> bytes:
        try:
            with archive.open(member) as file:
                return file.read(member.file_size)
        except Exception as error:  # zipfile has no one type for a damaged file
            raise refusal from error

    try:
        archive = zipfile.ZipFile(io.BytesIO(contents))
    except Exception as error:
        raise refusal from error
    members = limited(member for member in archive.infolist() if member.filename[-1:] != "/")
    if sum(member.file_size for member in members) > MAX_UNZIPPED:
        raise refusal
    return {member.filename: partial(read, member) for member in members}


def _papers_by_line(name: str, text: str) -> list[Paper]:
    found = limited(codes_by_line(text))
    if len(found) < 2:
        return [Paper(name, found[0][1] if found else "")]
    return [Paper(tr("{file}, line {number}", file=name, number=n), code) for n, code in found]


def _fit(reading: Reading) -> tuple[int, int]:
    """The right separator starts a field with each result, and splits the rows alike."""
    rows = [fields for _, fields in reading.head]
    starts = sum(bool(START.match(text)) for fields in rows for text in fields)
    return starts, sum(len(fields) == len(rows[-1]) > 1 for fields in rows)


def _papers_by_row(name: str, reading: Reading) -> Iterator[Paper]:
    rows = limited(row for row in reading.rows() if any(map(str.strip, row[1])))
    first = next((i for i, (_, texts) in enumerate(rows) if any(map(START.search, texts))), None)
    if first is None:
        return
    # The header is the fullest row above the first result. A title may stand over it.
    top = max(range(first), key=lambda i: sum(map(bool, rows[i][1])), default=-1)
    titles = [title.strip()[:MAX_DETAIL] for title in rows[top][1]] if first else []
    file = f"{name}, {reading.sheet}" if reading.sheet else name
    for number, texts in rows[top + 1 :]:
        place = tr("{file}, row {number}", file=file, number=number)
        answers = zip(titles[:MAX_DETAILS], texts, strict=False)
        details = {t: a.strip()[:MAX_DETAIL] for t, a in answers if a and not START.search(a)}
        for code in [code for text in texts for code in codes_in(text)] or [""]:
            yield Paper(place, code, details)
