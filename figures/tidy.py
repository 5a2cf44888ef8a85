"""Tidy tree layout: parents centred over their children, subtrees as close as their outlines allow."""

from dataclasses import dataclass, field

type Outline = list[tuple[float, float]]
"""A subtree's left and right edge in each band, from its root down. Nodes and branches take turns."""

GAP, WIDEST_GAP = 6, 30
BRANCH_HEIGHT = 36
BRANCH_START = 5
"""How far to the side of its parent's centre a branch leaves."""
LABEL_ROOM = 28
TUCK = 13


@dataclass(slots=True)
class Slot:
    """A node's size and, after `arrange`, the place of the middle of its top edge.

    `port` is how far a badge on that edge stands out above it. A `tucked` leaf sits below its sister, and
    its branch comes down at `entry` from its middle.
    """

    width: float
    height: float
    port: float = 0
    children: tuple[Slot, ...] = field(default_factory=tuple)
    x: float = 0
    y: float = 0
    entry: float = 0
    tucked: bool = False


def arrange(root: Slot, leaves: int, snug: float, room: float) -> tuple[float, float]:
    """Places every slot, with the whole tree's top left corner at the origin, and gives the tree's size.

    A narrow tree spreads out towards the width `snug`. In one that is wider than `room`, twin leaves are
    stacked, which can nearly halve it.
    """
    left, right = _extent(_pack(root, GAP, tuck=False))
    if right - left < snug:
        gap = min(GAP + (snug - (right - left)) / leaves, WIDEST_GAP)
        left, right = _extent(_pack(root, gap, tuck=False))
    elif right - left > room:
        tucked_left, tucked_right = _extent(_pack(root, GAP, tuck=True))
        if tucked_right - tucked_left < 0.95 * (right - left):
            left, right = tucked_left, tucked_right
        else:
            _pack(root, GAP, tuck=False)
    root.x, top = -left, root.port
    level, lowest = [root], 0.0
    while level:
        bottom = lowest = top + max([slot.height for slot in level if not slot.tucked])
        for slot in level:
            slot.y = bottom + slot.port + 4 if slot.tucked else top
            lowest = max(lowest, slot.y + slot.height)
            for child in slot.children:
                child.x += slot.x
        level = [child for slot in level for child in slot.children]
        top = max(bottom + BRANCH_HEIGHT, lowest + 13)
    return right - left, lowest


def _extent(outline: Outline) -> tuple[float, float]:
    return min([left for left, _ in outline]), max([right for _, right in outline])


def _pack(slot: Slot, gap: float, tuck: bool) -> Outline:
    """Sets each child's `x` relative to its parent."""
    own = (-slot.width / 2, slot.width / 2)
    slot.tucked, slot.entry = False, 0
    if not slot.children:
        return [own]
    yes, no = slot.children
    lefts, rights = _pack(yes, gap, tuck), _pack(no, gap, tuck)
    if tuck and not yes.children and not no.children and min(yes.width, no.width) > 3 * TUCK:
        yes.x = -TUCK
        drop = yes.x + yes.width / 2 + GAP
        no.tucked, no.entry = True, no.width / 2 - TUCK
        no.x = drop - no.entry
        below = [(yes.x - yes.width / 2, drop + 2), (no.x - no.width / 2, no.x + no.width / 2)]
    else:
        half = (max([left[1] - right[0] for left, right in zip(lefts, rights, strict=False)]) + gap) / 2
        yes.x, no.x, drop = -half, half, half
        below = [(left[0] - half, right[1] + half) for left, right in zip(lefts, rights, strict=False)]
        shift, longer = (-half, lefts) if len(lefts) > len(rights) else (half, rights)
        below += [(left + shift, right + shift) for left, right in longer[len(below) :]]
    labels = ((yes.x - BRANCH_START) / 2 - LABEL_ROOM, (drop + BRANCH_START) / 2 + LABEL_ROOM - 5)
    return [own, (min(yes.x - 9, labels[0]), max(drop + 9, labels[1])), *below]
