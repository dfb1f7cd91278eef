"""What an agent is told under each protocol, and what it is scored on."""

import numpy as np
import pytest

import bioenv
from bioenv.cells import CELL_WORLD, PAYOFFS
from bioenv.intervals import of_successes
from bioenv.splits import split_of


@pytest.fixture
def spy():
    """An agent that always takes action 1, and notes all that it is told."""

    class Spy:
        log = []  # noqa: RUF012

        def fit(self, X, y):
            self.log.append(("fit", X, y))

        def predict(self, X):
            return np.ones(len(X), int)

        def ask(self, X):
            self.log.append(("ask", X[-1]))
            return len(X) - 1

        def start_life(self):
            self.log.append(("start_life",))

        def observe(self, x, action, reward, kind):
            self.log.append(("observe", x, action, reward, kind))

        @classmethod
        def calls(cls, name):
            return [call[1:] for call in cls.log if call[0] == name]

    return Spy


@pytest.fixture
def noise_table(tmp_path):
    """120 different rows with random classes: only a row that was given can be known."""
    rng = np.random.default_rng(0)
    codes = rng.permutation(4**4)[:120]
    rows = [[*("abcd"[c // 4**i % 4] for i in range(4)), rng.choice(["x", "y"])] for c in codes]
    lines = ["p,q,r,s,class", *map(",".join, rows)]
    (tmp_path / "noise.csv").write_text("\n".join(lines))
    return bioenv.read_world(tmp_path / "noise.csv", kind="class")


class Memory:
    """Says 1 for a row that it was ever shown, and else 0."""

    def __init__(self):
        self.seen = set()

    def fit(self, X, y):
        self.seen |= {row.astype(int).tobytes() for row in X}

    def observe(self, x, action, reward, kind):
        assert action == 0
        self.fit([x], None)

    def predict(self, X):
        return [row.astype(int).tobytes() in self.seen for row in X]


class MemoryOfTheBody(Memory):
    def fit_body(self, rule, body):
        self.fit(rule.world.bits, None)


def test_few_shot_gives_labels_and_nothing_else(spy):
    bioenv.evaluate(spy, episodes=3, n_labels=7)
    assert [(call[0], len(call[1])) for call in spy.log] == [("fit", 7)] * 3


@pytest.mark.parametrize("split", [None, "train", "validation"])
def test_rules_come_from_the_test_split_unless_another_is_named(split):
    for seed in range(4):
        result = bioenv.evaluate("majority", episodes=1, seed=seed, split=split)
        assert split_of(bioenv.parse_rule(result.rule)) == result.split == (split or "test")


@pytest.mark.parametrize("protocol", ["few-shot", "asking"])
def test_noise_makes_its_share_of_the_labels_wrong(spy, protocol):
    bioenv.evaluate(spy, protocol=protocol, rule="list:7", n_labels=150, noise=0.3)
    X, y = spy.calls("fit")[-1]
    wrong = bioenv.parse_rule("list:7").classify(X) != y
    assert wrong.mean() == pytest.approx(0.3, abs=0.1)


def test_asking_labels_the_cells_that_the_agent_picks(spy):
    result = bioenv.evaluate(spy, protocol="asking", rule="xor:3", n_labels=6)
    assert [len(y) for _, y in spy.calls("fit")] == [1, 2, 3, 4, 5, 6]
    X, y = spy.calls("fit")[-1]
    assert np.array_equal(X, [x for (x,) in spy.calls("ask")])
    assert np.array_equal(y, bioenv.parse_rule("xor:3").classify(X))
    assert result.given == "6 labels of its choice"


@pytest.mark.parametrize("feedback", ["kind", "reward"])
def test_online_tells_of_starts_and_rewards_and_of_kinds_only_if_asked(spy, feedback):
    result = bioenv.evaluate(spy, protocol="online", feedback=feedback, rule="xor:3", episodes=2)
    assert [call[0] for call in spy.log] == (["start_life"] + ["observe"] * 100) * 2
    X, _, rewards, told = zip(*spy.calls("observe"), strict=True)
    kinds, payoffs = bioenv.parse_rule("xor:3").classify(X), np.array(PAYOFFS)
    assert list(told) == (kinds.tolist() if feedback == "kind" else [None] * 200)
    assert list(rewards) == payoffs[kinds, 1].tolist()
    assert result.regret == (payoffs[kinds, kinds] - rewards).sum() / 2


def test_under_drift_the_rule_mutates_and_only_the_oracle_is_told(spy):
    bioenv.evaluate(spy, protocol="drift", rule="xor:3", episodes=1)
    X, _, _, told = zip(*spy.calls("observe"), strict=True)
    same = bioenv.parse_rule("xor:3").classify(X) == told
    assert same[:50].all()
    assert same[50:100].mean() < 0.9
    oracle = bioenv.evaluate("oracle", protocol="drift", episodes=3)
    assert (oracle.regret, oracle.recovery, oracle.accuracy) == (0, 0, 1)


@pytest.mark.parametrize("agent", ["linucb", "thompson", "ridge", "id3"])
def test_baselines_learn_from_reward_alone(agent):
    options = {"protocol": "online", "feedback": "reward", "rule": "single:1", "episodes": 4}
    assert bioenv.evaluate(agent, **options).accuracy > 0.85


def test_forgetting_pays_under_drift():
    forgets, remembers = (
        bioenv.evaluate(agent, protocol="drift", episodes=15)
        for agent in ("ridge", "ridge(memory=1)")
    )
    assert forgets.regret < 0.9 * remembers.regret


@pytest.mark.parametrize(
    ("agent", "protocol"),
    [
        (Memory, "few-shot"),
        (Memory, "asking"),
        (Memory, "online"),
        (MemoryOfTheBody, "few-shot"),
    ],
)
def test_on_a_table_no_score_comes_from_a_row_that_was_given(noise_table, agent, protocol):
    result = bioenv.evaluate(agent, world=noise_table, protocol=protocol, n_labels=12, episodes=3)
    assert np.sum(result.confusion, axis=0) == pytest.approx([1, 0])


def test_lives_on_a_table_meet_no_row_that_was_given(noise_table):
    result = bioenv.evaluate("id3", world=noise_table, n_labels=110, episodes=40)
    assert result.accuracy < 0.65
    assert result.survival_rate < 0.5


def test_a_saved_agent_is_not_scored_on_its_own_rows(noise_table, tmp_path):
    task = bioenv.draw_task(0, world=noise_table, count=100)
    agent = bioenv.fit_task(bioenv.make_agent("id3", world=noise_table), task)
    bioenv.save_agent(tmp_path / "kept.json", agent, task, "id3")
    result = bioenv.evaluate(tmp_path / "kept.json", world=noise_table, episodes=2)
    unseen = np.setdiff1d(range(120), task.labels.cells)
    right = agent.predict(noise_table.bits[unseen]) == noise_table.truth[unseen]
    assert result.accuracy == pytest.approx(right.mean())
    assert result.pretrained
    # A file of test rows alone shows fewer values, and is still read as the agent's table was.
    lines = (tmp_path / "noise.csv").read_text().splitlines()
    rows = [row for row in unseen if lines[1 + row][0] != "a"]
    (tmp_path / "test.csv").write_text("\n".join([lines[0], *(lines[1 + row] for row in rows)]))
    result = bioenv.evaluate(tmp_path / "kept.json", world=tmp_path / "test.csv", episodes=2)
    assert result.accuracy == pytest.approx(right[np.isin(unseen, rows)].mean())


def test_a_large_world_is_scored_on_a_sample(monkeypatch):
    world = bioenv.generate_world(attributes=8, values=4, kinds=4)
    exact = bioenv.evaluate("id3", world=world, episodes=3)
    monkeypatch.setattr("bioenv.scoring.exam.MAX_CELLS", 2000)
    sampled = bioenv.evaluate("id3", world=world, episodes=3)
    assert 0 < abs(sampled.accuracy - exact.accuracy) < 0.02


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"protocol": "onlin"}, "Did you mean online"),
        ({"feedback": "reward"}, "--feedback is for"),
        ({"split": "train", "rule": "list:7"}, "--split"),
        ({"protocol": "asking", "labels": "example:spin"}, "leave out --labels"),
        ({"labels": "example:spin", "noise": 0.1}, "do not change --labels"),
        ({"protocol": "online", "noise": 0.1}, "--n-labels"),
        ({"n_labels": 0}, "number of labels"),
        ({"kind": "class"}, "--world"),
        ({"protocol": "drift", "world": "example:dragons"}, "cannot mutate"),
        ({"jobs": 2}, "--out"),
    ],
)
def test_a_setting_that_would_be_ignored_is_refused(options, message):
    with pytest.raises(bioenv.BioenvError, match=message):
        bioenv.evaluate("majority", **options)


