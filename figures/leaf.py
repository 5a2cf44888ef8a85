"""What one leaf holds."""

from collections.abc import Collection, Sequence
from dataclasses import KW_ONLY, dataclass

from figures.blocks import Figure, TextBlock
from trees.setting import Setting


@dataclass(frozen=True)
class LeafFigure(Figure):
    targets: Sequence[str]
    setting: Setting
    _: KW_ONLY
    caption: str = "The leaf"
    title: str = ""
    ringed: Collection[int] = ()

    def svg(self) -> str:
        return "<svg></svg>"

    def equivalent(self) -> tuple[TextBlock, ...]:
        return ()
