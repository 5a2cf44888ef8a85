"""A decision tree as a diagram and as a nested outline."""

from collections.abc import Collection, Mapping
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property

from figures import nodes
from figures.blocks import Figure, Outline, TextBlock
from figures.canvas import Canvas, Key, label, path_attribute, stroke, widget_hooks
from figures.palette import RADIUS, markers, tints
from figures.text import NORMAL, SMALL, amount, exact, prediction, unit_after, width
from figures.tidy import BRANCH_HEIGHT, BRANCH_START, Slot, arrange
from trees.setting import Setting
from trees.tree import Leaf, Node, Path, Tree, Turn, subtrees

ROOM = 400
"""The widest tree that is comfortable to read on the narrowest phone."""
SNUG = 290
MARGIN, LEGEND_WIDTH, TITLE_ROOM = 4, 110, 150
_RIGHT_KEY = Key(stroke([(-9, 0, 9, 0)], "f-branch f-lit"), "right path")
_WRONG_KEY = Key(stroke([(-9, 0, 9, 0)], "f-branch f-astray"), "your path")


@dataclass(frozen=True)
class TreeFigure(Figure):
    """Options name each node by its path.

    `hidden` nodes show a question mark, and `texts` replace what a node says. All that lies below a `faded`
    node is faded. `path` is lit, and `student_path` is dashed from where it leaves `path`. A `linked` tree
    lights the boxes of a linked plane. `input` names the field that tapping the figure fills.
    """

    tree: Tree
    setting: Setting
    _: KW_ONLY
    caption: str = "The tree"
    title: str = ""
    letters: Mapping[Path, str] = field(default_factory=dict)
    notes: Mapping[Path, str] = field(default_factory=dict)
    texts: Mapping[Path, str] = field(default_factory=dict)
    hidden: Collection[Path] = ()
    marked: Collection[Path] = ()
    faded: Collection[Path] = ()
    path: Path | None = None
    student_path: Path | None = None
    places: int = 2
    linked: bool = False
    input: str = ""

    def svg(self) -> str:
        lines = {path: self._lines(path, node) for path, node in self._nodes.items()}
        slots = {path: self._slot(path, lines[path]) for path in self._nodes}
        for path, node in self._nodes.items():
            if isinstance(node, Node):
                slots[path].children = (slots[*path, "yes"], slots[*path, "no"])
        across, down = arrange(slots[()], (len(slots) + 1) // 2, 0 if self.title else SNUG, ROOM)
        keys = [_RIGHT_KEY, _WRONG_KEY] if self._first_wrong else []
        needed = max(across, LEGEND_WIDTH * bool(keys), min(width(self.title, NORMAL, True) + 2, TITLE_ROOM))
        canvas = Canvas("tree", self.title, needed + 2 * MARGIN)
        for slot in slots.values():
            slot.x += (canvas.width - across) / 2
            slot.y += canvas.bottom + 1
        shades = tints(self.setting, self._values.values())
        canvas.parts += [self._branch(path, slots) for path in slots if path]
        canvas.parts += [self._node(path, slots[path], lines[path], shades) for path in slots]
        canvas.bottom += down + 3 + 3 * bool(keys)
        canvas.legend(keys)
        return canvas.svg(self.title or self.caption, widget_hooks(self.linked, self.input))

    def equivalent(self) -> tuple[TextBlock, ...]:
        return (self.title, self._outline(())) if self.title else (self._outline(()),)

    @cached_property
    def _nodes(self) -> dict[Path, Tree]:
        return dict(subtrees(self.tree))

    @cached_property
    def _values(self) -> dict[Path, str]:
        """The predictions that are on show: only these may colour anything."""
        return {
            path: node.value
            for path, node in self._nodes.items()
            if isinstance(node, Leaf) and self._replacement(path) is None
        }

    @cached_property
    def _first_wrong(self) -> Path | None:
        """The node that the student's first wrong turn leads to."""
        if self.path is not None and self.student_path is not None:
            for taken, (right, given) in enumerate(zip(self.path, self.student_path, strict=False), 1):
                if right != given:
                    return self.student_path[:taken]
        return None

    @cached_property
    def _states(self) -> dict[Path, str]:
        """Which nodes are on the right path, and which only on the student's."""
        lit = self.student_path if self.path is None else self.path
        states = {lit[:taken]: "lit" for taken in range(len(lit) + 1)} if lit is not None else {}
        if self._first_wrong and self.student_path:
            wrong = range(len(self._first_wrong), len(self.student_path) + 1)
            states |= {self.student_path[:taken]: "astray" for taken in wrong}
        return states

    @cached_property
    def _stopped_at(self) -> Path | None:
        """Where the student stopped short, on the right path."""
        given, right = self.student_path, self.path
        return (
            given
            if given is not None and right and len(given) < len(right) and not self._first_wrong
            else None
        )

    def _replacement(self, path: Path) -> str | None:
        return "?" if path in self.hidden else self.texts.get(path)

    def _is_faded(self, path: Path) -> bool:
        return any(len(above) < len(path) and path[: len(above)] == above for above in self.faded)

    def _question(self, node: Node) -> tuple[str, str]:
        feature = self.setting.feature(node.feature)
        if feature.category:
            return feature.label, ""
        return feature.label, f"≤ {exact(node.threshold)}{unit_after(feature.unit)}"

    def _lines(self, path: Path, node: Tree) -> nodes.Lines:
        if (text := self._replacement(path)) is not None:
            lines = nodes.main_lines(text, bold=path in self.hidden)
        elif isinstance(node, Node):
            name, test = self._question(node)
            whole = f"{name} {test}".rstrip()
            lines = nodes.main_lines(whole if width(whole) < 64 else f"{name}\n{test}")
        elif self.setting.classes:
            lines = nodes.main_lines(node.value)
        else:
            unit = unit_after(self.setting.unit).strip()
            lines = nodes.main_lines(amount(node.value, self.places)) + nodes.note_lines(unit)
        if path == self._stopped_at:
            lines += nodes.note_lines("you stopped")
        return lines + nodes.note_lines(self.notes[path]) if path in self.notes else lines

    def _slot(self, path: Path, lines: nodes.Lines) -> Slot:
        if letter := self.letters.get(path):
            return nodes.slot_for(lines, nodes.BADGE + 1, letter)
        return nodes.slot_for(lines, RADIUS if self._values.get(path) in self.setting.classes else 0)

    def _group(self, path: Path, css: str, markup: str) -> str:
        if state := self._states.get(path):
            css += f" f-{state}"
        if self.faded and self._is_faded(path):
            css += " f-faded"
        return f'<g class="{css}"{path_attribute(path) if self.linked or self.input else ""}>{markup}</g>'

    def _branch(self, path: Path, slots: Mapping[Path, Slot]) -> str:
        parent, child, level = slots[path[:-1]], slots[path], slots[*path[:-1], "yes"].y
        side = -1 if path[-1] == "yes" else 1
        x, to_x, middle = parent.x + side * BRANCH_START, child.x + child.entry, level - BRANCH_HEIGHT / 2
        markup = nodes.curve(
            x, parent.y + parent.height, to_x, level - BRANCH_HEIGHT, level, child.y, "f-branch"
        )
        wrong = path == self._first_wrong
        beside = (x + to_x) / 2 + side * (7 if wrong else 3)
        markup += label(beside, middle - 8, path[-1], SMALL, anchor="end" if side < 0 else "start")
        return self._group(path, "f-turn", markup + nodes.cross((x + to_x) / 2, middle) if wrong else markup)

    def _node(self, path: Path, slot: Slot, lines: nodes.Lines, shades: Mapping[str, str]) -> str:
        value = self._values.get(path)
        shade = shades.get(value) if value is not None else None
        css = f"f-tint {shade}" if shade else "f-blank" if path in self.hidden else "f-ask"
        markup = nodes.node(slot, lines, css, 10 if isinstance(self._nodes[path], Leaf) else 4)
        if letter := self.letters.get(path):
            markup += nodes.badge(slot.x + slot.entry, slot.y, letter)
        elif value in self.setting.classes:
            markup += markers(self.setting.classes.index(value), [(slot.x + slot.entry, slot.y)])
        return self._group(path, "f-node f-marked" if path in self.marked else "f-node", markup)

    def _outline(self, path: Path) -> Outline:
        node = self._nodes[path]
        if (text := self._replacement(path)) is not None:
            text = "(blank)" if text in ("", "?") else text
        elif isinstance(node, Node):
            text = " ".join(self._question(node)).rstrip() + "?"
        else:
            text = f"predict {prediction(node.value, self.setting, self.places)}"
        if path in self.letters:
            text = f"[{self.letters[path]}] {text}"
        if remarks := self._remarks(path):
            text += f" ({'; '.join(remarks)})"
        turns: tuple[Turn, ...] = ("yes", "no") if isinstance(node, Node) else ()
        return Outline(
            f"{path[-1]}: {text}" if path else text, tuple([self._outline((*path, turn)) for turn in turns])
        )

    def _remarks(self, path: Path) -> list[str]:
        remarks = self.notes[path].splitlines() if path in self.notes else []
        if path in self.marked:
            remarks.append("marked")
        if self.faded and self._is_faded(path):
            remarks.append("faded")
        if path == self._first_wrong:
            remarks.append("your first wrong turn leads here")
        elif path and (state := self._states.get(path)):
            lit = "on the right path" if self._first_wrong else "on the path"
            remarks.append(lit if state == "lit" else "on your path")
        if path == self._stopped_at:
            remarks.append("you stopped here")
        return remarks
