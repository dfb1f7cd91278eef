import bioenv
from bioenv.learning.online import Relearner
from bioenv.play.state.mission import DUEL_SPEED


def test_a_challenge_waits_for_each_key_and_reveals_its_rule_at_the_end(play):
    player = play(code="xa3dh")
    game = player.game
    board, truth = game.board, game.mission.rule
    assert board.labels.cells[:6] == (315, 411, 339, 25, 208, 104)  # as in every version
    player.drag(f"board {board.zone(0)[0]}", "zone 1")
    assert game.board == board
    player.press("space")
    you, agent = game.run.lives
    for age in range(30):
        assert game.secret
        game.update(2)
        game.update(2)
        assert you.env.age == age
        player.press(str(truth.kinds[you.env.cell] + 1))
    player.wait(1)
    assert game.won
    assert [m.cell for m in agent.meetings] == [m.cell for m in you.meetings][: agent.env.age]
    assert truth.sentences()[0] in player.host.announced[-1]
    assert player.view.course.progress.attempts(game.mission) == 1


def test_giving_up_a_challenge_counts_as_an_attempt(play):
    player = play(code="XA3DH")
    player.press("space")
    player.wait(0.5)
    player.press("1", "l")
    assert player.view.course.progress.attempts(player.game.mission) == 1


def test_a_challenge_has_a_difficulty_and_any_opponent(play):
    player = play(mode="challenge", agent="majority")
    player.tap("hard")
    assert player.game.challenge.difficulty == "hard"
    player.press("space")
    assert len({met.action for met in player.game.verdict.rival.meetings}) == 1
    assert not player.game.can_be_handed_in


def test_joining_by_code_keeps_the_sandbox_labels(play):
    player = play(labels="example:spin")
    board = player.game.board
    player.press("j")
    player.type("hello")
    player.press("enter")
    assert "no challenge code" in player.view.dialog.error
    player.type(" xa3-dh ")
    player.press("enter")
    assert (player.view.mode, player.game.challenge.code) == ("challenge", "XA3DH")
    player.click("sandbox")
    assert player.game.board == board


def test_only_agents_that_can_run_here_are_offered(play, monkeypatch):
    player = play(labels="example:colours", rival="id3")
    monkeypatch.setattr(player.host, "agents", lambda: ["mlp", "meta", "linucb", "ppo"])
    monkeypatch.setattr("bioenv.play.state.agents.find_spec", lambda extra: None)
    player.tap("player 1")
    assert player.names("agent ") == ["agent mlp", "agent meta", "agent name"]
    player.tap("agent meta")
    assert all(life.survived for life in player.finish_run())


def test_a_race_goes_on_after_one_virus_dies(play):
    player = play(labels="example:colours", agent="majority", rival="id3")
    loser, winner = player.finish_run()
    assert (loser.died, winner.survived) == (True, True)
    assert [m.cell for m in loser.meetings] == [m.cell for m in winner.meetings[: loser.env.age]]
    player.tap("result 1")
    assert player.view.life is winner


def test_under_drift_the_agent_relearns_as_the_library_does(play):
    player = play(labels="example:colours", agent="id3", rival="id3", drift=True)
    player.tap("confirm")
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
    assert life.right == 100


def test_a_saved_agent_brings_its_task_and_learns_no_more(play):
    task = bioenv.draw_task(5)
    bioenv.save_agent("tree.json", bioenv.fit_task(bioenv.make_agent("id3"), task), task, "id3")
    player = play(agent="tree.json")
    assert (player.game.board.labels, str(player.game.truth)) == (task.labels, str(task.rule))
    cell, kind = task.labels.cells[0], task.labels.kinds[0]
    player.drag(f"board {cell}", f"zone {(kind + 1) % 3}")
    assert player.view.pupil.decisions.kinds[cell] == kind


def test_choosing_an_unknown_agent_is_told_and_can_be_mended(play):
    player = play(labels="example:colours")
    player.press("g")
    player.type("id4")
    player.press("enter")
    assert "Did you mean id3" in player.reads
    player.press("g")
    player.tap("agent id3")
    assert player.game.ready


def test_the_agent_finishes_a_challenge_alone_once_the_person_has_died(play):
    player = play(code="4AFFQ")
    game = player.game
    player.press("space")
    you, agent = game.run.lives
    for _ in range(90):
        if you.over:
            break
        game.update(2)
        player.press(str((game.mission.rule.kinds[you.env.cell] + 1) % 3 + 1))
    assert you.died
    assert not agent.over
    assert game.pace == DUEL_SPEED  # so that the fatal move is seen
    for _ in range(100):
        game.update(0.1)
    assert agent.over
    assert not game.secret


def test_inside_keeps_up_with_a_fast_drifting_run(play):
    player = play(labels="example:colours", drift=True)
    player.press("space", *"======")
    life, networks = player.game.run.lives[0], set()
    for _ in range(30):
        player.game.update(0.1)
        networks.add(player.view.pupil.network)
    assert life.env.age > 20
    assert len(networks) >= 5
