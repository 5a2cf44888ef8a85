"""What a paper says where the screen would say how to type an answer."""

from typing import Any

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
