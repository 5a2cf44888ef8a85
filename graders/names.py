"""The names that one field knows (features, classes and units), however they are spelt."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from graders.literals import Ambiguous
from graders.text import loose, quoted, tidy
from trees.box import Box, Interval
from trees.setting import Feature

CATEGORY_CUT = Fraction(1, 2)
_SHORTEST_PREFIX = 3
_UNITS_IN_FULL = {"h": ("hours", "hour", "hrs"), "bits": ("bit",), "days": ("day",), "years": ("year", "yrs")}
_PIECES = re.compile(r"[^\W\d_]+|[0-9]+|[^ _]")
_PADDING = re.compile(r"[ _{}]")
_LOOKS_LIKE_SYNTAX = re.compile(r"(?i)_*(if|not)(?![^\W_]).*|_*[(\[{?].*")


def _bare(spelling: str) -> str:
    return _PADDING.sub("", spelling)


def _pattern(spelling: str) -> str:
    """Spaces and underscores are optional, and digits may be a LaTeX subscript."""
    first, *rest = [piece[0] for piece in _PIECES.finditer(spelling)] or [spelling]
    later = (rf"(?:[ _]?{p}|_\{{{p}\}})" if p.isdigit() else f"[ _]*{re.escape(p)}" for p in rest)
    last = (rest[-1] if rest else first)[-1]
    end = r"(?!\w|[.,][0-9])" if last.isdigit() else r"(?!\w)" if last.isalpha() else ""
    return f"(?:{re.escape(spelling)}|{re.escape(first)}{''.join(later)}){end}"


class Spellings[Meaning]:
    """Finds the longest name at a place in a text. Case and accents count only to tell names apart."""

    def __init__(self, spellings: Iterable[tuple[str, Meaning]]) -> None:
        self._exact: dict[str, Meaning] = {}
        self._loose: dict[str, list[Meaning]] = {}
        for spelling, meaning in spellings:
            if spelling:
                self._exact.setdefault(spelling, meaning)
                alike = self._loose.setdefault(_bare(loose(spelling)), [])
                alike += [] if meaning in alike else [meaning]
        forms = {form for spelling in self._exact for form in (spelling, loose(spelling)) if form}
        patterns = map(_pattern, sorted(forms, key=lambda form: (-len(form), form)))
        self._finder = re.compile("|".join(patterns) or "(?!)", re.IGNORECASE)

    def at(self, text: str, start: int) -> tuple[str, Meaning] | None:
        if not (found := self._finder.match(text, start)):
            return None
        if found[0] in self._exact:
            return found[0], self._exact[found[0]]
        meanings = self._loose.get(_bare(loose(found[0])), [])
        if len(meanings) > 1:
            raise Ambiguous(f"{quoted(found[0])} fits more than one name. Type it exactly as it is shown.")
        return (found[0], meanings[0]) if meanings else None


@dataclass(frozen=True, slots=True)
class Names:
    """A yes-or-no feature means the box of the points that it is true of, and any other its own name."""

    features: Spellings[str | Box]
    classes: Spellings[str]
    units: Spellings[None]
    labels: tuple[str, ...]
    measured: tuple[str, ...]

    def abbreviated(self, word: str) -> str | None:
        """The one feature that starts with the word, such as temperature for `temp`."""
        fits = [name for name in self.measured if loose(name).startswith(loose(word))]
        return fits[0] if len(fits) == 1 and len(word) >= _SHORTEST_PREFIX and word.isalpha() else None


def names_of(
    features: Sequence[Feature] = (), classes: Sequence[str] = (), units: Sequence[str] = ()
) -> Names:
    plain = tuple((feature.name, feature.category) for feature in features)
    return _names(plain, tuple(classes), (*units, *(feature.unit for feature in features)))


@lru_cache(maxsize=256)
def _names(features: tuple[tuple[str, str], ...], classes: tuple[str, ...], units: tuple[str, ...]) -> Names:
    known = [Feature(name, category=category) for name, category in features]
    full = [pair for feature in known for pair in _feature_spellings(feature)]
    # "petal length" will do for "petal length (cm)", unless it is another feature's name or short form too.
    short = [(tidy(re.split(r"[(\[]", f.name)[0]), f.name) for f in known if not f.category]
    stems = [loose(stem) for stem, _ in short]
    short = [pair for pair in short if stems.count(loose(pair[0])) == 1 and not _needs_quotes(pair[0])]
    return Names(
        Spellings([*full, *short]),
        Spellings(
            (spelling, name) for name in classes for spelling in (tidy(write_class(name)), *_in_quotes(name))
        ),
        Spellings((spelling, None) for unit in units for spelling in _unit_spellings(tidy(unit))),
        tuple(map(write_feature, known)),
        tuple(feature.name for feature in known if not feature.category),
    )


def _feature_spellings(feature: Feature) -> list[tuple[str, str | Box]]:
    own = (tidy(write_feature(feature)), *_in_quotes(feature.name), *_in_quotes(feature.label))
    if not feature.category:
        return [(spelling, feature.name) for spelling in own]
    yes = Box({feature.name: Interval(high=CATEGORY_CUT)})
    no = Box({feature.name: Interval(low=CATEGORY_CUT)})
    spellings: list[tuple[str, str | Box]] = [(spelling, yes) for spelling in own]
    if column := column_of(feature):
        for verb, box in (("is", yes), ("=", yes), ("==", yes), ("is not", no), ("!=", no)):
            spellings.append((tidy(f"{column} {verb} {feature.category}"), box))
    return spellings


def column_of(feature: Feature) -> str:
    """The text column behind a yes-or-no feature with a name such as "soil is clay", or nothing."""
    found = re.fullmatch(rf"(.+?) ?(?: is|=|:) ?{re.escape(feature.category)}\??", feature.name)
    return found[1] if found and feature.category else ""


def _in_quotes(name: str) -> tuple[str, str]:
    return tidy(f'"{name}"'), tidy(f"'{name}'")


def _unit_spellings(unit: str) -> set[str]:
    spellings = {unit, f"({unit})", unit.replace("²", "^2"), unit.replace("²", "2")} if unit else set()
    spellings.update(_UNITS_IN_FULL.get(unit, ()))
    return (
        spellings | {"°", unit[1:], "degrees", f"degrees {unit[1:]}".strip()}
        if unit[:1] == "°"
        else spellings
    )


def _needs_quotes(name: str) -> bool:
    return not any(map(str.isalpha, name)) or _LOOKS_LIKE_SYNTAX.fullmatch(name) is not None


def write_feature(feature: Feature) -> str:
    return f'"{feature.name}"' if _needs_quotes(tidy(feature.name)) else feature.label


def write_class(name: str) -> str:
    return f'"{name}"' if _LOOKS_LIKE_SYNTAX.fullmatch(tidy(name)) or not tidy(name) else name
