"""Real exercises, answered on their figures alone."""

import pytest
from playwright.sync_api import expect

from exercises.exercise import deal
from tests.support.pointing import tap_plane
from trees.box import box_at
from trees.difference import friendly_point
from trees.tree import leaves, questions


@pytest.fixture
def start(browse):
    def open_exercise(kind, level, seed, **options):
        page = browse(**options)
        page.goto(f"/practice/{kind}?level={level}&seed={seed}")
        page.locator(".w-bar").last.wait_for()
        exercise = deal(kind, level, seed)
        return page, exercise, exercise.read(exercise.key()).answers

    return open_exercise


def press(page, name):
    page.get_by_role("button", name=name).click()


def hand_in(page):
    press(page, "Check my answer")
    expect(page.locator(".score")).to_have_text("100%")


def test_the_parts_of_a_tree_are_tapped(start):
    page, exercise, key = start("parts", 1, 1, width=360)
    for field in exercise.prompt.fields:
        press(page, field.label)
        for letter in key[field.name]:
            page.locator(f'.f-node:has(.f-letter:text-is("{letter}"))').click()
    hand_in(page)


@pytest.mark.parametrize("level", [1, 2], ids=["on a line", "on the plane"])
def test_a_tree_is_grown_cut_by_cut(start, level):
    page, exercise, key = start("grow", level, 3)
    features = exercise.params.setting.features
    for step, name in enumerate(("root", "yes", "no"), 1):
        if not (split := key[name]):
            page.fill(f"[name={name}]", "none")
            continue
        press(page, f"Step {step}")
        if level == 2:
            press(page, f"Cut {exercise.params.setting.feature(split.feature).label}")
        place = [split.threshold if f.name == split.feature else f.low for f in features]
        tap_plane(page, *map(float, place))
    if level == 2:
        page.fill("[name=prediction]", exercise.key()["prediction"])
    hand_in(page)


@pytest.mark.parametrize("kind", ["plane-to-tree", "grow", "stopping", "slanted"])
def test_a_whole_tree_is_built(start, kind):
    page, exercise, key = start(kind, 3, 2, width=320)
    tree, setting = key["tree"], exercise.prompt.given[-1].setting

    def tap(path, **at):
        point = {**friendly_point(setting, box_at(tree, path)), **at}
        tap_plane(page, *(float(point[feature.name]) for feature in setting.features))

    for path, node in questions(tree):
        press(page, f"Cut {setting.feature(node.feature).label}")
        tap(path, **{node.feature: node.threshold})
    for path, leaf in leaves(tree):
        press(page, f"Label {leaf.value}")
        tap(path)
    for name in exercise.key().keys() - {"tree"}:
        page.fill(f"[name={name}]", exercise.key()[name])
    hand_in(page)


def test_a_leaf_lights_its_box_only_once_that_is_no_longer_the_answer(browse):
    page = browse()
    page.goto("/practice/region?level=1&seed=1")
    page.locator(".f-node.f-marked").hover()
    expect(page.locator(".w-on")).to_have_count(0)
    page.fill("[name=region]", deal("region", 1, 1).key()["region"])
    hand_in(page)
    page.locator(".f-node.f-marked").hover()
    expect(page.locator(".f-area.w-on")).to_have_count(1)
