"""From the teacher's assignment to the marks, with nothing but the game."""

import io

from openpyxl import load_workbook

from bioenv.play.host import File, Opened, Storage

PHONE = (390, 664)


def test_an_assignment_is_made_played_handed_in_and_marked(play):
    teacher = play()
    teacher.tap("menu")
    teacher.tap("assign")
    for name in ("set biased-sample", "set wrong-label", "challenge rule"):
        teacher.tap(name)
    teacher.type("if spin is left then Enemy, otherwise Food")
    teacher.tap("accept")

    storage = Storage()
    student = play(PHONE, storage)
    student.send(Opened(f"https://school.example/game/#{teacher.host.clipboard}"))
    student.wait()
    truth = student.game.mission.rule.kinds
    student.press(*(str(truth[cell] + 1) for cell in student.game.board.waiting))
    student.finish_run()
    student = play(PHONE, storage)  # a reload
    assert student.game.duel
    student.tap("menu")
    student.tap("hand in")
    assert student.host.field is None  # or the phone's keyboard would hide the dialog
    student.tap("name")
    student.type("Ñuño <b>")
    student.tap("copy result")

    teacher.press("escape", "escape")
    teacher.tap("mark")
    teacher.type(f"{student.host.clipboard}\n{student.host.clipboard[:-9]}")
    teacher.tap("accept")
    assert "1/2 Ñuño <b>" in teacher.reads
    assert "could not be read: 1" in teacher.reads
    teacher.tap("save table")
    teacher.tap("save page")
    sheet = load_workbook(io.BytesIO(teacher.host.saved["marks.xlsx"])).active
    assert [cell.value for cell in sheet[2][:2]] == ["Ñuño <b>", 1]
    assert "Ñuño &lt;b&gt;" in teacher.host.saved["marks.html"].decode()


def test_an_assignment_on_a_table_travels_as_a_file(play):
    teacher = play()
    for name in ("menu", "earlier", "world potions", "menu", "assign", "challenge table"):
        teacher.tap(name)
    teacher.tap("accept")
    teacher.tap("save assignment")
    student = play(PHONE)
    student.send(File("assignment.txt", teacher.host.saved["assignment.txt"]))
    student.press("q")
    student.tap("mission 4")
    assert student.game.world.kinds == teacher.game.world.kinds
    assert "colour bottle smell" in student.reads
    student.press("space")
    assert len(student.names("act")) == 4


def test_a_damaged_link_gets_a_message_and_changes_nothing(play):
    player = play()
    game = player.game
    player.send(Opened("TASK1-abc"))
    player.wait(10)
    assert "cut short" in player.reads
    assert player.game is game


def test_the_next_student_starts_afresh_and_nothing_is_deleted(play):
    storage = Storage()
    player = play(storage=storage, mission="costs")
    player.finish_run()
    before = storage.get("progress.json")
    for name in ("menu", "hand in", "not me", "afresh"):
        player.tap(name)
    assert player.view.course.progress.records == {}
    assert [storage.get(key) for key in storage.keys("earlier/")] == [before]
