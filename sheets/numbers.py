"""A column of numbers as people write them, read exactly."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from operator import mul
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

type Mark = Literal["point", "comma"]
type _Reading = tuple[int, int]  # The digits, and how many of them are decimal places.

# Together they keep the mean of a whole table within what `trees.exact` reads.
MAX_WHOLE_DIGITS = 18
MAX_PLACES = 36
ASK_FOR_MARK = "Say whether the decimal mark is a point or a comma"

_FLOAT_DIGITS = 15
_SIGNS = str.maketrans("−–’", "--'")
_UNIT = re.compile(r" ?([%$€£¥₹]) ?")
_PLAIN = re.compile(r"(-?[0-9]{0,18})\.?((?<=\.)[0-9]{1,36}|(?<=[0-9]))")
_ONLY_PLAIN = re.compile(r"[-0-9.\n]*")
_CANNOT_BE_THOUSANDS = re.compile(r"\.(?![0-9]{3}\n)|\.(?<=[0-9]{4}\.)|\.(?<=[-\n]\.)|\.(?<=[-\n]0\.)")


def _spelling(decimal: str, group: str) -> re.Pattern[str]:
    # Groups of two are the Indian lakh and crore.
    grouped = rf"[1-9]\d{{0,2}}(?:[{group} ']\d{{3}})+|[1-9]\d?(?:{group}\d\d)+{group}\d{{3}}"
    return re.compile(
        rf"([-+]?)(?={decimal}?\d)({grouped}|\d*)(?:{decimal}(\d*))?(?:[eE]([-+]?\d{{1,3}}))?", re.ASCII
    )


_SPELLINGS: dict[Mark, re.Pattern[str]] = {"point": _spelling(r"\.", ","), "comma": _spelling(",", r"\.")}


@dataclass(frozen=True, slots=True)
class Numbers:
    """Each value is `scaled / 10**places`. `marks` are the decimal marks that the column proves."""

    scaled: NDArray[Any]
    places: int
    marks: frozenset[Mark]
    unit: str = ""


class Unreadable(Exception):
    """The cell that stops the column from being read."""

    def __init__(self, cell: str, why: str) -> None:
        self.cell, self.why = cell, why


class Ambiguous(Unreadable):
    """A number like 1,234, where nothing in the column tells a decimal mark from a thousands separator."""

    def __init__(self, cell: str) -> None:
        mark = "comma" if "," in cell else "point"
        super().__init__(cell, f"could have a decimal {mark} or a {mark} between thousands. {ASK_FOR_MARK}")


def is_number(cell: str) -> bool:
    return bool(_readings(_bare(cell)[0]))


def read_numbers(cells: Sequence[str], mark: Mark | None = None, *, workbook: bool = False) -> Numbers:
    """`mark` settles the cells that could be read both ways; without it, the rest of the column does.

    The point in a `workbook`'s plain numbers is ours, so it says nothing of its author's habits.
    """
    return _read_plain(cells, mark) or _read_spelled(cells, mark, workbook)


def _read_plain(cells: Sequence[str], mark: Mark | None) -> Numbers | None:
    """The quick way, for digits with one kind of mark. None leaves the column to the thorough way."""
    text = "\n" + "\n".join(cells) + "\n"
    used: Mark = "comma" if "," in text else "point"
    if used == "comma":
        if "." in text:
            return None
        text = text.replace(",", ".")
    if not _ONLY_PLAIN.fullmatch(text) or ("." in text and mark not in (None, used)):
        return None
    plain = cells if used == "point" else text.split()
    try:
        floats = np.fromiter(map(float, plain), np.float64, len(plain))
    except ValueError:
        return None
    proven = _CANNOT_BE_THOUSANDS.search(text) is not None
    if "." in text and mark is None and not proven:
        raise Ambiguous(next(cell for cell in cells if not cell.lstrip("-").isdigit()))
    longest = max(map(len, plain))
    if longest > MAX_PLACES or np.abs(floats).max() >= 10**MAX_WHOLE_DIGITS:
        return None
    scaled, places = (longest <= _FLOAT_DIGITS and _scale_floats(floats)) or _scale_digits(plain)
    return Numbers(scaled, places, frozenset([used] if proven else []))


def _scale_floats(floats: NDArray[np.float64]) -> tuple[NDArray[Any], int] | None:
    """Exact, since no two decimals of up to 15 digits become the same float."""
    for places in range(_FLOAT_DIGITS):
        scaled = np.rint(floats * 10**places)
        if np.abs(scaled).max() < 10**_FLOAT_DIGITS and (scaled / 10**places == floats).all():
            return scaled.astype(np.int64), places
    return None


def _scale_digits(plain: Sequence[str]) -> tuple[NDArray[Any], int]:
    own_places = [len(cell.partition(".")[2]) for cell in plain]
    places = max(own_places)
    factors = [10 ** (places - own) for own in range(places + 1)]
    digits = map(int, " ".join(plain).replace(".", "").split())
    return _array(list(map(mul, digits, map(factors.__getitem__, own_places), strict=False))), places


def _array(numbers: list[int]) -> NDArray[Any]:
    return np.array(numbers, np.int64 if max(map(abs, numbers)) < 2**62 else object)


def _read_spelled(cells: Sequence[str], mark: Mark | None, workbook: bool) -> Numbers:
    read: dict[str, _Reading] = {}
    doubtful: dict[str, dict[Mark, _Reading]] = {}
    marks: set[Mark] = set()
    units: dict[str, str] = {}
    for cell in dict.fromkeys(cells):
        plain = _PLAIN.fullmatch(cell)
        if plain and len(plain[2]) != 3:
            read[cell] = int(plain[1] + plain[2]), len(plain[2])
            if plain[2] and not workbook:
                marks.add("point")
            units.setdefault("", cell)
            continue
        bare, unit = _bare(cell)
        units.setdefault(unit, cell)
        readings = _readings(bare)
        if not readings:
            raise Unreadable(cell, "is not a number. Correct it, or empty the cell")
        if len(set(readings.values())) > 1:
            doubtful[cell] = readings
        else:
            read[cell] = _within_limits(cell, *next(iter(readings.values())))
            if len(readings) == 1 and not (plain and workbook):
                marks.update(readings)
    for cell, readings in doubtful.items():
        if mark is None and len(marks) != 1:
            raise Ambiguous(cell)
        read[cell] = readings[mark or min(marks)]
    places = max(places for _, places in read.values())
    scaled = {cell: digits * 10 ** (places - own) for cell, (digits, own) in read.items()}
    return Numbers(_array([scaled[cell] for cell in cells]), places, frozenset(marks), _one_unit(units))


def _bare(cell: str) -> tuple[str, str]:
    """The number without its currency or per cent sign, and that sign."""
    text = cell.translate(_SIGNS)
    if not text.isascii():
        # Only the full-width forms: folding everything would make 2² into 22.
        text = re.sub("[！-～]", lambda wide: unicodedata.normalize("NFKC", wide[0]), text)
    if text.startswith("(") and text.endswith(")"):
        text = f"-{text[1:-1]}"  # An accountant's minus.
    unit = _UNIT.search(text)
    if unit and (unit.end() == len(text) or text[: unit.start()] in ("", "-", "+")):
        return text[: unit.start()] + text[unit.end() :], unit[1]
    return text, ""


def _readings(text: str) -> dict[Mark, _Reading]:
    readings: dict[Mark, _Reading] = {}
    for mark, spelling in _SPELLINGS.items():
        if len(text) < 100 and (match := spelling.fullmatch(text)):
            sign, whole, part, exponent = match.groups("")
            part = part.rstrip("0")
            digits = int(sign + "0" + "".join(filter(str.isdigit, whole)) + part)
            places = len(part) - int(exponent or 0) if digits else 0
            readings[mark] = (digits, places) if places >= 0 else (digits * 10**-places, 0)
    return readings


def _within_limits(cell: str, digits: int, places: int) -> _Reading:
    if places > MAX_PLACES or abs(digits) >= 10 ** (MAX_WHOLE_DIGITS + places):
        raise Unreadable(
            cell,
            f"has more than {MAX_WHOLE_DIGITS} digits before its decimal mark, or {MAX_PLACES} after it. "
            "Round it, or use another unit",
        )
    return digits, places


def _one_unit(first_cells: dict[str, str]) -> str:
    """Beside 5%, 0.05 could be the same or a hundredth of it. Beside $5, a bare 5 is dollars."""
    units = [unit for unit in first_cells if unit or "%" in first_cells]
    if len(units) > 1:
        why = f"is not in the same unit as {first_cells[units[0]]}. Write them all the same way"
        raise Unreadable(first_cells[units[1]], why)
    return units[0] if units else ""
