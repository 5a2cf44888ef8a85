from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheets.numbers import Ambiguous, Unreadable, read_numbers


def read(cells, mark=None):
    numbers = read_numbers(cells.split("|"), mark)
    return [Fraction(int(value), 10**numbers.places) for value in numbers.scaled]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ("0.1|-.5|3.|007", "0.1 -0.5 3 7"),
        ("1,5|1,234", "1.5 1.234"),
        ("0,125|1,234", "0.125 1.234"),
        ("1234.567|1.234", "1234.567 1.234"),
        ("1,234.5|1,234", "1234.5 1234"),
        ("1.234,5|1.234", "1234.5 1234"),
        ("1,234,567|1,234", "1234567 1234"),
        ("1 234,5|1’234.5|12,34,567", "1234.5 1234.5 1234567"),
        ("1e3|1,5E-2|+2|−3|(4)|１２", "1000 0.015 2 -3 -4 12"),
        ("$5|-$2.50|7", "5 -2.5 7"),
        ("5 %|12,5%", "5 12.5"),
        ("5.551115123125783e-17|123456.5", "5.551115123125783e-17 123456.5"),
        ("0.30000000000000004|0.3|9007199254740993", "0.30000000000000004 0.3 9007199254740993"),
        ("0.000000000001|99999999999999", "1e-12 99999999999999"),
    ],
)
def test_spellings(cells, values):
    assert read(cells) == list(map(Fraction, values.split()))


@pytest.mark.parametrize("cells", ["1,234|5", "1.234|-12.500", "$1,234", "1,5|2.5|1,234"])
def test_an_ambiguous_number_is_not_guessed(cells):
    with pytest.raises(Ambiguous):
        read(cells)


def test_the_chosen_mark_settles_it():
    assert read("1,234|5", "point") == [1234, 5]
    assert read("1,234|5", "comma") == [Fraction("1.234"), 5]


@pytest.mark.parametrize(
    "cell",
    ["inf", "2²", "1½", "1_000", "1.2.3", "2026-01-04", "1-", "-", "1$2", "1e999", "1e-99", "9" * 5000, "5%"],
)
def test_what_is_not_a_usable_number_is_named(cell):
    with pytest.raises(Unreadable) as refusal:
        read(f"1|{cell}")
    assert refusal.value.cell == cell


decimals = st.builds(
    lambda digits, places: Decimal(digits).scaleb(-places),
    st.integers(-(10**6), 10**6) | st.integers(-(10**17), 10**17),
    st.integers(0, 20),
)


@given(st.lists(decimals, min_size=1, max_size=6), st.sampled_from(["f", ",f", "e"]), st.booleans())
def test_every_route_is_exact(numbers, style, comma):
    cells = "|".join(format(number, style) for number in numbers)
    cells = cells.translate(str.maketrans(".,", ",.")) if comma else cells
    assert read(cells, "comma" if comma else "point") == list(map(Fraction, numbers))
