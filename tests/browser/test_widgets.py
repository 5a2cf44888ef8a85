"""Every sort of field, completed by pointer, by keyboard and without JavaScript."""

from dataclasses import dataclass, replace
from fractions import Fraction

import pytest
from playwright.sync_api import expect

from exercises.contract import Prompt
from exercises.registry import kinds
from exercises.settings import plain_setting
from figures.plane import PlaneFigure, tree_and_plane
from figures.tree import TreeFigure
from graders.choices import ChoiceField, ChoicesField, SequenceField, options_of
from graders.cuts import CutsField
from graders.field import Mark
from graders.numbers import CountField, NumberField, NumbersField
from graders.path import PathField
from graders.point import PointField
from graders.region import RegionField
from graders.split import SplitField
from graders.tree import TreeField
from tests.support.accessibility import assert_accessible
from tests.support.pointing import on_screen, tap_plane
from trees.tree import Leaf, Node

SETTING = plain_setting("class")
TREE = Node("x1", Fraction(4), Leaf("A"), Node("x2", Fraction(6), Leaf("B"), Leaf("A")))
LETTERS = {("yes",): "P", ("no", "yes"): "Q", ("no", "no"): "R"}
ON_TREE = TreeFigure(TREE, SETTING, letters=LETTERS, input="given")
ON_PLANE = PlaneFigure(SETTING, grid=True, input="given")
ARROWS = str.maketrans({"←": "ArrowLeft", "→": "ArrowRight", "↑": "ArrowUp", "↓": "ArrowDown"})
NAMED = ("given", "The answer")
# By type: the field, its figure, and the right answer.
CASES = {
    "count": (CountField(*NAMED), ON_TREE, "3"),
    "number": (NumberField(*NAMED), ON_TREE, "-5/2"),
    "numbers": (NumbersField(*NAMED), ON_TREE, "1.5, 2.5"),
    "choice": (ChoiceField(*NAMED, options_of("PQR")), ON_TREE, "Q"),
    "choices": (ChoicesField(*NAMED, options_of("PQR")), ON_TREE, "P, R"),
    "sequence": (SequenceField(*NAMED, options_of("AB"), items=("P", "Q")), ON_TREE, "A, B"),
    "path": (PathField(*NAMED), ON_TREE, "no, yes"),
    "region": (RegionField(*NAMED, SETTING.features), ON_TREE, "x1 > 4 and x2 <= 6"),
    "split": (SplitField(*NAMED, SETTING.features), ON_PLANE, "x2 <= 6"),
    "point": (PointField(*NAMED, SETTING.features), ON_PLANE, "(4, 7)"),
    "cuts": (CutsField(*NAMED, SETTING.features), ON_PLANE, "x1 = 4; x2 = 6 from 4 to 10"),
    "tree": (TreeField(*NAMED, SETTING), ON_PLANE, "x1 <= 4 ? A : (x2 <= 6 ? B : A)"),
}


@dataclass(frozen=True)
class NoParams:
    pass


@pytest.fixture
def ask(browse, monkeypatch):
    """Opens an exercise with these fields and figures. Its one right answer is `key`."""

    def open_exercise(field, figure, key="", *, more_fields=(), **options):
        figures = figure if isinstance(figure, tuple) else (figure,)
        kind = replace(
            kinds()["walk"],
            params=NoParams,
            generate=lambda *_: NoParams(),
            prompt=lambda _: Prompt(("Answer.",), figures, (field, *more_fields)),
            key=lambda _: {field.name: key},
            grade=lambda _, answers: {field.name: Mark(Fraction(answers[field.name] == field.read(key)), "")},
            feedback=lambda *_: (),
            hints=lambda _: (),
            solution=lambda _: (),
        )
        monkeypatch.setitem(kinds(), "walk", kind)
        page = browse(**options)
        page.goto("/practice/walk?level=1&seed=1")
        return page

    return open_exercise


def text_box(page):
    return page.locator("[name=given]")


def press(page, name):
    page.get_by_role("button", name=name).click()


def keys(page, presses):
    for key in presses.translate(ARROWS).split():
        page.keyboard.press(key)


def hand_in(page):
    page.get_by_role("button", name="Check my answer").press("Enter")
    expect(page.locator(".score")).to_have_text("100%")


def node(page, path):
    return page.locator(f'.w-live .f-node[data-path="{path}"]')


def point_at(page, sort):
    match sort:
        case "choice":
            node(page, "y").click()
            node(page, "ny").click()
        case "choices":
            for path in ("y", "ny", "nn", "ny"):
                node(page, path).click()
        case "path":
            page.locator('.w-live .f-turn[data-path="nn"] text').click()
            press(page, "Step back")
            expect(text_box(page)).to_have_value("no")
            page.locator('.f-turn[data-path="ny"] text').click()
        case "region":
            for name, typed in (("x₁", ""), (">", "4"), ("and", ""), ("x₂", ""), ("≤", "6")):
                page.get_by_role("group", name="Keys").get_by_role("button", name=name).click()
                page.keyboard.type(typed)
            expect(page.locator(".w-preview")).to_have_text("Read as x₁ > 4 and x₂ ≤ 6")
        case "split":
            press(page, "Cut x₂")
            tap_plane(page, 2, 6.2)
        case "point":
            tap_plane(page, 3.8, 7.3)
        case "cuts":
            for place in ((4, 0), (4.3, 10), (0, 2), (10, 2)):
                tap_plane(page, *place)
            press(page, "Undo")
            page.mouse.move(*on_screen(page, 10, 6))
            page.mouse.down()
            page.mouse.move(*on_screen(page, 4, 6))
            page.mouse.up()
        case "tree":
            steps = (
                ("Cut x₁", 4, 1),
                ("Cut x₂", 7, 6),
                ("Label A", 1, 1),
                ("Label A", 7, 9),
                ("Label B", 7, 2),
            )
            for tool, *place in steps:
                press(page, tool)
                tap_plane(page, *place)


