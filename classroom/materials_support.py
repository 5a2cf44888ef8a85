"""Which kinds a teacher's data or tree can support, found by dealing from it."""

from typing import Any

from exercises.contract import LEVELS, Kind
from exercises.exercise import deal
from exercises.registry import kinds
from exercises.source import Source, Unsuitable

TRIAL_DEALS = 4


def obstacle(source: Source, kind: Kind[Any], level: int) -> str:
    """Why the kind cannot be dealt at that level, or nothing."""
    if source.tree is not None and not kind.own_tree:
        return "This kind does not start from a given tree."
    if source.dataset is not None and not kind.own_data:
        return "This kind needs points made for the purpose, not rows of a table."
    try:
        for seed in range(TRIAL_DEALS):
            deal(kind.name, level, seed, source)
    except Unsuitable as problem:
        return str(problem)
    return ""


def survey(source: Source) -> dict[str, list[str]]:
    return {name: [obstacle(source, kind, level) for level in LEVELS] for name, kind in kinds().items()}
