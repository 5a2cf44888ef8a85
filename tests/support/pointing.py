"""Pointing at a place on a plane in a browser, by its values."""

_ON_SCREEN = """(svg, place) => {
    svg.scrollIntoView({block: "nearest"});
    const {axes, frame} = JSON.parse(svg.dataset.plane);
    const [x, y = (frame[1] + frame[3]) / 2] = axes.map(({scale: [low, high, start, end]}, axis) =>
        start + (place[axis] - low) / (high - low) * (end - start));
    const point = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM());
    return [point.x, point.y];
}"""


def on_screen(page, *place):
    return page.locator(".fig-plane.w-live").evaluate(_ON_SCREEN, list(place))


def tap_plane(page, *place):
    page.mouse.click(*on_screen(page, *place))
