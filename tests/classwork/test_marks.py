import csv
import io
import subprocess
import sys
import textwrap
import zipfile
from email.message import EmailMessage
from pathlib import Path

import openpyxl
import pytest
from click.testing import CliRunner

import bioenv
from bioenv.classwork.assignment import Assignment
from bioenv.classwork.attempt import Attempt
from bioenv.classwork.challenge import Challenge
from bioenv.classwork.collecting import papers_in_file, papers_in_files
from bioenv.classwork.marking import mark
from bioenv.classwork.missions import MISSIONS
from bioenv.classwork.own import own_challenge
from bioenv.classwork.papers import papers_in_text
from bioenv.classwork.progress import Progress
from bioenv.classwork.results import Entry, Result, read_result, result_code
from bioenv.classwork.review import review
from bioenv.cli import group
from bioenv.errors import BioenvError

FIRST, COSTS = MISSIONS["first-rule"], MISSIONS["costs"]
BOLD, CAREFUL = (Attempt.start(COSTS).set("caution", value).moves for value in (1, 0.2))


def result(name, began, *, attempts=2, first=BOLD, best=CAREFUL, claims_win=True):
    return Result(name, began, (Entry("costs", attempts, claims_win, first, best),)).code


ANA, LUKASZ = result("Ana", 1), result("Łukasz", 2, attempts=1, best=BOLD, claims_win=False)
FORM = [
    ["Timestamp", "Email Address", "Paste your result, please"],
    ["2027/01/04 9:15", "a@example.org", ANA],
    ["2027/01/04 9:16", "b@example.org", "I did not finish"],
    ["2027/01/04 9:17", "c@example.org", f" here it is: {LUKASZ}\nthanks"],
    ["2027/01/04 9:18", "d@example.org", ANA[:-20]],
]


def mark_text(text, assignment=None):
    return mark(papers_in_text(text), assignment)


def table(marks):
    return list(csv.DictReader(io.StringIO(marks.csv.removeprefix("\ufeff"))))


def as_csv(rows, **options):
    csv.writer(text := io.StringIO(), **options).writerows(rows)
    return text.getvalue()


