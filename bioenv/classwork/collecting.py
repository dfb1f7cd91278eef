"""Finding the results in a form's table, in documents and mails, and in folders or zip files."""

import email
import email.utils
import html
import io
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from os.path import realpath
from pathlib import Path, PurePath
from typing import cast

from bioenv.classwork.assignment import is_assignment_file
from bioenv.classwork.papers import (
    MAX_BYTES,
    MAX_DETAIL,
    MAX_PAPERS,
    Paper,
    codes_in,
    limited,
    papers_in_text,
)
from bioenv.classwork.results import START
from bioenv.errors import BioenvError
from bioenv.files import read_bytes
from bioenv.language import tr
from bioenv.tables.readings import Reading, readings

MAX_DETAILS = 20  # a form's other columns
MAX_UNZIPPED = 5 * MAX_BYTES
MAX_SHRINKAGE = 200  # no document packs this well, and a zip file may hold thousands
PICTURES = (".png", ".jpg", ".jpeg", ".heic", ".webp", ".pdf")
# Word's and LibreOffice's files are zip files, and this member holds their text.
DOCUMENTS = {".docx": "word/document.xml", ".odt": "content.xml", ".ods": "content.xml"}
_END_OF_LINE = re.compile(r"</(?:w:p|text:p|p|div|tr)>|<br ?/?>")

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


def papers_at(paths: Iterable[Path], skipped: Iterable[Path] = ()) -> list[Paper]:
    """Those of each file, and of every file in or below each folder but the `skipped`."""
    own = {realpath(path.expanduser()) for path in skipped}

    def papers(path: Path) -> list[Paper]:
        if not path.is_dir():
            return papers_in_file(_printable(path.name), read_bytes(path, MAX_BYTES))
        inside = limited(p for p in path.rglob("*") if p.is_file() and realpath(p) not in own)
        files = {p.relative_to(path).as_posix(): partial(read_bytes, p, MAX_BYTES) for p in inside}
        return _papers_in_each(files, papers_in_file)

    return limited(paper for path in paths for paper in papers(path.expanduser()))


def _papers_in_document(name: str, contents: bytes) -> list[Paper]:
    suffix = PurePath(name).suffix.lower()
    if suffix in PICTURES:
        return [Paper(name, trouble=tr("Pictures and PDF files cannot be read. Ask for the text."))]
    if is_assignment_file(contents):
        return [Paper(name, trouble=tr("This is the assignment, and not a result."))]
    if suffix == ".eml":
        return _papers_in_mail(name, contents)
    if suffix in DOCUMENTS:
        return _papers_in_markup(name, _unzipped(name, contents).get(DOCUMENTS[suffix], bytes)())
    if suffix in (".html", ".htm"):
        return _papers_in_markup(name, contents)
    ways = readings((name, contents)) if contents.strip() else []
    if not ways or ways[0].text is None:
        papers = limited(paper for sheet in ways for paper in _papers_by_row(name, sheet))
        return papers or [Paper(name)]
    if suffix in (".csv", ".tsv"):
        with suppress(BioenvError):  # such as a stray quote; the lines still hold the codes
            if papers := limited(_papers_by_row(name, max(ways, key=_fit))):
                return papers
    return _papers_by_line(name, contents.decode(ways[0].text.encoding, errors="replace"))


def _papers_in_mail(name: str, contents: bytes) -> list[Paper]:
    """The results in a saved mail's text and attachments. Its text often comes twice."""
    if contents.count(b"\n--") > MAX_PAPERS:  # each part starts like this, and is slow to parse
        raise _unpacking_failed(name)
    try:
        message = email.message_from_bytes(contents)
        parts = limited(part for part in message.walk() if not part.is_multipart())
        parts.sort(key=lambda part: part.get_content_type() == "text/html")
        files = [f"part{PurePath(part.get_filename('')).suffix}" for part in parts]
        sender = email.utils.parseaddr(str(message.get("From", ""))[:MAX_DETAIL])[1]
    except (RecursionError, ValueError) as error:
        raise _unpacking_failed(name) from error
    answers = {tr("Sender"): sender, tr("Date"): str(message.get("Date", ""))[:MAX_DETAIL]}
    details = {title: _printable(answer) for title, answer in answers.items() if answer}
    codes: list[str] = []
    for part, file in zip(parts, files, strict=True):
        if not (codes and part.get_content_type() == "text/html"):
            data = cast(bytes, part.get_payload(decode=True))
            with suppress(BioenvError):  # such as the picture in a signature
                codes += [paper.code for paper in _papers_in_document(file, data) if paper.code]
    return limited(Paper(name, code, details) for code in codes or [""])


def _papers_in_each(
    files: Files, papers_in: Callable[[str, bytes], list[Paper]] = _papers_in_document
) -> list[Paper]:
    """A file that cannot be read is a paper with trouble."""

    def papers() -> Iterator[Paper]:
        for name, read in sorted(files.items()):
            if any(part.startswith((".", "~$")) for part in name.split("/")):
                continue  # the system's or an editor's own
            place = _printable(name)
            try:
                yield from papers_in(place, read())
            except BioenvError as error:
                yield Paper(place, trouble=_printable(str(error)).removeprefix(f"{place}: "))

    return limited(papers())


def _printable(name: str) -> str:
    """A file's name may hold bytes that are no text."""
    return name.encode(errors="replace").decode()


def _unpacking_failed(name: str) -> BioenvError:
    return BioenvError(f"{name}: {tr('It is damaged, locked or too large to unpack.')}")


def _unzipped(name: str, contents: bytes) -> Files:
    refusal = _unpacking_failed(name)

    def read(member: zipfile.ZipInfo) -> bytes:
        if member.file_size > min(MAX_BYTES, MAX_SHRINKAGE * member.compress_size):
            raise refusal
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


def _papers_in_markup(name: str, markup: bytes) -> list[Paper]:
    text = _END_OF_LINE.sub("\n", markup.decode(errors="replace"))
    return _papers_by_line(name, html.unescape(re.sub("<[^<>]*>", "", text)))


def _papers_by_line(name: str, text: str) -> list[Paper]:
    papers = papers_in_text(text) or [Paper("")]
    return [replace(p, place=f"{name}, {p.place}" if len(papers) > 1 else name) for p in papers]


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