@pytest.mark.parametrize("sort", ["choice", "choices", "path", "region", "split", "point", "cuts", "tree"])
def test_by_pointer(ask, sort):
    page = ask(*CASES[sort])
    point_at(page, sort)
    if sort in ("path", "region", "tree"):
        assert_accessible(page)
    hand_in(page)


@pytest.mark.parametrize(
    ("sort", "presses"),
    [
        ("path", "← ← ↑ → ←"),
        ("split", "Tab Tab Enter Shift+Tab Shift+Tab ↑ Enter"),
        ("point", "← ↑ ↑ Space"),
        (
            "cuts",
            "Enter Escape ← Shift+↓ Enter Shift+↑ Shift+↑ Enter ↓ ↓ ↓ ↓ Enter Shift+→ → Enter",
        ),
        ("tree", "← Enter 3 Enter → ↑ 2 Enter 4 Enter ↑ 4 Enter Backspace 3 Enter"),
    ],
)
def test_by_keyboard_on_the_figure(ask, sort, presses):
    page = ask(*CASES[sort])
    page.get_by_role("application").focus()
    keys(page, presses)
    hand_in(page)


@pytest.mark.parametrize(
    ("sort", "scripts"), [*((sort, False) for sort in CASES), ("choices", True), ("region", True)]
)
def test_by_keyboard_in_the_field(ask, sort, scripts):
    page = ask(*CASES[sort], java_script_enabled=scripts)
    text_box(page).first.focus()
    if presses := {"choice": "↓", "choices": "Space Tab Tab Space", "sequence": "A Tab B"}.get(sort):
        keys(page, presses)
    else:
        page.keyboard.insert_text(CASES[sort][2])
    hand_in(page)


def test_by_touch_on_a_phone(ask):
    page = ask(*CASES["cuts"], width=320, has_touch=True, is_mobile=True)
    for place in ((4, 10), (4, 0), (4, 6), (10, 6)):
        page.touchscreen.tap(*on_screen(page, *place))
    expect(text_box(page)).to_have_value("x₁ = 4; x₂ = 6 from 4 to 10")


@pytest.mark.parametrize(
    ("sort", "drawn", "count"),
    [("path", ".f-turn.w-chosen", 2), ("point", ".w-dot", 1), ("cuts", ".w-cut", 2), ("tree", ".w-cut", 2)],
)
def test_typing_redraws_the_figure(ask, sort, drawn, count):
    page = ask(*CASES[sort])
    text_box(page).fill("right left" if sort == "path" else CASES[sort][2])
    expect(page.locator(drawn)).to_have_count(count)
    text_box(page).fill("")
    expect(page.locator(drawn)).to_have_count(0)


def test_a_tap_counts_as_typing(ask):
    page = ask(*CASES["point"])
    page.evaluate("document.addEventListener('input', (event) => window.saved = event.target.value)")
    tap_plane(page, 1, 2)
    assert page.evaluate("window.saved") == "x₁ = 1, x₂ = 2"


def test_a_given_tree_is_built_on(ask):
    page = ask(TreeField(*NAMED, SETTING, start=TREE), ON_PLANE)
    press(page, "Cut x₂")
    tap_plane(page, 2, 3)
    expected = "if x₁ ≤ 4 then (if x₂ ≤ 3 then ? else ?) else (if x₂ ≤ 6 then B else A)"
    expect(text_box(page)).to_have_value(expected)


def test_a_box_is_labelled_with_a_number(ask):
    setting = plain_setting("number")
    page = ask(TreeField(*NAMED, setting), replace(ON_PLANE, setting=setting), "x1 <= 4 ? 2.5 : -1")
    tap_plane(page, 4, 4)
    for value, x in (("2.5", 1), ("-1", 8)):
        page.get_by_label("The number to label").fill(value)
        tap_plane(page, x, 4)
    hand_in(page)


def test_one_figure_fills_the_part_that_is_picked(ask):
    second = ChoiceField("other", "The second", options_of("PQR"))
    page = ask(CASES["choice"][0], replace(ON_TREE, input="given other"), more_fields=[second])
    node(page, "y").click()
    press(page, "The second")
    node(page, "nn").click()
    expect(page.locator("[name=given]:checked")).to_have_value("P")
    expect(page.locator("[name=other]:checked")).to_have_value("R")


def test_the_preview_names_what_it_cannot_read(ask):
    page = ask(*CASES["region"])
    text_box(page).fill("x9 > 4")
    expect(page.locator(".w-preview")).to_contain_text("x9")
    expect(page.locator(".w-preview")).not_to_contain_text("Read as")


def test_a_node_and_its_box_light_each_other(ask):
    page = ask(CASES["count"][0], tree_and_plane(TREE, SETTING))
    page.locator('.f-node[data-path="n"]').hover()
    expect(page.locator(".f-area.w-on")).to_have_count(2)
    page.locator('.f-area[data-path="ny"]').hover()
    expect(page.locator(".f-node.w-on")).to_have_attribute("data-path", "ny")
    page.mouse.move(0, 0)
    expect(page.locator(".w-on")).to_have_count(0)
    page.locator(".fig-tree").press("ArrowLeft")
    expect(page.locator(".f-area.w-on")).to_have_attribute("data-path", "y")
