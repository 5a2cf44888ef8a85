"""Which kinds a teacher's data or tree can support, found by dealing from it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from exercises.contract import LEVELS, Kind
from exercises.exercise import deal, load
from exercises.registry import kinds
from exercises.source import Source, Unsuitable

log = logging.getLogger(__name__)

TRIAL_DEALS = 4


@contextmanager
def faults_as_unsuitable(source: Source) -> Iterator[None]:
    """A teacher's material may be like none that a kind was tested on, and that must stop no student."""
    try:
        yield
    except Exception as fault:
        if isinstance(fault, Unsuitable) or (source.dataset is None and source.tree is None):
            raise
        log.exception("A kind failed on a teacher's material")
        raise Unsuitable(
            "Leafwalk failed to make this kind from it. The server’s log has the cause."
        ) from fault


def obstacle(source: Source, kind: Kind[Any], level: int) -> str:
    """Why the kind cannot be dealt at that level, or nothing."""
    if source.tree is not None and not kind.own_tree:
        return "This kind does not start from a given tree."
    if source.dataset is not None and not kind.own_data:
        return "This kind needs points made for the purpose, not rows of a table."
    try:
        for seed in range(TRIAL_DEALS):
            with faults_as_unsuitable(source):
                load(kind.name, deal(kind.name, level, seed, source).to_json()).text()
    except Unsuitable as problem:
        return str(problem)
    return ""


def survey(source: Source) -> dict[str, list[str]]:
    return {name: [obstacle(source, kind, level) for level in LEVELS] for name, kind in kinds().items()}
