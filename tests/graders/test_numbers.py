import math
from fractions import Fraction

import pytest

from graders.numbers import CountField, NumberField, NumbersField
from tests.support.fields import refusal

NUMBER = NumberField("mean", "Mean", 2)
SHARE = NumberField("share", "Share", 2, share=True)
LIST = NumbersField("cuts", "Thresholds", unit="mm")


@pytest.mark.parametrize(
    ("value", "texts"),
    [
        ("5/3", ["5/3", "10 / 6", "1 2/3", "1⅔", "1 ⅔", "5⁄3", "5÷3", "(1+2+2)/3", "5 out of 3"]),
        ("5/3", [r"\frac{5}{3}", r"$\dfrac{5}{3}$", r"\left(1+4\right)/3", "[1+4]/3", "5*3^-1"]),
        (
            "1.67",
            ["1,67", "=1.67", "≈ 1.67", "mean = 1.67", "S(v) = 1.67", "1.67\u200b", "\xa01.67\n", "1.67."],
        ),
        ("1.67", ["１．６７", "١٫٦٧", "१.६७", "𝟏.𝟔𝟕", "167e-2", "1.67E0", "1{,}67", "16.7 × 10⁻¹"]),
        ("1.667", ["1.667", "1,6670", "01,667"]),
        ("-2.5", ["−2.5", "– 2.5", "－2.5", "-5/2", "-2 1/2", "-2½", "-2,50", "5/-2"]),
        ("0", ["0", "-0", "0.00", ".0", "0."]),
        ("0.75", ["0,750", ".75", "¾", "(1/2)(3/2)", "3(0.25)", "1.5·0.5"]),
        ("1250.5", ["1,250.5", "1.250,5", "1 250,5", "1\u202f250.5", "1'250.5", "1’250.5"]),
        ("1250000", ["1,250,000", "1.250.000", "1 250 000", "1.25e6"]),
        ("4", ["2²", "2^2", "2**2", "2^{2}", "(-2)²", "8 - 2^2", "2^2^1"]),
        ("-4", ["-2²", "-2^2", "1 - 2 - 3"]),
    ],
)
def test_a_number_is_read_however_it_is_typed(value, texts):
    assert {text: NUMBER.read(text) for text in texts} == dict.fromkeys(texts, Fraction(value))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,667", "1.667 or 1667"),
        ("2 * 1,667", "1.667 or 1667"),
        ("1,25,000", "not one number"),
        ("1.2.3", "not one number"),
        ("1 67", "two numbers"),
        ("1/2 3/4", "two numbers"),
        ("1 5/3", "space"),
        ("1 250/300", "space"),
        ("1.67 (5/3)", "does not fit"),
        ("5/3 = 1.67", "not both"),
        ("1_67", "does not fit"),
        ("5 kg", "“kg”"),
        ("①", "does not fit"),
        ("2₂", "does not fit"),
        ("1 or 2", "one number"),
        ("3:1", "ratio"),
        ("50%", "percentage"),
        ("nan", "finite"),
        ("inf", "finite"),
        ("1/0", "zero"),
        ("0^-1", "zero"),
        ("-", "missing"),
        ("(1+2", "not closed"),
        ("(1+2]", "do not match"),
        ("0.3…", "dots"),
        ("log2(3)", "decimal"),
        ("1\x002", "character"),
        ("1\ud800", "character"),
        ("\u200b", "Type an answer"),
        ("2^0.5", "exponent"),
        ("1e999999999", "exponent"),
        ("9^9^9^9", "exponent"),
        ("2⁹⁹⁹⁹⁹⁹⁹⁹⁹⁹⁹", "exponent"),
        ("(9^50)^50", "60 digits"),
        ("9" * 80, "60 digits"),
        ("(" * 21 + "1" + ")" * 21, "20 deep"),
        ("1+" * 200 + "1", "300 characters"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_unreadable_text_is_told_its_cause(text, cause):
    assert cause in refusal(NUMBER, text)


@pytest.mark.parametrize(
    ("unit", "text"),
    [
        ("mm", "583 mm"),
        ("mm", "583MM"),
        ("t/ha", "1166/2 t/ha"),
        ("°C", "583°"),
        ("°C", "583 ℃"),
        ("°C", "583 C"),
        ("m²", "583 m^2"),
        ("m²", "583 m²"),
        ("%", "583%"),
        ("£", "£583"),
        ("£k", "583 £k"),
    ],
)
def test_the_fields_own_unit_may_go_with_the_number(unit, text):
    assert NumberField("y", "y", unit=unit).read(text) == 583


@pytest.mark.parametrize("text", ["5 t/ha^2", "5 (t/ha)²"])
def test_a_squared_unit_never_squares_the_number(text):
    assert "does not fit" in refusal(NumberField("y", "y", unit="t/ha"), text)


def test_a_share_may_be_a_percentage_only_with_its_sign():
    assert {SHARE.read(text) for text in ("75%", "75 %", "75 per cent", r"75\%", "6/8")} == {Fraction(3, 4)}
    assert "% sign" in refusal(SHARE, "75")
    assert "between 0 and 1" in refusal(SHARE, "-0.1")


def test_a_count_is_whole_and_may_name_what_it_counts():
    field = CountField("leaves", "How many boxes?", unit="sites")
    texts = ("5", "5.0", "05", "+5", "5 leaves", "5 boxes", "5 sites", "2^2+1", "leaves = 5")
    assert {field.read(text) for text in texts} == {5}
    assert "whole number" in refusal(field, "5.5")
    assert "whole number" in refusal(field, "-1")
    assert "“hundred”" in refusal(field, "5 hundred")


def test_one_step_passes_within_half_a_unit_edge_included():
    passing = [
        text
        for text in ("2.11", "2.12", "2.125", "2.13", "2.14")
        if NUMBER.matches(Fraction(text), Fraction(17, 8))
    ]
    assert passing == ["2.12", "2.125", "2.13"]
    assert not NUMBER.matches(Fraction("1.66"), Fraction(5, 3))


def test_several_steps_pass_within_a_unit_even_when_the_key_is_a_float():
    field = NumberField("gain", "Gain", 2, several_steps=True)
    assert field.matches(Fraction("0.31"), 0.3) and field.matches(Fraction("0.29"), 0.1 + 0.2)
    assert not field.matches(Fraction("0.3101"), 0.3)
    assert field.rounded(math.log2(3)) == "1.58"


def test_without_places_only_the_exact_value_passes():
    field = NumberField("y", "y")
    assert field.matches(Fraction(5, 3), Fraction(5, 3)) and not field.matches(
        Fraction("1.6666667"), Fraction(5, 3)
    )


def test_values_are_told_apart_only_if_no_answer_passes_for_both():
    assert not NUMBER.tells_apart(Fraction("1.00"), Fraction("1.01"))
    assert NUMBER.tells_apart(Fraction("1.00"), Fraction("1.011"))


@pytest.mark.parametrize(
    ("values", "texts"),
    [
        ("1.5 2.5", ["1.5, 2.5", "1.5,2.5", "1.5 2.5", "1,5 2,5", "1,5; 2,5", "1.5\n2.5", "1.5 and 2.5"]),
        (
            "1.5 2.5",
            ["[1.5, 2.5]", "{3/2, 5/2}", "1.5 mm, 2.5 mm", "1.5 mm 2.5 mm", "1 1/2, 2 1/2", "1.5, 2.5,"],
        ),
        ("100 250 300", ["100 250 300", "100,250,300", "100, 250, and 300"]),
        ("1 -2", ["1 -2", "1,-2", "1, -2"]),
        ("-1", ["1 - 2", "1-2"]),
        ("", ["none", "None."]),
    ],
)
def test_a_list_is_read_with_any_clear_separator(values, texts):
    assert {text: LIST.read(text) for text in texts} == dict.fromkeys(
        texts, tuple(map(Fraction, values.split()))
    )


@pytest.mark.parametrize("text", ["1,5", "1,5, 2,5", "1, 2,3", "1,250, 1,300", "1 1/2"])
def test_a_list_with_two_readings_is_refused(text):
    assert "unclear" in refusal(LIST, text)


def test_a_known_length_settles_what_the_commas_mean():
    pair = NumbersField("means", "Means", 1, count=2)
    assert pair.read("1,5") == (1, 5)
    assert pair.read("1,5, 2,5") == (Fraction("1.5"), Fraction("2.5"))
    assert "Give 2 numbers" in refusal(pair, "1, 2, 3")
    assert pair.matches(pair.read("1.7, 2"), (Fraction(5, 3), 2)) and not pair.matches(
        pair.read("2, 1.7"), (Fraction(5, 3), 2)
    )
