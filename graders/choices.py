"""Picking from given options: one, several, or one for each item of a list."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import ClassVar

from graders.field import Field, Unreadable
from graders.numbers import read_number
from graders.text import listed, loose, means_none, quoted, tidy
from trees.exact import is_exact, read_exact

_BETWEEN = re.compile(r" ?[,;\n] ?| |\.?$")
_JOINING = ("and", "&")
_NAMES_ITEM = re.compile(" ?[:=] ?")
_LONGEST_LISTING = 120


@dataclass(frozen=True, slots=True)
class Option:
    """Students see, and may type, the `label`. The `value` is what the kind gets, and may be typed too."""

    value: str
    label: str = ""

    @property
    def text(self) -> str:
        return self.label or self.value


def options_of(values: Iterable[str]) -> tuple[Option, ...]:
    return tuple(map(Option, values))


@dataclass(frozen=True)
class _OptionsField[Picked](Field[Picked]):
    max_length: ClassVar[int] = 4000
    options: tuple[Option, ...]

    def text_of(self, value: str) -> str:
        return next((option.text for option in self.options if option.value == value), value)

    def _spellings(self) -> dict[str, str]:
        values = {tidy(option.value): option.value for option in self.options}
        return values | {tidy(option.text): option.value for option in self.options}

    def _scan(self, text: str, items: tuple[str, ...] = ()) -> list[tuple[str, str | None]]:
        """Each entry's item, if it names one, and its value, unless it is blank."""
        spellings = self._spellings()
        with suppress(Unreadable):
            return self._entries(text, spellings, {tidy(item): item for item in items})
        return self._entries(loose(text), _loosely(spellings), {loose(tidy(item)): item for item in items})

    def _entries(
        self, text: str, spellings: Mapping[str, str], items: Mapping[str, str]
    ) -> list[tuple[str, str | None]]:
        longest_first = [*sorted(filter(None, spellings), key=len, reverse=True), *_JOINING, ""]
        entries, start = [], 0
        while start < len(text):
            item = ""
            for spelt in items:
                if text.startswith(spelt, start) and (sign := _NAMES_ITEM.match(text, start + len(spelt))):
                    item, start = items[spelt], sign.end()
                    break
            for spelt in longest_first:
                if text.startswith(spelt, start) and (gap := _BETWEEN.match(text, start + len(spelt))):
                    if spelt in spellings or spelt not in _JOINING:
                        entries.append((item, spellings.get(spelt)))
                    start = gap.end()
                    break
            else:
                raise self._not_an_option(re.split("[,;\n]", text[start:])[0])
        return entries

    def _not_an_option(self, text: str) -> Unreadable:
        options = listed([option.text for option in self.options], "or")
        advice = f" Choose {options}." if len(options) <= _LONGEST_LISTING else ""
        return Unreadable(f"{quoted(text)} is not one of the options.{advice}")


def _loosely(spellings: Mapping[str, str]) -> dict[str, str]:
    """The spellings without case or accents, less those that would then fit two options."""
    alike: dict[str, set[str]] = {}
    for spelling, value in spellings.items():
        alike.setdefault(loose(spelling), set()).add(value)
    return {spelling: values.pop() for spelling, values in alike.items() if len(values) == 1}


@dataclass(frozen=True)
class ChoiceField(_OptionsField[str]):
    type: ClassVar[str] = "choice"

    def parse(self, text: str) -> str:
        spellings = self._spellings()
        if text in spellings:
            return spellings[text]
        bare = loose(text).removeprefix("class ").strip("\"'.")
        for spelt in (loose(text), bare):
            if (value := _loosely(spellings).get(spelt)) is not None:
                return value
        if numbers := {read_exact(spelt): value for spelt, value in spellings.items() if is_exact(spelt)}:
            with suppress(Unreadable, KeyError):
                return numbers[read_number(bare)]
        raise self._not_an_option(text)

    def write(self, value: str) -> str:
        return self.text_of(value)

    def ticked(self, text: str) -> set[str]:
        """The text of the option that saved text picks, for showing the form again."""
        with suppress(Unreadable):
            return {self.write(self.read(text))}
        return set()


@dataclass(frozen=True)
class ChoicesField(_OptionsField[frozenset[str]]):
    type: ClassVar[str] = "choices"

    @property
    def syntax(self) -> str:
        return "Choose all that apply."

    def _spellings(self) -> dict[str, str]:
        return dict.fromkeys(("none", "none of these"), "") | super()._spellings()

    def parse(self, text: str) -> frozenset[str]:
        if means_none(text) and loose(text) not in _loosely(self._spellings()):
            return frozenset()
        values = {value for _, value in self._scan(text) if value is not None}
        if not values:
            raise Unreadable("Choose at least one option, or “none”.")
        if "" in values and len(values) > 1:
            raise Unreadable("“None” cannot go with another option. Choose one or the other.")
        return frozenset(values - {""})

    def write(self, value: frozenset[str]) -> str:
        nothing = "none of these" if self._spellings()["none"] else "none"
        return ", ".join(option.text for option in self.options if option.value in value) or nothing

    def ticked(self, text: str) -> set[str]:
        """The texts of the options in saved text, and "none", for showing the form again."""
        with suppress(Unreadable):
            entries = self._scan(tidy(text[: self.max_length]))
            return {self.text_of(value) or "none" for _, value in entries if value is not None}
        return set()


@dataclass(frozen=True)
class SequenceField(_OptionsField[tuple[str, ...]]):
    """One option for each of the `items`, such as a class for each box."""

    type: ClassVar[str] = "sequence"
    items: tuple[str, ...]

    def _by_item(self, text: str) -> dict[str, str | None]:
        entries = self._scan(text, self.items)
        named = [item for item, _ in entries if item]
        if not named and len(entries) <= len(self.items):
            return {item: value for item, (_, value) in zip(self.items, entries, strict=False)}
        if len(set(named)) < len(entries):
            raise Unreadable(f"Give {len(self.items)} answers: one each for {listed(self.items)}.")
        return dict(entries)

    def parse(self, text: str) -> tuple[str, ...]:
        picked = self._by_item(text)
        if missing := [item for item in self.items if picked.get(item) is None]:
            raise Unreadable(f"There is no answer for {listed(missing)} yet.")
        return tuple(picked[item] or "" for item in self.items)

    def write(self, value: tuple[str, ...]) -> str:
        return ", ".join(f"{item}: {self.text_of(one)}" for item, one in zip(self.items, value, strict=True))

    def picked(self, text: str) -> tuple[str, ...]:
        """For each item, the text of its option in saved text, or nothing."""
        picked: Mapping[str, str | None] = {}
        with suppress(Unreadable):
            picked = self._by_item(tidy(text[: self.max_length]))
        return tuple(self.text_of(picked.get(item) or "") for item in self.items)
