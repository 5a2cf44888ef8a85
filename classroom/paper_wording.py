"""Where paper differs from the screen: how to give an answer, and how often a figure is drawn."""

from typing import Any

from exercises.contract import Step
from exercises.exercise import Exercise
from figures.blocks import Block, Figure
from graders.choices import ChoiceField, ChoicesField, SequenceField
from graders.cuts import CutsField
from graders.field import Field
from graders.numbers import NumbersField
from graders.region import RegionField
from graders.text import listed
from graders.tree import TreeField


def advice(field: Field[Any]) -> str:
    match field:
        case ChoiceField():
            how = "Tick one."
        case ChoicesField():
            how = "Tick all that apply."
        case SequenceField():
            how = f"Write {listed([option.text for option in field.options], 'or')} for each."
        case NumbersField():
            how = field.each.syntax
        case CutsField():
            how = "Draw them on the plane."
        case TreeField():
            how = "Draw it, with each branch marked yes or no."
        case RegionField():
            how = field.syntax.replace(" You can type <= for ≤.", "")
        case _:
            how = field.syntax.replace("Type it", "Write it").replace("<=", "≤")
    return f"{field.help} {how}".strip()


def printed_solution(exercise: Exercise) -> list[Step]:
    """A figure that the screen redraws step by step is printed once, and nothing given is repeated."""
    steps = exercise.solution()

    def is_redrawn(block: Block, place: int) -> bool:
        following = [other for step in steps[place + 1 : place + 2] for other in step.shown]
        return isinstance(block, Figure) and any(
            type(other) is type(block) and other.caption == block.caption for other in following
        )

    given = exercise.prompt.given
    return [
        Step(step.text, tuple(b for b in step.shown if b not in given and not is_redrawn(b, place)))
        for place, step in enumerate(steps)
    ]
