"""Assertions that every page must meet, on a Playwright page that is already open."""

from axe_playwright_python.sync_playwright import Axe

WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
NARROWEST_PHONE = {"width": 320, "height": 640}

_axe = Axe()


def assert_no_violations(page):
    """axe finds nothing in light, and no weak contrast in dark, where only the colours differ."""
    dark_rules = {"type": "rule", "values": ["color-contrast", "link-in-text-block"]}
    if not page.evaluate("'axe' in window"):
        page.evaluate(_axe.axe_script)
    for scheme, rules in (("dark", dark_rules), ("light", {"type": "tag", "values": WCAG_22_AA})):
        # Reduced motion turns off the transitions, which axe would catch halfway.
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        violations = page.evaluate(
            "runOnly => axe.run({runOnly, resultTypes: ['violations']}).then(found => found.violations)",
            rules,
        )
        faults = [
            f"{violation['id']}: {node['html'][:160]} {node['failureSummary']}"
            for violation in violations
            for node in violation["nodes"][:3]
        ]
        assert not faults, f"{page.url} in {scheme}:\n" + "\n".join(faults)


def assert_fits_a_phone(page):
    """At 320 px the page does not scroll sideways."""
    before = page.viewport_size
    page.set_viewport_size(NARROWEST_PHONE)
    width = page.evaluate("document.documentElement.scrollWidth")
    too_wide = page.evaluate(
        """limit => [...document.querySelectorAll("body *:not(svg *, .scroll *)")]
            .filter(element => element.getBoundingClientRect().right > limit + 0.5)
            .slice(-3).map(element => element.outerHTML.slice(0, 120))""",
        NARROWEST_PHONE["width"],
    )
    page.set_viewport_size(before)
    assert width <= NARROWEST_PHONE["width"], f"{page.url} is {width} px wide: {too_wide}"


def assert_accessible(page):
    assert_no_violations(page)
    assert_fits_a_phone(page)
