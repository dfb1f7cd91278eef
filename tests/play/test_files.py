"""Opening, saving and autosaving."""

import shutil
from pathlib import Path

import pytest

import bioenv
from bioenv.labels import labels_as_csv
from bioenv.play.host import File, Storage
from bioenv.play.window.folder import FolderStorage

FIXTURES = Path(__file__).parents[1] / "fixtures"
COLOURS, SPIN = (bioenv.read_labels(f"example:{name}") for name in ("colours", "spin"))
PETS = "name,legs,sound,pet\n" + "".join(
    f"pet {n},{'two' if n % 2 else 'four'},{('woof', 'purr', 'tweet')[n % 3]},k{n % 6}\n"
    for n in range(40)
)


def drop(player, name, text):
    player.send(File(name, text.encode()))
    player.wait()


def autosaved(storage):
    files = ((key, storage.get(key).encode()) for key in storage.keys("autosave/"))
    return sorted((bioenv.read_labels(file) for file in files), key=len)


def test_save_and_open(play):
    player = play(labels="example:colours")
    player.press("ctrl+s", "n", "ctrl+o")
    assert player.host.pickers
    player.send(File("mine.csv", player.host.saved["my_cells.csv"]))
    assert player.game.board.labels == COLOURS


def test_opening_labels_keeps_the_rule_that_was_given(play):
    player = play(rule="list:7")
    rule = player.game.board.rule
    drop(player, "spin.csv", labels_as_csv(SPIN))
    assert (player.game.board.labels, player.game.board.rule) == (SPIN, rule)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hello", "bad.csv"),
        (labels_as_csv(SPIN).replace("Left", "Lfet", 1), "Did you mean"),
        ("a,kind\n" + "".join(f"{'xy'[n % 2]},k{n % 7}\n" for n in range(40)), "room for 6"),
        (labels_as_csv(SPIN).replace("Left", "Lfet", 1).replace("outer_", "Outer "), "Lfet"),
    ],
)
def test_a_bad_file_is_explained_and_changes_nothing(play, text, cause):
    player = play(labels="example:colours")
    drop(player, "bad.csv", text)
    assert cause in player.reads
    assert player.game.board.labels == COLOURS


def test_a_dropped_table_is_played_and_undo_brings_the_cells_back(play):
    player = play(labels="example:colours")
    player.press("space", "v", "i")
    drop(player, "pets.csv", PETS)
    player.press("escape")
    assert len(player.names("zone")) == 6
    player.tap("sort")
    (life,) = player.finish_run()
    assert all(met.kind == player.game.world.truth[met.cell] for met in life.meetings)
    assert "rows that it was not shown" in player.reads
    player.press("z", "z")
    assert player.game.board.labels == COLOURS


@pytest.mark.parametrize("n_values", [2, 8, 40])
def test_the_player_chooses_the_column_that_holds_the_kinds(play, n_values):
    player = play()
    header, *rows = PETS.splitlines()
    lines = [f"{row},{n % n_values}.5" for n, row in enumerate(rows)]
    drop(player, "pets.csv", "\n".join([f"{header},weight", *lines]))
    player.tap("column sound")
    assert set(player.game.world.kinds) == {"woof", "purr", "tweet"}


def test_saved_labels_open_in_the_table_that_is_in_play(play):
    player = play()
    drop(player, "pets.csv", PETS)
    player.press("escape", "1", "1", "ctrl+s", "n")
    table = player.game.world
    player.send(File("mine.csv", player.host.saved["my_cells.csv"]))
    assert (player.game.world, player.game.board.labels.kinds) == (table, (0, 0))


def test_a_table_has_rows_and_no_cells(play):
    player = play(world=bioenv.read_world("example:potions"))
    player.press("space", "v", "i")
    assert player.game.run is None  # it would only wait for labels
    player.tap("sort")
    for key in ("space", "k", "l", "h", "escape", "escape", "escape", "e"):
        assert "cell" not in player.reads
        player.press(key)
        player.wait(0.3)


def test_a_page_keeps_its_table_and_labels_over_a_reload(play, monkeypatch):
    monkeypatch.setattr("bioenv.play.host.Host.in_browser", True)
    storage = Storage()
    player = play(storage=storage)
    drop(player, "pets.csv", PETS)
    player.press("escape", "1", "5")
    assert play(storage=storage).game.board == player.game.board


def test_undoing_leaves_few_files_and_last_time_brings_back_the_finished_sorting(play):
    storage = Storage()
    player = play(storage=storage, mode="sandbox")
    player.press(*"123" * 5)
    finished = player.game.board
    player.press(*"z" * 14)
    assert [len(labels) for labels in autosaved(storage)] == [1, 15]
    player.press(*"y" * 14, "n", "1")
    assert [len(labels) for labels in autosaved(storage)] == [1, 15]
    later = play(storage=storage, mode="sandbox")
    later.tap("resume")
    assert later.game.board == finished


def test_no_finished_sorting_is_dropped(play):
    storage = Storage()
    first, second = (play(storage=storage, mode="sandbox", agent="id3") for _ in range(2))
    finished = set()
    for player, keys in ((first, "1" * 15), (second, "2" * 15), (first, "z" * 15 + "3" * 15)):
        player.press(*keys)
        finished.add(player.game.board.labels)
    assert set(autosaved(storage)) == finished


def test_an_autosave_keeps_the_rule_that_was_stated(play):
    storage = Storage()
    player = play(storage=storage, labels="example:colours")
    player.press("e")
    player.type("if spin is left then Enemy, otherwise Food")
    player.press("enter")
    later = play(storage=storage, mode="sandbox")
    later.press("u")
    assert later.game.board == player.game.board


@pytest.mark.parametrize(
    ("version", "rule"), [("v0", None), ("v1", "rotation=Left -> Enemy; else Food")]
)
def test_stored_games_still_open(play, version, rule):
    storage = FolderStorage(shutil.copytree(FIXTURES / f"game-{version}", Path("stored")))
    player = play(storage=storage, mode="sandbox")
    player.press("u")
    assert player.game.board.labels == SPIN
    assert player.game.board.rule == (rule and bioenv.parse_rule(rule))
    assert player.view.color_blind == (version == "v1")
    storage.flush()


def test_closing_asks_once_where_nothing_could_be_written(play):
    player = play()
    player.host.storage.trouble = "The disk is full."
    assert not player.app.may_close()
    player.wait()
    assert "The disk is full." in player.reads
    assert player.app.may_close()


def test_labels_from_another_file_join_the_table(play):
    Path("pets.csv").write_text(PETS)
    Path("mine.csv").write_text("legs,sound,pet\ntwo,woof,k3\ntwo,woof,k3\ntwo,moo,k1\n")
    player = play(world=bioenv.read_world("pets.csv"), labels="mine.csv")
    assert player.game.board.kind_of == {3: 3, 9: 3, 40: 1}
    assert player.finish_run()[0].meetings