def as_xlsx(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(contents := io.BytesIO())
    return contents.getvalue()


def as_zip(files):
    with zipfile.ZipFile(contents := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return contents.getvalue()


def run_marks(*arguments):
    return CliRunner().invoke(group, ["marks", *map(str, arguments)], catch_exceptions=False)


def test_what_the_game_hands_in_is_marked_as_it_was_played(plays):
    progress = Progress().named("Ana").record(Attempt.start(COSTS))
    missions = [*MISSIONS.values(), Challenge(77).mission, own_challenge("list:3").mission]
    for mission in missions[1:]:
        progress = progress.record(plays.intended(mission))
    code = result_code(progress, missions)
    assert len(code) < 800
    marks = mark_text(code)
    (row,) = table(marks)
    assert list(marks.missions) == missions
    assert (row["Name"], row["Missions won"], row["Notes"]) == ("Ana", "10", "")
    assert [row[f"{FIRST.title}: {part}"] for part in ("won", "attempts")] == ["0", "0"]
    assert [row[f"{COSTS.title}: {part}"] for part in ("won", "attempts")] == ["1", "2"]
    assert row[f"{COSTS.title}: first attempt (right of 100)"] == "23"
    assert row["Every label counts: labels in the best attempt"] == "5"


def test_a_result_needs_a_name():
    with pytest.raises(BioenvError, match="name"):
        result_code(Progress().named(" \n"), [COSTS])


def test_a_version_1_result_still_wins_every_mission():
    (student,) = mark_text(Path(__file__).with_name("result-v1.txt").read_text()).students
    assert (student.name, student.wins, student.notes) == ("Student 1", 11, [])


def test_a_claimed_win_is_not_believed_and_impossible_moves_do_not_count():
    claimed = result("Claims", 1, best=BOLD)
    relabelled = result("Relabels", 2, best="/14a/4/")
    claims, relabels = mark_text(f"{claimed}\n{relabelled}").students
    assert claims.wins == relabels.wins == 0
    assert "It was edited" in claims.notes[0]
    assert "cannot be made" in relabels.notes[0]


@pytest.mark.parametrize(
    ("name", "contents"),
    [
        ("google.csv", as_csv(FORM, quoting=csv.QUOTE_ALL).encode()),
        ("excel.CSV", as_csv(FORM, delimiter=";").encode("utf-8-sig")),
        ("unicode.tsv", as_csv(FORM, delimiter="\t").encode("utf-16")),
        ("titled.csv", as_csv([["Class 2B"], [], *FORM, ["", "", ""]]).encode()),
        ("forms.xlsx", as_xlsx(FORM)),
        ("google.csv.zip", as_zip({"google.csv": as_csv(FORM), "__MACOSX/._google.csv": "\0"})),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_forms_table_however_it_was_saved(name, contents):
    marks = mark(papers_in_file(name, contents))
    rows = [(row["Name"], row["Missions won"], row["Email Address"]) for row in table(marks)]
    assert rows == [("Ana", "1", "a@example.org"), ("Łukasz", "0", "c@example.org")]
    damaged = [(paper.details["Email Address"], reason[:20]) for paper, reason in marks.damaged]
    assert damaged == [
        ("b@example.org", "No result was found "),
        ("d@example.org", "This result was cut "),
    ]


def test_a_stray_quote_loses_no_result():
    text = f'name,result\nx,"{ANA}\ny,{LUKASZ}\n'
    assert len(mark(papers_in_file("form.csv", text.encode())).students) == 2


def test_word_files_in_a_zip():
    runs = f"<w:t>{ANA[:30]}</w:t><w:t>{ANA[30:]}</w:t>"
    word = as_zip({"word/document.xml": f"<w:p><w:t>Homework</w:t></w:p><w:p>{runs}</w:p>"})
    archive = as_zip({"ana/work.docx": word, "bo/work.docx": word[:-30]})
    marks = mark(papers_in_file("class.zip", archive))
    assert [student.papers[0].place for student in marks.students] == ["ana/work.docx"]
    assert [paper.place for paper, _ in marks.damaged] == ["bo/work.docx"]


def test_one_bad_file_among_several_stops_nothing():
    files = [("work.txt", ANA.encode()), ("work.zip", b"PK"), ("work.txt", LUKASZ.encode())]
    marks = mark(papers_in_files(files))
    assert (len(marks.students), [paper.place for paper, _ in marks.damaged]) == (2, ["work.zip"])


def test_what_would_take_minutes_to_unpack_is_refused():
    word = as_zip({"word/document.xml": ANA + "\n" * 10**6})
    mail = b"Content-Type: multipart/mixed; boundary=b\n" + b"\n--b\n" * 5001
    for name, contents in (("a.docx", word), ("a.eml", mail)):
        with pytest.raises(BioenvError, match="too large to unpack"):
            papers_in_file(name, contents)


def test_pasted_columns_and_mails():
    column = mark_text(f"Your result\r\n{ANA}\r\n{ANA[30:]}\r\n\r\nforgot\r\n{LUKASZ.lower()}")
    assert len(column.students) == 2
    assert [paper.place for paper, _ in column.damaged] == ["line 3", "line 5"]
    mail = mark_text(f"Dear teacher\nhere is mine\n\n{textwrap.fill(ANA, 60)}\nBest wishes\nAna")
    assert (len(mail.students), mail.damaged) == (1, ())


@pytest.mark.parametrize("form", ["[4/1/27, 9:15] {}: {}\n", "{}, [4/1/27 9:15]\n{}\n\n"])
def test_a_chat_names_the_senders_and_its_small_talk_is_no_damage(form):
    messages = [("Teacher", "Send them"), ("Ana", ANA), ("Bo", "hello"), ("Bo", LUKASZ[:-30])]
    marks = mark_text("".join(form.format(*message) for message in messages))
    ((row,), ((paper, reason),)) = table(marks), marks.damaged
    assert "Ana" in row["Text before the result"]
    assert "9:15" in row["Text before the result"]
    unread = openpyxl.load_workbook(io.BytesIO(marks.workbook))["Could not be read"]
    _, (place, note, sender) = unread.values
    assert (place, note, "Bo" in sender) == (paper.place, reason, True)


def test_other_files_that_students_send():
    files = {
        "a.odt": as_zip({"content.xml": f"<text:p>Hi</text:p><text:p>{ANA}</text:p>"}),
        "b.html": f"<p>{LUKASZ[:30]}<wbr>{LUKASZ[30:]}&nbsp;</p>".encode(),
        "c.PNG": bytes(range(256)),
        "d.txt": Assignment.of(["costs"]).file_text.encode(),
        "e.bin": bytes(range(256)),
        "f.eml": b"Content-Disposition: attachment; filename*=u\0''x\n\nx",
    }
    marks = mark(papers_in_files(files.items()))
    assert [student.name for student in marks.students] == ["Ana", "Łukasz"]
    reasons = [reason[:12] for _, reason in marks.damaged]
    assert reasons == ["Pictures and", "This is the ", "neither text", "It is damage"]


def test_replies_that_quote_a_result_and_the_assignment():
    task = Assignment.of((), own_challenge("list:3")).link("https://example.org/")
    texts = (ANA, LUKASZ[:-30], f"{LUKASZ[:40]}\u200b{LUKASZ[40:]}", ANA[20:])
    quoted = [textwrap.indent(textwrap.fill(text, 45), "> ") for text in (*texts, task)]
    marks = mark_text("\n\nDear teacher,\nhere it is.\n".join(["", *quoted]))
    assert [student.name for student in marks.students] == ["Ana", "Łukasz"]
    assert [reason[:9] for _, reason in marks.damaged] == ["This resu", "No result"]


@pytest.mark.parametrize("encoding", ["quoted-printable", "base64"])
def test_saved_mails(encoding):
    mail = EmailMessage()
    mail["From"] = "Ana Núñez <a@example.org>"
    mail.set_content(f"Aquí va: {ANA}", cte=encoding)
    mail.add_alternative(f"<p>{ANA}</p>", subtype="html")
    mail.add_attachment(bytes(range(256)), "image", "png")
    mail.add_attachment(LUKASZ.encode("utf-16"), "application", "octet-stream")
    marks = mark(papers_in_file("tarea.eml", bytes(mail)))
    rows = [(row["Name"], row["Sender"], row["Notes"]) for row in table(marks)]
    assert rows == [("Ana", "a@example.org", ""), ("Łukasz", "a@example.org", "")]
    assert not marks.damaged


def test_a_copied_result_shows_both_senders():
    rows = [["Name", "Result"], ["Ana", ANA], ["Bo", ANA]]
    marks = mark(papers_in_file("form.csv", as_csv(rows).encode()))
    (row,) = table(marks)
    assert (row["Name"], row["Name (in the form)"]) == ("Ana", "Ana | Bo")
    assert "more than once" in row["Notes"]
    assert "<bdi>Bo</bdi>" in marks.page


def test_the_workbook_holds_the_same_table_with_names_as_text():
    rows = [["note", "result"], *(["a\x0bb", result(n, 1)] for n in ("007", "=1+1", "#N/A"))]
    marks = mark(papers_in_file("form.csv", as_csv(rows).encode()))
    header, *students = openpyxl.load_workbook(io.BytesIO(marks.workbook)).active.rows
    assert [cell.value for cell in header] == list(table(marks)[0])
    names = {(row[0].value, row[0].data_type, row[1].value, row[-1].value) for row in students}
    assert names == {(name, "s", 1, "a b") for name in ("007", "=1+1", "#N/A")}


def test_late_results_are_marked_with_the_form(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("form.csv").write_text(as_csv(FORM[:2]))
    Path("late.txt").write_text(LUKASZ)
    assert "marked: 1." in run_marks("form.csv").stdout
    assert "marked: 2." in run_marks("form.csv", "late.txt").stdout
    Path("marks/marks.xlsx").write_bytes(as_xlsx([["my own grades"]]))
    with pytest.raises(BioenvError, match="edited"):
        run_marks("form.csv")


def test_handing_in_twice_gives_one_row_and_lookalikes_are_pointed_out():
    early = result("ana", 1, attempts=1, best=BOLD, claims_win=False)
    for codes in ((early, ANA), (ANA, early)):
        (student,) = mark_text("\n".join(codes)).students
        assert (student.wins, student.marks[COSTS].attempts, len(student.notes)) == (1, 2, 1)
    first, namesake, borrower = mark_text(f"{ANA} {result('Ana', 5)} {result('Bo', 1)}").students
    assert len(first.notes) == 2
    assert "another saved game" in namesake.notes[0]
    assert "the same saved game" in borrower.notes[0]


def test_names_stay_text():
    names = ["<script>alert(1)</script>", '=HYPERLINK("x")', "@SUM(A1)", '{{ 7 * 7 }}, "{x}"']
    lost = {"best": BOLD, "claims_win": False}
    rows = [["=title", "result"], *(["<img src=x>", result(name, 1, **lost)] for name in names)]
    marks = mark(papers_in_file("<b>.csv", as_csv([*rows, ["<img src=x>", "-"]]).encode()))
    assert {row["Name"].removeprefix("'") for row in table(marks)} == set(names)
    fields = [field for row in csv.reader(io.StringIO(marks.csv)) for field in row]
    assert not [field for field in fields if field.startswith(("=", "@"))]
    assert not [tag for tag in ("<script", "<img src=x", "<b>.csv") if tag in marks.page]
    assert "&lt;script&gt;" in marks.page
    assert "{{ 7 * 7 }}" in marks.page


def test_the_review_says_where_the_class_went_wrong(plays):
    best, cell = plays.intended(FIRST), FIRST.dealt[0]
    wrong = (best.kind_of[cell] + 1) % 3
    slip = Entry(FIRST.id, 2, True, best.label(cell, wrong).moves, best.moves)
    codes = [Result(name, began, (slip,)).code for began, name in enumerate("XY", 3)]
    marks = mark_text("\n".join([ANA, LUKASZ, *codes]))
    assert review(FIRST, marks.students).slips == [(cell, wrong, 2)]
    costs = review(COSTS, marks.students)
    assert (costs.tried, costs.won, costs.won_at_once, costs.stuck) == (2, 1, 0, ["Łukasz"])
    assert costs.unmet_goals == [("Survive all 100 cells.", 2)]
    assert costs.choices[0][1] == [("the largest", 2, False)]
    assert "Not won yet: Łukasz." in marks.page
    assert marks.page.count("data:image/png") == 1


def test_a_table_is_marked_with_its_assignment(plays, tmp_path):
    assignment = Assignment.of((), own_challenge(None, bioenv.read_world("example:dragons")))
    (mission,) = assignment.missions
    progress = Progress().named("Ana").record(plays.acted(mission, [0] * 30))
    code = result_code(progress.record(plays.intended(mission)), [mission])
    assert "give its assignment" in mark_text(code).students[0].notes[0]
    marks = mark_text(f"{code}\n{LUKASZ}", assignment)
    assert [student.wins for student in marks.students] == [1, 0]
    assert [note[:16] for note in marks.students[1].notes] == [
        "Work that was no",
        "The challenge is",
    ]
    assert not marks.students[0].notes
    assert mission.world.attributes[0].name in marks.page

    (tmp_path / "work.txt").write_text(assignment.file_text)
    (tmp_path / "ana.txt").write_text(code)
    done = run_marks(tmp_path, "--out", tmp_path, "--assignment", tmp_path / "work.txt")
    assert "marked: 1. Results that could not be read: 0." in done.stdout


def test_a_folder_with_bad_files_is_marked_twice_but_an_edited_table_is_kept(tmp_path):
    (tmp_path / "late").mkdir()
    (tmp_path / "late" / "ana.txt").write_bytes(ANA.encode("utf-16"))
    (tmp_path / "lukasz").write_text(LUKASZ)
    (tmp_path / ".DS_Store").write_bytes(b"\0\1")
    for name, contents in {
        "empty.txt": b"",
        "a.docx": b"PK\3\4..",
        "b.png": bytes(range(256)),
    }.items():
        (tmp_path / name).write_bytes(contents)
    for _ in range(2):
        done = run_marks(tmp_path, "--out", tmp_path)
        assert "Students marked: 2. Results that could not be read: 3." in done.stdout
    assert "empty.txt" in (tmp_path / "marks.html").read_text("utf-8")

    edited = (tmp_path / "marks.csv").read_bytes() + b"my own remark"
    (tmp_path / "marks.csv").write_bytes(edited)
    with pytest.raises(BioenvError, match="edited"):
        run_marks(tmp_path, "--out", tmp_path)
    assert (tmp_path / "marks.csv").read_bytes() == edited


def test_input_without_a_result_is_refused(tmp_path):
    for source, cause in ((tmp_path, "no result in it"), (tmp_path / "no.csv", "cannot be read")):
        with pytest.raises(BioenvError, match=cause):
            run_marks(source, "--out", tmp_path / "out")
    (tmp_path / "ana.pdf").write_bytes(b"%PDF")
    with pytest.raises(BioenvError, match="PDF files cannot"):
        run_marks(tmp_path, "--out", tmp_path / "out")
    with pytest.raises(BioenvError, match="at most 5000"):
        mark_text("RESULT1-A\n" * 5001)
    with pytest.raises(BioenvError, match="newer version"):
        read_result(ANA.replace("RESULT1", "RESULT2"))


def test_marking_needs_nothing_that_a_browser_lacks():
    code = Result("A", 1, (Entry(FIRST.id, 1, False, *["0" * 15 + "///"] * 2),)).code
    script = f"""
import sys
sys.modules.update(dict.fromkeys(["pygame", "sklearn", "PIL", "matplotlib"]))
from bioenv.classwork.marking import mark
from bioenv.classwork.papers import papers_in_text
marks = mark(papers_in_text("{code}"))
assert "data:image/png" in marks.page and marks.csv
"""
    subprocess.run([sys.executable, "-c", script], check=True)
