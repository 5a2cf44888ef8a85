"""What one leaf holds: a marker for each point's class, or each point's number."""

import math
from collections.abc import Collection, Sequence
from dataclasses import KW_ONLY, dataclass

from figures.blocks import Figure, TextBlock
from figures.canvas import Canvas, label, rectangle
from figures.palette import class_keys, markers
from figures.text import NORMAL, amount, class_name, width, with_unit
from trees.setting import Setting

CELL, PER_ROW, PADDING = 21, 5, 10


@dataclass(frozen=True)
class LeafFigure(Figure):
    """The targets are shown in the order given, five to a row. `ringed` picks some by index."""

    targets: Sequence[str]
    setting: Setting
    _: KW_ONLY
    caption: str = "The leaf"
    title: str = ""
    ringed: Collection[int] = ()

    def svg(self) -> str:
        classes = self.setting.classes
        texts = [] if classes else [amount(target) for target in self.targets]
        cell = max([width(text, NORMAL) + 18 for text in texts], default=CELL)
        columns = max(
            min(len(self.targets), PER_ROW * (2 if len(self.targets) > 25 else 1), int(270 / cell)), 1
        )
        down, across = CELL if classes else 28, columns * cell + 2 * PADDING
        canvas = Canvas("leaf", self.title, max(across + 4, 132 if self.title else 190))
        left, top = (canvas.width - across) / 2, canvas.bottom
        canvas.bottom += math.ceil(len(self.targets) / columns) * down + 2 * PADDING
        canvas.parts.append(rectangle((left, top, left + across, canvas.bottom), "f-ask", ' rx="16"'))
        for index, target in enumerate(self.targets):
            x = left + PADDING + (index % columns + 0.5) * cell
            y = top + PADDING + (index // columns + 0.5) * down
            if classes:
                canvas.parts.append(markers(classes.index(target), [(x, y)]))
            chip = (x - cell / 2 + 1.5, y - down / 2 + 1.5, x + cell / 2 - 1.5, y + down / 2 - 1.5)
            if not classes:
                canvas.parts += [rectangle(chip, "f-area f-v1", ' rx="9"'), label(x, y, texts[index])]
            if index in self.ringed:
                canvas.parts.append(rectangle(chip, "f-ring", ' rx="9"'))
        canvas.bottom += 3
        canvas.legend(class_keys(self.setting, self.targets))
        if not classes:
            canvas.write(
                with_unit(self.setting.target, self.setting.unit), canvas.width / 2, 11, css="f-note"
            )
        return canvas.svg(self.title or self.caption)

    def equivalent(self) -> tuple[TextBlock, ...]:
        name = class_name if self.setting.classes else amount
        held = [
            name(target) + " (ringed)" * (index in self.ringed) for index, target in enumerate(self.targets)
        ]
        measure = (
            ""
            if self.setting.classes
            else f" these values of {with_unit(self.setting.target, self.setting.unit)}"
        )
        return (f"{self.title or 'It'} holds{measure}: {', '.join(held)}.",)
