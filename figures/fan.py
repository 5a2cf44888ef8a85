"""A split with one branch for each value of a category."""

from dataclasses import KW_ONLY, dataclass

from figures import nodes
from figures.blocks import Figure, Outline, TextBlock
from figures.canvas import Canvas
from figures.tidy import BRANCH_HEIGHT, GAP


@dataclass(frozen=True)
class FanFigure(Figure):
    """Each of the `branches` is a value, and a note on the rows that have it."""

    question: str
    branches: tuple[tuple[str, str], ...]
    _: KW_ONLY
    caption: str = "The split"
    title: str = ""

    def svg(self) -> str:
        asked = nodes.main_lines(self.question)
        ends = [nodes.main_lines(value) + nodes.note_lines(note) for value, note in self.branches]
        root, slots = nodes.slot_for(asked), [nodes.slot_for(lines) for lines in ends]
        across = sum(slot.width + GAP for slot in slots) - GAP
        canvas = Canvas("tree", self.title, max(across, root.width, 100) + 8)
        root.x, root.y = canvas.width / 2, canvas.bottom + 1
        left, top = (canvas.width - across) / 2, root.y + root.height
        canvas.parts.append(nodes.node(root, asked, "f-ask", 4))
        for slot, lines in zip(slots, ends, strict=True):
            slot.x, slot.y = left + slot.width / 2, top + BRANCH_HEIGHT
            left += slot.width + GAP
            start = root.x + (slot.x - root.x) * root.width / canvas.width / 2
            canvas.parts.append(nodes.curve(start, top, slot.x, top, slot.y, slot.y, "f-branch"))
            canvas.parts.append(nodes.node(slot, lines, "f-tint f-v0", 11))
            canvas.bottom = max(canvas.bottom, slot.y + slot.height)
        return canvas.svg(self.title or self.caption)

    def equivalent(self) -> tuple[TextBlock, ...]:
        ends = tuple(Outline(f"{value}: {', '.join(note.splitlines())}") for value, note in self.branches)
        return (self.title, Outline(self.question, ends)) if self.title else (Outline(self.question, ends),)
