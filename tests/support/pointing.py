"""Pointing at a place on a plane in a browser, by its values."""

_ON_SCREEN = """(svg, place) => {
    svg.scrollIntoView({block: "nearest"});
    const [x, y] = JSON.parse(svg.dataset.plane).axes.map(({scale: [low, high, start, end]}, axis) =>
        start + (place[axis] - low) / (high - low) * (end - start));
    const point = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM());
    return [point.x, point.y];
}"""


def on_screen(page, x, y):
    return page.locator(".fig-plane.w-live").evaluate(_ON_SCREEN, [x, y])


def tap_plane(page, x, y):
    page.mouse.click(*on_screen(page, x, y))
