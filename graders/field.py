"""What every answer field is: a reader that never sees the key, and the mark that an answer earns."""

from abc import ABC, abstractmethod
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from typing import Any, ClassVar

from graders.text import tidy


class Unreadable(Exception):
    """Text that cannot be graded. The message names the cause, for the student."""


@dataclass(frozen=True)
class Field[Value](ABC):
    """`type` names the template macro that shows the field. `weight` is its share of the credit."""

    type: ClassVar[str]
    max_length: ClassVar[int] = 300
    name: str
    label: str
    _: KW_ONLY
    help: str = ""
    weight: int = 1

    @property
    def syntax(self) -> str:
        """A sentence on how to type an answer, or nothing where that is obvious."""
        return ""

    def read(self, text: str) -> Value:
        """The value of typed text. Raises `Unreadable`, and nothing else."""
        if len(text) > self.max_length:
            raise Unreadable(f"That is too long: the limit is {self.max_length:,} characters.")
        if not (tidied := tidy(text)):
            raise Unreadable("Type an answer.")
        return self.parse(tidied)

    @abstractmethod
    def parse(self, text: str) -> Value:
        """The value of text that is tidy, not empty and not too long."""

    @abstractmethod
    def write(self, value: Value) -> str:
        """Text that reads back as the value: the key, or how an answer was read."""

    def matches(self, value: Value, key: Any) -> bool:
        return bool(value == key)

    def tells_apart(self, key: Any, other: Any) -> bool:
        """Whether no answer passes for both."""
        return bool(key != other)


@dataclass(frozen=True, slots=True)
class Mark:
    """`tag` names a recognised mistake. `message` is about this student's own tree and may show the key."""

    credit: Fraction
    message: str
    tag: str | None = None
