"""What an exercise kind provides. Each kind's file ends by building one `Kind`, named `KIND`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from numpy.random import Generator

from exercises.source import Source
from figures.blocks import Block
from graders.field import Field, Mark

type Topic = Literal["reading", "leaves", "regions", "growing", "judging", "ensembles"]
type Texts = Mapping[str, str]
"""Typed text by field name."""
type Answers = Mapping[str, Any]
"""Values by field name, as the fields read them. Fields left empty or unreadable are absent."""

LEVELS = (1, 2, 3)
TOPICS: Mapping[Topic, str] = {
    "reading": "Reading a tree",
    "leaves": "What a leaf predicts",
    "regions": "Trees and regions",
    "growing": "Growing a tree",
    "judging": "Judging a tree",
    "ensembles": "Pruning and forests",
}


@dataclass(frozen=True, slots=True)
class Mistake:
    """A wrong method. `name` and `advice` suit any variant, so they can be shown while the key is held back.

    The tag is stored with marks and never changes. The advice is also the lesson's paragraph on it.
    """

    tag: str
    name: str
    advice: str


@dataclass(frozen=True, slots=True)
class Prompt:
    """All that a student sees before answering: the `given` figures and tables, and the `question`."""

    question: tuple[str, ...]
    given: tuple[Block, ...]
    fields: tuple[Field[Any], ...]


@dataclass(frozen=True, slots=True)
class Step:
    """One step of a worked solution, with the figures or tables that show it."""

    text: str
    shown: tuple[Block, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Kind[Params]:
    name: str
    title: str
    topic: Topic
    position: int
    """Its place in the topic's teaching order."""
    summary: str
    levels: tuple[str, str, str]
    """What each level asks, in a phrase."""
    needs: tuple[str, ...] = ()
    """The kinds to learn first."""
    own_data: bool = False
    """Whether it can deal from a teacher's data set."""
    own_tree: bool = False
    """Whether it can deal on a teacher's tree."""
    mistakes: tuple[Mistake, ...]
    params: type[Params]
    version: int = 1
    """The version of the stored form of `params`."""
    generate: Callable[[Generator, int, Source], Params]
    prompt: Callable[[Params], Prompt]
    key: Callable[[Params], Texts]
    """A right answer, as a student would type it."""
    wrong_answers: Callable[[Params], Mapping[str, Texts]]
    """By tag, what a student who makes each mistake types: only those that show on this variant."""
    grade: Callable[[Params, Answers], Mapping[str, Mark]]
    """A mark for each field that was answered."""
    feedback: Callable[[Params, Answers], tuple[Block, ...]]
    """The student's answer drawn on their own tree. It takes the place of `Prompt.given` in the result."""
    hints: Callable[[Params], tuple[str, ...]]
    solution: Callable[[Params], tuple[Step, ...]]
