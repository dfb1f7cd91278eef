import pytest
from bioenv.play.state.challenge import ALPHABET, DIGITS, LENGTH, Challenge
from hypothesis import given
from hypothesis import strategies as st

import bioenv
from bioenv.learning.online import Relearner
from bioenv.play.state.game import CHALLENGE_SPEED


def test_a_challenge_waits_for_each_key_and_reveals_its_rule_at_the_end(play):
    player = play(code=Challenge(77).code.lower())
    game = player.game
    assert len(game.board.labels) == 15
    assert player.names("rule text") == []
    player.drag(f"board {game.board.zone(0)[0]}", "zone 1")
    assert game.board == Challenge(77).board
    player.press("space")
    you, agent = game.run.lives
    for age in range(LENGTH):
        assert game.secret
        game.update(2)
        game.update(2)
        assert you.env.age == age
        player.press(str(game.truth.kinds[you.env.cell] + 1))
    player.wait(1)
    assert you.survived
    assert you.tally.startswith(f"{LENGTH} right")
    assert [m.cell for m in agent.meetings] == [m.cell for m in you.meetings][: agent.env.age]
    assert player.app.spots.named("rule text").tip == game.truth.in_words()


def test_a_code_is_the_same_challenge_in_every_version():
    board = Challenge.from_code("XA3DH").board
    assert board.labels.cells[:6] == (315, 411, 339, 25, 208, 104)
    assert board.labels.kinds[:6] == (0, 0, 2, 2, 2, 1)


def test_joining_by_code_keeps_the_sandbox_labels(play):
    player = play(labels="example:spin")
    board = player.game.board
    player.press("j")
    player.type("hello")
    assert "no challenge code" in player.view.dialog.error
    player.type(" xa3-dh ")
    assert (player.game.mode, player.game.challenge.code) == ("challenge", "XA3DH")
    player.click("sandbox")
    assert player.game.board == board


@given(
    st.integers(0, len(ALPHABET) ** DIGITS - 1), st.integers(0, DIGITS), st.sampled_from(ALPHABET)
)
def test_a_code_round_trips_and_one_wrong_character_is_caught(seed, place, letter):
    code = Challenge(seed).code
    assert Challenge.from_code(code).seed == seed
    if letter != code[place]:
        with pytest.raises(bioenv.BioenvError):
            Challenge.from_code(code[:place] + letter + code[place + 1 :])


def test_a_race_goes_on_after_one_virus_dies(play):
    player = play(labels="example:colours", agent="majority", rival="id3")
    loser, winner = player.finish_run()
    assert (loser.died, winner.survived) == (True, True)
    assert [m.cell for m in loser.meetings] == [m.cell for m in winner.meetings[: loser.env.age]]
    player.click("result 1")
    assert player.view.life is winner


def test_under_drift_the_agent_relearns_as_the_library_does(play):
    player = play(labels="example:colours", agent="id3", rival="id3", drift=True)
    player.press("w", "f")
    relearning, frozen = player.finish_run()
    assert relearning.mutations[0] == 50
    labels = player.game.board.labels
    relearner = Relearner(bioenv.make_agent("id3"), labels)
    relearner.relearn()
    assert all(met.action == relearner.act(met.cell) for met in frozen.meetings)
    for met in relearning.meetings:
        assert met.action == relearner.act(met.cell)
        relearner.remember(met.cell, met.kind)
        relearner.relearn()
    assert relearning.meetings != frozen.meetings


def test_an_agent_that_learns_from_the_body_follows_the_rule(play):
    player = play(rule="xor:3", agent="oracle")
    (life,) = player.finish_run()
    assert life.tally.startswith("100 right")


def test_a_saved_agent_brings_its_task_and_learns_no_more(play):
    task = bioenv.draw_task(5)
    bioenv.save_agent("tree.json", bioenv.teach(bioenv.make_agent("id3"), task), task, "id3")
    player = play(agent="tree.json")
    assert (player.game.board.labels, str(player.game.truth)) == (task.labels, str(task.rule))
    cell, kind = task.labels.cells[0], task.labels.kinds[0]
    player.drag(f"board {cell}", f"zone {(kind + 1) % 3}")
    assert player.view.pupil.decisions.kinds[cell] == kind


def test_choosing_an_unknown_agent_is_told_and_can_be_mended(play):
    player = play(labels="example:colours")
    player.press("g")
    player.type("id4")
    assert "Did you mean id3" in player.view.pupil.trouble
    player.press("g")
    player.click("choice id3")
    assert player.game.ready


def test_the_agent_finishes_a_challenge_alone_once_the_person_has_died(play):
    player = play(code="4AFFQ")
    game = player.game
    player.press("space")
    you, agent = game.run.lives
    while not you.over:
        game.update(2)
        player.press(str((game.truth.kinds[you.env.cell] + 1) % 3 + 1))
    assert you.died
    assert not agent.over
    assert game.pace == CHALLENGE_SPEED  # so that the fatal move is seen
    for _ in range(100):
        game.update(0.1)
    assert agent.over
    assert not game.secret


def test_inside_keeps_up_with_a_fast_drifting_run(play):
    player = play(labels="example:colours", drift=True)
    player.press("space", *"======")
    life, networks = player.game.run.lives[0], set()
    while life.env.age < 30:
        player.game.update(0.1)
        networks.add(player.view.pupil.network)
    assert len(networks) >= 5
