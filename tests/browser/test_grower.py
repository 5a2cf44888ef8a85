from playwright.sync_api import expect

from tests.support.accessibility import assert_accessible
from tests.support.pointing import tap_plane


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def nodes(page):
    return page.locator(".fig-tree .f-node")


def test_a_tree_grows_without_the_page_loading(browse):
    page = browse()
    page.goto("/grower?data=ring")
    page.evaluate("window.stayed = true")
    tap_plane(page, 2, 5)
    expect(page.locator("#news")).to_contain_text("“x₁ ≤ 2” has weighted Gini")
    press(page, "Swap it for the best")
    expect(page.locator("#news")).to_contain_text("none scores lower")
    press(page, "Add the best question")
    press(page, "Add the best question")
    expect(nodes(page)).to_have_count(7)
    press(page, "Drop a point")
    tap_plane(page, 5, 6)
    expect(page.locator("#news")).to_contain_text("For x₁ = 5 and x₂ = 6, the tree predicts")
    assert page.evaluate("window.stayed")
    assert_accessible(page)
    page.reload()
    expect(nodes(page)).to_have_count(7)


def test_the_keyboard_cuts_and_moves_the_limits(browse):
    page = browse(reduced_motion="reduce")
    page.goto("/grower?data=ring")
    page.get_by_label("Maximum depth").press("End")
    expect(page.locator("#errors .stat-value").first).to_have_text("0%")
    page.get_by_label("Maximum depth").press("Home")
    expect(nodes(page)).to_have_count(3)
    page.get_by_role("button", name="Start again").press("Enter")
    expect(nodes(page)).to_have_count(1)
    for key in ("Shift+ArrowLeft", "Enter"):
        page.get_by_role("application").press(key)
    expect(page.locator("#news")).to_contain_text("x₁ ≤ 4.5")
    expect(page.get_by_role("application")).to_be_focused()
    assert page.evaluate("document.getAnimations().length") == 0


def test_it_works_without_javascript(browse):
    page = browse(width=360, java_script_enabled=False)
    page.goto("/grower?data=rents")
    press(page, "Add the best question")
    page.get_by_label("Ask if").select_option(label="distance")
    page.get_by_label("is at most").fill("7 km")
    press(page, "Cut")
    expect(nodes(page)).to_have_count(5)
    page.get_by_label("area (m²)").fill("50")
    page.get_by_label("distance (km)").fill("3")
    press(page, "Drop")
    expect(page.locator("#news")).to_contain_text("the tree predicts")
    page.get_by_label("Maximum depth").press("Home")
    press(page, "Grow to these limits")
    expect(nodes(page)).to_have_count(3)
