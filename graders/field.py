"""What every answer field is: a reader that never sees the key, and the mark that an answer earns."""

from abc import ABC, abstractmethod
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from typing import ClassVar, Generic, TypeVar

Value = TypeVar("Value")


class Unreadable(Exception):
    """Text that cannot be graded. The message names the cause, for the student."""


@dataclass(frozen=True)
class Field(ABC, Generic[Value]):
    """`type` names the template macro that shows the field. `weight` is its share of the credit."""

    type: ClassVar[str]
    name: str
    label: str
    _: KW_ONLY
    help: str = ""
    weight: int = 1

    @abstractmethod
    def read(self, text: str) -> Value:
        """The value of typed text. Raises `Unreadable`, and nothing else."""

    @abstractmethod
    def write(self, value: Value) -> str:
        """Text that reads back as the value: the key, or how an answer was read."""


@dataclass(frozen=True, slots=True)
class Mark:
    """`tag` names a recognised mistake. `message` is about this student's own tree and may show the key."""

    credit: Fraction
    message: str
    tag: str | None = None
