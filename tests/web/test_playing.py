"""The built site in real Chromium, played as students and teachers would."""

import base64
import csv
import io
import zlib

import openpyxl
import pytest

import bioenv
from bioenv.classwork.missions import MISSIONS
from bioenv.cli import main
from bioenv.labels import labels_as_csv

FIRST = MISSIONS["first-rule"]
NAME = "Begoña <b>Łukasz</b> 🦠"


def sort(tab, cells):
    for cell in cells:
        tab.drag(f"board {cell}", f"zone {FIRST.rule.kinds[cell]}")


def clipboard(tab):
    return tab.page.evaluate("navigator.clipboard.readText()")


def downloaded(tab, action):
    with tab.page.expect_download() as download:
        action()
    return download.value.path().read_bytes()


@pytest.mark.parametrize("touch", [False, True], ids=["mouse", "phone"])
def test_a_mission_is_won_across_a_reload_handed_in_and_marked(host, new_tab, touch, tmp_path):
    tab = new_tab(touch).open(host.address)
    assert tab.page.locator("canvas").evaluate("c => c.width / innerWidth") == (2 if touch else 1)
    sort(tab, FIRST.dealt[:11])
    tab.open()
    sort(tab, FIRST.dealt[11:])  # these four alone would lose
    tab.click("play")
    tab.click("skip")
    tab.hear("You won!")

    tab.click("menu")
    tab.click("hand in")
    tab.click("name")
    tab.page.keyboard.type(NAME)
    tab.click("copy result")
    (tmp_path / "results").mkdir()
    (tmp_path / "results/one.txt").write_text(clipboard(tab))
    with pytest.raises(SystemExit, match="0"):
        main(["marks", str(tmp_path / "results"), "--out", str(tmp_path / "marks")])
    marks = (tmp_path / "marks/marks.csv").read_text("utf-8-sig")
    assert marks.splitlines()[1].startswith(f"{NAME},1,")

    for name in ("close", "menu", "mark", "results"):
        tab.click(name)
    tab.press("ControlOrMeta+v")
    tab.click("accept")
    in_the_page = downloaded(tab, lambda: tab.click("save table"))
    _, student = openpyxl.load_workbook(io.BytesIO(in_the_page)).active.values
    assert student[:2] == (NAME, 1)
    assert tab.page.locator("b").count() == 0


def test_an_assignment_is_a_link_and_two_tabs_share_progress(host, new_tab):
    teacher = new_tab(locale="es-MX", reduced_motion="reduce").open(f"{host.address}?from=mail")
    assert teacher.page.locator("html").get_attribute("lang") == "es"
    assert teacher.controls()["language"] == "English"
    for name in ("language", "menu", "assign", "accept"):
        teacher.click(name)
    link = clipboard(teacher)
    assert link.startswith(f"{host.address}#")

    student = new_tab().open(link[:-2])
    student.hear("Check its")
    student.page.goto(f"{host.address}#os:system")
    student.hear("os:system")
    nested = base64.b32encode(zlib.compress(b"[" * 99_000) + bytes(5)).decode()
    student.page.goto(f"{host.address}#TASK1-{nested}")
    student.hear("cut short or changed")
    student.click("close")
    student.page.goto(link)
    student.hear("Mission 1 of 3")
    student.click("missions")
    student.control("mission 1").dispatch_event("click")  # as a screen reader presses it
    student.frames()
    for cell in FIRST.dealt:  # by keyboard alone
        student.press(str(FIRST.rule.kinds[cell] + 1))
    student.press("Space")
    student.control("skip").wait_for()
    student.press("k")
    student.hear("You won!")
    assert student.page.url == link
    for name in ("missions", "leave"):
        student.click(name)
    assert student.page.url == host.address  # or a reload would bring the assignment back
    student.page.close()

    teacher.page.bring_to_front()
    teacher.press("Escape", "1")  # it writes its own, older progress
    teacher.click("missions")
    teacher.hear("You have won 1 of")


def test_files_open_by_picker_and_by_drop_and_save_as_downloads(host, new_tab, tmp_path):
    labels, book = labels_as_csv(bioenv.read_labels("example:spin")), openpyxl.Workbook()
    for row in csv.reader(io.StringIO(labels)):
        book.active.append(row)
    book.save(tmp_path / "spin.xlsx")
    # With no worker, and with the spreadsheet reader still on its way when it is needed.
    tab = new_tab(service_workers="block")
    tab.page.route("**/worker.js", lambda route: route.abort())
    tab.page.route(
        "**/late.bin", lambda r: r.continue_() if r.request.resource_type == "xhr" else r.abort()
    )
    tab.open(host.address)
    with tab.page.expect_file_chooser() as picker:
        tab.press("ControlOrMeta+o")
    picker.value.set_files(tmp_path / "spin.xlsx")
    tab.hear("spin.xlsx")
    tab.drop_file("notes.csv", "hello")
    tab.hear("notes.csv")
    assert downloaded(tab, lambda: tab.press("ControlOrMeta+s")).decode("utf-8-sig") == labels

    rows = [f"{n % 7},{'ab'[n % 2]},{['pequeño', 'grande'][n % 7 > 3]}" for n in range(60)]
    tab.drop_file("pets.csv", "\n".join(["legs,coat,size", *rows]))
    tab.click("close")
    assert "pequeño" in str(tab.controls())
