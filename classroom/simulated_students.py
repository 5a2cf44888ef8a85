"""Invented students. Each has habits of mistake, and what they type goes through the real graders."""

import math
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cache
from random import Random

from classroom.submitting import Assessment, assess, stored_form
from exercises.exercise import deal
from exercises.registry import mistakes

_PLANTS = (
    "Acorn Alder Aspen Beech Birch Bramble Cedar Clover Conker Cypress Elder Fern Fir Ginkgo Gorse "
    "Hawthorn Hickory Hornbeam Juniper Larch Lichen Linden Maple Moss Oak Pine Poplar Quince Redwood "
    "Sapling Sequoia Spruce Sycamore Teak Thistle Walnut Yew"
)
GIVEN_NAMES = _PLANTS.split()
SURNAMES = ("Example", "Invented", "Madeup", "Pretend", "Sample")
COMMON_HABITS = {
    "equal-goes-right": 0.6,
    "boundary-side": 0.42,
    "unweighted-children": 0.4,
    "mse-for-rss": 0.33,
    "other-depth-convention": 0.25,
    "median-for-mean": 0.2,
    "chose-by-training-error": 0.3,
    "unflipped-no": 0.18,
}
OTHER_HABITS = 0.035
VARIANTS = 10
STUCK_EVERY, ABSENT_EVERY = 12, 18


@dataclass(frozen=True, slots=True)
class Typed:
    texts: dict[str, str]
    assessment: Assessment


class Worksheet:
    """A variant that many students are dealt. Each different answer to it is graded once."""

    def __init__(self, kind: str, level: int, seed: int, expose: Collection[str]) -> None:
        self.exercise = deal(kind, level, seed, expose=expose)
        self.columns = stored_form(self.exercise) | {"level": level, "seed": str(seed)}
        self.key, self.wrong = dict(self.exercise.key()), self.exercise.wrong_answers()
        self._graded: dict[tuple[str, ...], Typed] = {}

    def answer(self, tags: tuple[str, ...]) -> Typed:
        """The key with these mistakes made in it. Where two change one field, the last wins."""
        if tags not in self._graded:
            texts = dict(self.key)
            for tag in tags:
                texts |= {name: text for name, text in self.wrong[tag].items() if text != self.key.get(name)}
            self._graded[tags] = Typed(texts, assess(self.exercise, self.exercise.read(texts)))
        return self._graded[tags]


@cache
def worksheets(kind: str, level: int, expose: tuple[str, ...]) -> list[Worksheet]:
    return [Worksheet(kind, level, seed, expose) for seed in range(VARIANTS)]


@dataclass
class Learner:
    """The same number always gives the same student."""

    number: int
    member_id: int = 0
    user_id: int = 0
    habits: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.rng = Random(self.number)
        self.stuck = self.number % STUCK_EVERY == 7
        self.absent = self.number % ABSENT_EVERY == 11
        weakness = 1.9 if self.stuck else self.rng.gauss(0, 1)
        self.careless = 1 / (1 + math.exp(1.9 - 1.2 * weakness))
        if self.number == 0:  # So that even a class of one makes the mistakes that are followed up.
            self.habits.update(COMMON_HABITS)
        for tag in mistakes():
            if Random(f"{self.number} {tag}").random() < COMMON_HABITS.get(tag, OTHER_HABITS) * 1.4**weakness:
                self.habits.add(tag)

    @property
    def name(self) -> str:
        lap, place = divmod(self.number, len(GIVEN_NAMES) * len(SURNAMES))
        name = f"{GIVEN_NAMES[place % len(GIVEN_NAMES)]} {SURNAMES[place % len(SURNAMES)]}"
        return f"{name}-{lap + 1}" if lap else name

    def answer(self, sheet: Worksheet, earlier_tries: int) -> Typed:
        """Feedback helps everyone but the stuck."""
        fading = 1 if self.stuck else 0.6**earlier_tries
        made = [tag for tag in sheet.wrong if tag in self.habits and self.rng.random() < 0.85 * fading]
        if sheet.wrong and self.rng.random() < self.careless * fading:
            made.append(self.rng.choice(list(sheet.wrong)))
        return sheet.answer(tuple(made))

    def practise(self, tags: Collection[str]) -> None:
        """Most lose a habit once it is pointed out."""
        if not self.stuck:
            self.habits -= {tag for tag in tags if self.rng.random() < 0.7}
