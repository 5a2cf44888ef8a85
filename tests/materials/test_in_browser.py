import re

import pytest

from classroom import paper as papers
from exercises.registry import kinds
from tests.support.accessibility import assert_accessible
from tests.support.materials import birds
from tests.support.working import staff_page

# The room inside the margins of paper.css, in CSS pixels: A4 is the narrower, and Letter the shorter.
PAGE_WIDTH, PAGE_HEIGHT = 672, 942


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def pages_in(pdf):
    return len(re.findall(rb"/Type /Page\b", pdf))


def test_a_teacher_adds_data_and_prints_it_on_a_phone(site, cast, browse):
    page = browse(cast.teacher, width=320)
    page.goto(f"/classes/{cast.course.id}/materials")
    page.get_by_label("Table").set_input_files(
        {"name": "birds.csv", "mimeType": "text/csv", "buffer": birds()}
    )
    for button in ("Upload", "Save the data set"):
        assert_accessible(page)
        assert fits(page)
        with page.expect_navigation():
            page.get_by_role("button", name=button).click(timeout=60_000)
    assert page.get_by_role("heading", level=1).inner_text() == "birds"
    assert_accessible(page)
    assert fits(page)

    page.goto(staff_page(site.exercise_set(cast.course), "paper"))
    assert_accessible(page)
    page.get_by_role("button", name="Make versions").click()
    page.get_by_role("link", name="Question papers").click()
    code = page.locator(".version strong").first.inner_text()
    assert_accessible(page)
    assert fits(page)
    page.goto(f"/classes/{cast.course.id}/paper")
    page.get_by_label("Version code").fill(code.lower())
    page.keyboard.press("Enter")
    page.get_by_role("heading", name="Key with worked solutions").wait_for()
    assert_accessible(page)


@pytest.mark.parametrize("level", [1, 3])
def test_every_kind_prints_with_each_figure_whole(site, cast, browse, level):
    printing = papers.print_set(
        site.db, site.exercise_set(cast.course, "quiz", kinds(), level), 1, site.clock()
    )
    page = browse(cast.teacher, width=PAGE_WIDTH)
    page.emulate_media(media="print")
    for part in ("papers", "solutions"):
        page.goto(f"/classes/{cast.course.id}/paper/{printing.id}/{part}/1")
        figures = page.eval_on_selector_all(
            "figure, .data",
            "all => all.map(f => [getComputedStyle(f).breakInside, f.getBoundingClientRect().height])",
        )
        assert len(figures) >= len(kinds()) - 2
        assert all(rule == "avoid" and height < PAGE_HEIGHT for rule, height in figures)
        assert fits(page)
        assert pages_in(page.pdf(format="A4")) > len(kinds()) / 3


@pytest.mark.parametrize("size", ["A4", "Letter"])
def test_each_version_starts_a_new_page(site, cast, browse, size):
    printing = papers.print_set(
        site.db, site.exercise_set(cast.course, "quiz", ["leaf-mean"]), 3, site.clock()
    )
    page = browse(cast.teacher)
    page.goto(f"/classes/{cast.course.id}/paper/{printing.id}/papers/1")
    assert pages_in(page.pdf(format=size)) == 3
