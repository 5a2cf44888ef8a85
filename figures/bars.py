"""Named amounts as horizontal bars."""

from collections.abc import Collection, Sequence
from dataclasses import KW_ONLY, dataclass

from figures.blocks import Figure, Table, TextBlock
from figures.canvas import AXIS_TITLE, Canvas, label, rectangle, stroke
from figures.frame import Scale
from figures.palette import colour
from figures.text import NORMAL, Number, rounded, to_float, width, wrap

NAME_ROOM = 110


@dataclass(frozen=True)
class BarFigure(Figure):
    """`label` says what is measured. `marked` picks bars by index.

    Bars `of_classes` stand for a setting's classes, in order, and take their colours.
    """

    label: str
    bars: Sequence[tuple[str, Number]]
    _: KW_ONLY
    caption: str = "The amounts"
    marked: Collection[int] = ()
    of_classes: bool = False
    places: int = 2

    def svg(self) -> str:
        canvas = Canvas("bars", "")
        names = [wrap(name, NAME_ROOM) for name, _ in self.bars]
        texts = [rounded(value, self.places) for _, value in self.bars]
        values = [to_float(value) for _, value in self.bars]
        left = max([width(line) for lines in names for line in lines], default=0) + 10
        right = canvas.width - max([width(text, NORMAL, True) for text in texts], default=0) - 8
        low, high = min([0, *values]), max([0, *values])
        scale = Scale(low, high if high > low else 1, left, right)
        canvas.write(self.label, left, AXIS_TITLE, css="f-note", anchor="start")
        top, zero = canvas.bottom + 2, scale.place(0)
        for index, (lines, text, value) in enumerate(zip(names, texts, values, strict=True)):
            down = max(len(lines), 1) * 16 + 12
            y, end, marked = canvas.bottom + 2 + down / 2, scale.place(value), index in self.marked
            for row, line in enumerate(lines):
                canvas.parts.append(
                    label(left - 8, y + 16 * (row - (len(lines) - 1) / 2), line, anchor="end")
                )
            css = f"f-bar {colour(index * self.of_classes) if marked or not self.marked else 'f-faint'}"
            canvas.parts.append(rectangle((min(zero, end), y - 9, max(zero, end), y + 9), css, ' rx="2"'))
            canvas.parts.append(label(max(zero, end) + 5, y, text, NORMAL, marked, anchor="start"))
            canvas.bottom += down
        canvas.parts.append(stroke([(zero, top, zero, canvas.bottom + 2)], "f-frame"))
        return canvas.svg(self.caption)

    def equivalent(self) -> tuple[TextBlock, ...]:
        rows = tuple((name, rounded(value, self.places)) for name, value in self.bars)
        return (Table(self.caption, ("Name", self.label), rows, tuple(sorted(self.marked))),)
