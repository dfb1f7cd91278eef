"""A secret rule with 15 labelled cells, named by a code that can be read out to a class."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from bioenv.body import Body
from bioenv.classwork.life import perfect_life
from bioenv.classwork.mission import Goal, Mission, Texts
from bioenv.errors import BioenvError, quote, suggest
from bioenv.language import later, tr
from bioenv.tasks import Task, draw_task

LENGTH = 30  # cells in a challenge
PASS_MARK = 20  # right actions
SLACK = 2  # on an easy rule the machine is perfect, and one slip should not lose the game
ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # 31, a prime; without 0, O, 1, I and L
DIGITS = 4

DIFFICULTIES = {"easy": later("Easy"), "medium": later("Medium"), "hard": later("Hard")}
# The seed picks the rule's family, in the order single, list, conjunction, xor, prototype.
_BY_FAMILY = ("easy", "medium", "hard", "hard", "hard")

TEXTS = Texts(
    title=later("Challenge {code}"),
    brief=later(
        "Work out the secret rule from the sorted examples. Then steer the virus yourself."
    ),
    hint=later("Take one zone at a time. What do its examples share that the others lack?"),
    learnt=later("You and the machine saw the same examples. Each of you had to guess the rest."),
)


def letters_of(code: str) -> str:
    """A code without the case, spaces and punctuation that it was typed with."""
    return re.sub(r"[\W_]", "", code).upper()


def digits_of(number: int, count: int) -> list[int]:
    return [number // len(ALPHABET) ** place % len(ALPHABET) for place in range(count)]


def number_of(letters: str) -> int:
    """A stray character counts as 0, and is caught when the code is spelt back."""
    digits = (max(ALPHABET.find(letter), 0) for letter in letters)
    return sum(digit * len(ALPHABET) ** place for place, digit in enumerate(digits))


def check_character(digits: list[int]) -> str:
    """It changes with any one typo, and when two neighbours are swapped."""
    return ALPHABET[sum(digit * (place + 2) for place, digit in enumerate(digits)) % len(ALPHABET)]


@dataclass(frozen=True)
class Challenge:
    seed: int

    @classmethod
    def draw(cls, rng: np.random.Generator, difficulty: str = "medium") -> Challenge:
        """A challenge with at least three examples of each kind, to work the rule out from."""
        if difficulty not in DIFFICULTIES:
            raise BioenvError(
                f"unknown difficulty {quote(difficulty)}. {suggest(difficulty, DIFFICULTIES)}"
            )
        while True:
            challenge = cls(int(rng.integers(len(ALPHABET) ** DIGITS)))
            if challenge.difficulty != difficulty:
                continue
            if min(Counter(challenge.task.labels.kinds).values()) >= 3:
                return challenge

    @classmethod
    def from_code(cls, code: str) -> Challenge:
        letters = letters_of(code)
        challenge = cls(number_of(letters[:DIGITS]))
        if challenge.code != letters:
            raise BioenvError(
                tr("{code} is no challenge code. Check its 5 letters and digits.", code=quote(code))
            )
        return challenge

    @property
    def code(self) -> str:
        """The last character checks the others, so that a slip is not another challenge."""
        digits = digits_of(self.seed, DIGITS)
        return "".join(ALPHABET[digit] for digit in digits) + check_character(digits)

    @property
    def difficulty(self) -> str:
        return _BY_FAMILY[self.seed % len(_BY_FAMILY)]

    @cached_property
    def task(self) -> Task:
        return draw_task(self.seed, self.seed % len(_BY_FAMILY), split=None)

    @cached_property
    def mission(self) -> Mission:
        texts = replace(TEXTS, fields={"code": self.code})
        return duel(f"challenge/{self.code}", texts, self.task, self.seed)


def duel(name: str, texts: Texts, task: Task, seed: int) -> Mission:
    """The person against the machine, with a pass mark that no single action reaches."""
    mission = Mission(
        id=name,
        texts=texts,
        rule=task.rule,
        seed=seed,
        body=Body.of(task.world, length=LENGTH),
        goal=Goal(lead=-SLACK),
        dealt=task.labels.cells,
        given=task.labels,
    )
    commonest = max(Counter(meeting.kind for meeting in perfect_life(mission).meetings).values())
    return replace(
        mission, goal=Goal(right=min(max(PASS_MARK, commonest + 1), LENGTH), lead=-SLACK)
    )
