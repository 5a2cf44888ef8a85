import pytest

from graders.choices import ChoiceField, ChoicesField, Option, SequenceField, options_of
from graders.path import PathField
from tests.support.fields import OPTIONS, refusal

ONE = ChoiceField("class", "Class", OPTIONS)
SOME = ChoicesField("nodes", "Nodes", OPTIONS)
EACH = SequenceField("boxes", "Boxes", OPTIONS, ("A", "B", "C"))
PATH = PathField("path", "Path")


def test_a_choice_is_its_label_or_its_value_in_any_case():
    assert {ONE.read(text) for text in ("mixed", " FORÊT, AND SCRUB ", "foret, and scrub", "'Mixed'")} == {
        "mixed"
    }
    assert {ONE.read(text) for text in ("1.5", "1,50", "3/2", "class 1.5")} == {"1.5"}
    assert ONE.write("mixed") == "Forêt, and scrub"
    assert "“tundra” is not one of the options" in refusal(ONE, "tundra")


def test_case_counts_where_it_tells_options_apart():
    field = ChoiceField("class", "Class", options_of(["ab", "AB"]))
    assert (field.read("ab"), field.read("AB")) == ("ab", "AB")
    assert "not one of the options" in refusal(field, "Ab")


def test_a_label_wins_over_another_options_value():
    assert ChoiceField("tree", "Tree", (Option("1", "2"), Option("2", "1"))).read("1") == "2"


@pytest.mark.parametrize(
    "text", ["A, Forêt, and scrub", "mixed a", "a and MIXED.", "A;mixed;A", "A, and mixed"]
)
def test_several_choices_are_a_set(text):
    assert SOME.read(text) == {"A", "mixed"}


def test_none_is_an_answer_but_not_beside_another():
    assert SOME.read("None") == SOME.read("none of these") == frozenset()
    assert "cannot go with" in refusal(SOME, "A, none")
    assert SOME.ticked("A, none") == {"A", "none"}
    assert "“z”" in refusal(SOME, "A, z")


def test_an_option_called_none_is_not_the_empty_set():
    field = ChoicesField("damage", "Damage", options_of(["none", "some"]))
    assert field.read("none") == {"none"}
    assert field.read(field.write(frozenset())) == frozenset()


@pytest.mark.parametrize("text", ["B, A, mixed", "b a Forêt, and scrub", "C: mixed, A: B, B = A"])
def test_a_sequence_is_in_order_or_by_name(text):
    assert EACH.read(text) == ("B", "A", "mixed")


def test_a_sequence_names_what_is_missing_and_keeps_the_rest():
    assert "no answer for B yet" in refusal(EACH, "A, , B")
    assert EACH.picked("A, , mixed") == ("A", "", "Forêt, and scrub")
    assert EACH.picked(", B, ") == ("", "B", "")
    for text in ("A, A, A, A", "A: B, A: A, C: A", "A: B, A, A"):
        assert "Give 3 answers" in refusal(EACH, text)


@pytest.mark.parametrize(
    "text",
    [
        "no no yes",
        "No, No, Yes",
        "n,n,y",
        "NNY",
        "right, right, left",
        "no → no -> yes",
        "no then no then yes.",
    ],
)
def test_a_path_is_read_in_any_usual_words(text):
    assert PATH.read(text) == ("no", "no", "yes")


def test_a_path_names_the_word_that_is_not_a_turn():
    assert "“maybe”" in refusal(PATH, "no, maybe")
    assert "yes and no" in refusal(PATH, ",")
    assert "limit" in refusal(PATH, "y" * 101)
