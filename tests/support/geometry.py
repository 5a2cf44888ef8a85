"""Reads a figure's SVG back as rectangles, to find labels that collide or are clipped."""

import re
from itertools import combinations
from typing import NamedTuple
from xml.etree import ElementTree

from figures.text import width

SLACK = 0.6


class Shape(NamedTuple):
    name: str
    left: float
    top: float
    right: float
    bottom: float

    def overlaps(self, other):
        across = min(self.right, other.right) - max(self.left, other.left)
        return across > SLACK and min(self.bottom, other.bottom) - max(self.top, other.top) > SLACK

    def holds(self, other):
        across = self.left - SLACK <= other.left and other.right <= self.right + SLACK
        return across and self.top - SLACK <= other.top and other.bottom <= self.bottom + SLACK


def text_shape(element, turn=None):
    size, text = int(element.get("font-size", 11)), element.text or ""
    across = width(text, size, element.get("font-weight") == "700")
    before = {"start": 0, "middle": 0.5, "end": 1}[element.get("text-anchor", "middle")]
    left, baseline = float(element.get("x")) - before * across, float(element.get("y"))
    top, right, bottom = baseline - 0.8 * size, left + across, baseline + 0.22 * size
    if turn:
        x, y = turn
        return Shape(text, x + top - y, y + x - right, x + bottom - y, y + x - left)
    return Shape(text, left, top, right, bottom)


def rect_shape(element):
    x, y, across, down = (float(element.get(name)) for name in ("x", "y", "width", "height"))
    return Shape(element.get("class"), x, y, x + across, y + down)


def texts(element, turn=None):
    for child in element:
        if child.tag == "text":
            yield text_shape(child, turn)
        turned = re.fullmatch(r"rotate\(-90 (\S+) (\S+)\)", child.get("transform", ""))
        yield from texts(child, tuple(map(float, turned.groups())) if turned else turn)


def markers(element):
    for child in element:
        if "transform" in child.attrib:
            continue
        if "f-mark" in child.get("class", "").split():
            for x, y in re.findall(r"M(\S+) ([-\d.]+)", child.get("d")):
                yield Shape("a marker", float(x) - 5, float(y) - 5, float(x) + 5, float(y) + 4)
        elif child.tag == "circle":
            x, y, reach = (float(child.get(name)) for name in ("cx", "cy", "r"))
            if reach > 5:
                yield Shape("a spot", x - reach + 1, y - reach + 1, x + reach - 1, y + reach - 1)
        yield from markers(child)


def faults(svg):
    """What is wrong with the drawing, in words."""
    root = ElementTree.fromstring(svg)
    page = Shape("the figure", *map(float, root.get("viewBox").split()))
    labels, marks = list(texts(root)), list(markers(root))
    groups = [group for group in root.iter("g") if "f-node" in group.get("class", "")]
    boxes = [rect_shape(group[0]) for group in groups]
    turns = [text_shape(group[1]) for group in root.iter("g") if "f-turn" in group.get("class", "")]
    pairs = [*combinations(labels, 2), *combinations(boxes + turns, 2)]
    pairs += [(label, mark) for label in labels for mark in marks]
    found = [f"{one.name!r} overlaps {other.name!r}" for one, other in pairs if one.overlaps(other)]
    found += [f"{shape.name!r} is clipped" for shape in labels + marks + boxes if not page.holds(shape)]
    for group, box in zip(groups, boxes, strict=True):
        inner = [text_shape(text) for text in group.iter("text") if text.get("class") != "f-letter"]
        found += [f"{label.name!r} spills out of its node" for label in inner if not box.holds(label)]
    return found


def words(svg):
    return [element.text for element in ElementTree.fromstring(svg).iter("text")]
