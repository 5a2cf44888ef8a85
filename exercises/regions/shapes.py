"""Tests and boundaries, some of which a tree can have and some of which it cannot."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from numpy.random import Generator

from exercises.checks import require
from trees.random import pick, shuffled

type Verdict = Literal["one question", "mixes features", "two questions"]
type Corner = tuple[int, int]

# The test, its verdict and the reason. `x` and `y` are the features, in either order.
FORMS: dict[str, tuple[str, Verdict, str]] = {
    "plain": ("{x} ≤ {a}", "one question", "is a question as it stands"),
    "above": ("{x} > {a}", "one question", "is the no side of {x} ≤ {a}"),
    "backwards": ("{a} ≥ {x}", "one question", "is {x} ≤ {a} written backwards"),
    "scaled": ("{b}{x} ≤ {product}", "one question", "is {x} ≤ {a}, once you divide by {b}"),
    "shifted": ("{x} + {b} ≤ {total}", "one question", "is {x} ≤ {a}, once you take away {b}"),
    "sum": ("{x} + {y} ≤ {total}", "mixes features", "adds two features"),
    "compared": ("{x} ≤ {y}", "mixes features", "compares one feature with another"),
    "slope": ("{x} ≤ {b}{y}", "mixes features", "compares one feature with a multiple of another"),
    "difference": ("{x} − {y} > {b}", "mixes features", "takes one feature from another"),
    "product": ("{x} × {y} ≤ {product}", "mixes features", "multiplies two features"),
    "band": ("{b} < {x} ≤ {total}", "two questions", "needs a question for each end"),
    "both": ("{x} ≤ {a} and {y} ≤ {b}", "two questions", "needs a question for each feature"),
}


@dataclass(frozen=True, slots=True)
class Condition:
    form: str
    a: int
    b: int
    swapped: bool = False

    def __post_init__(self) -> None:
        require(self.form in FORMS, f"a test's form is one of {', '.join(FORMS)}")
        require(0 < self.a < 100 and 0 < self.b < 100, "a test's numbers are from 1 to 99")

    def _filled(self, template: str) -> str:
        x, y = ("x₂", "x₁") if self.swapped else ("x₁", "x₂")
        return template.format(x=x, y=y, a=self.a, b=self.b, total=self.a + self.b, product=self.a * self.b)

    @property
    def text(self) -> str:
        return self._filled(FORMS[self.form][0])

    @property
    def verdict(self) -> Verdict:
        return FORMS[self.form][1]

    @property
    def reason(self) -> str:
        return f"{self.text} {self._filled(FORMS[self.form][2])}"


@dataclass(frozen=True, slots=True)
class Boundary:
    """A line through these corners, on a plot from 0 to 10."""

    across: tuple[int, ...]
    up: tuple[int, ...]

    def __post_init__(self) -> None:
        require(2 <= len(self.across) == len(self.up) <= 12, "a boundary has 2 to 12 corners")
        require(
            all(0 <= at <= 10 for at in (*self.across, *self.up)), "a boundary's corners are from 0 to 10"
        )

    @property
    def pieces(self) -> list[tuple[Corner, Corner]]:
        return list(pairwise(zip(self.across, self.up, strict=True)))

    @property
    def slanted(self) -> list[tuple[Corner, Corner]]:
        return [(start, end) for start, end in self.pieces if start[0] != end[0] and start[1] != end[1]]


def random_conditions(rng: Generator) -> tuple[Condition, ...]:
    """Six, with every verdict among them."""
    forms = shuffled(rng, list(FORMS))
    one_of_each = {FORMS[form][1]: form for form in forms}.values()
    chosen = shuffled(rng, [*one_of_each, *[form for form in forms if form not in one_of_each][:3]])
    return tuple(
        Condition(form, pick(rng, range(3, 9)), pick(rng, range(2, 5)), rng.random() < 0.5) for form in chosen
    )


def random_boundaries(rng: Generator) -> tuple[Boundary, ...]:
    """Four, of which a tree can draw one, two or three."""
    a, c = pick(rng, range(2, 5)), pick(rng, range(2, 5))
    b, d = pick(rng, range(6, 9)), pick(rng, range(6, 9))
    square = [
        ((a, a), (0, 10)),
        ((0, b, b), (d, d, 0)),
        ((0, a, a, b, b, 10), (c, c, 5, 5, d, d)),
        ((a, b, b, a, a), (c, c, d, d, c)),
        ((a, a, b, b), (10, c, c, 10)),
    ]
    slanted = [
        ((0, 10), (c, d)),
        ((a, a + 2), (0, 10)),
        ((0, 5, 10), (d, c, d)),
        ((a, 5, b, 5, a), (5, d, 5, c, 5)),
        ((0, a, b, 10), (c, c, d, d)),
    ]
    possible = pick(rng, range(1, 4))
    chosen = shuffled(rng, shuffled(rng, square)[:possible] + shuffled(rng, slanted)[possible + 1 :])
    return tuple(Boundary(*(corners if rng.random() < 0.5 else corners[::-1])) for corners in chosen)