def test_a_bandit_that_is_told_kinds_is_a_ridge_regression():
    from sklearn.linear_model import Ridge

    labels = bioenv.draw_task(0, 1, count=40).labels
    agent = bioenv.make_agent("ridge", memory=0.9)
    for x, kind in zip(labels.X, labels.y, strict=True):
        agent.observe(x, 0, PAYOFFS[kind][0], kind)
    with_one = np.column_stack([CELL_WORLD.bits, np.ones(600)])
    ages = np.arange(40)[::-1]
    model = Ridge(fit_intercept=False)
    model.fit(with_one[list(labels.cells)], np.array(PAYOFFS)[labels.y], 0.9**ages)
    assert np.array_equal(agent.act(CELL_WORLD.bits), model.predict(with_one).argmax(axis=1))


def test_the_same_rows_scored_again_are_no_new_evidence(noise_table):
    options = {"world": noise_table, "labels": bioenv.draw_task(0, world=noise_table).labels}
    result = bioenv.evaluate("id3", episodes=3, **options)
    assert result.accuracy_interval == of_successes(result.accuracy, 105).interval
    assert result.notes == ["Accuracy is measured on 105 of the table's 120 rows."]


def test_no_interval_has_no_width(noise_table):
    assert bioenv.evaluate("oracle", episodes=3).accuracy_interval is None
    low, high = bioenv.evaluate("oracle", world=noise_table, episodes=3).accuracy_interval
    assert 0.9 < low < high == 1


def test_an_agent_that_only_observes_is_given_nothing_under_few_shot():
    class Bandit:
        def act(self, X):
            return np.zeros(len(X), int)

        def observe(self, x, action, reward, kind):
            pass

    assert bioenv.evaluate(Bandit, episodes=2).given.startswith("nothing")


def test_an_agent_that_needs_a_few_labels_guesses_until_it_has_them():
    class Needy:
        least = 5

        def fit(self, X, y):
            self.count = len(y)

        def predict(self, X):
            assert self.count >= self.least, "too few"
            return np.zeros(len(X), int)

    assert bioenv.evaluate(Needy, protocol="online", episodes=1).regret > 0
    Needy.least = 50
    with pytest.raises(bioenv.BioenvError, match=r"(?s)too few.*10 labels.*--n-labels"):
        bioenv.evaluate(Needy, protocol="online", episodes=1)
