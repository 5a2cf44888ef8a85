"""Finds the kinds: every module in a topic's folder that defines `KIND`."""

import importlib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from exercises.contract import TOPICS, Kind, Mistake


@cache
def kinds() -> Mapping[str, Kind[Any]]:
    """Every kind by name, in teaching order."""
    found: list[Kind[Any]] = []
    for topic in TOPICS:
        files = Path(__file__).with_name(topic).glob("[a-z]*.py")
        modules = [importlib.import_module(f"exercises.{topic}.{file.stem}") for file in files]
        in_topic = [module.KIND for module in modules if hasattr(module, "KIND")]
        found += sorted(in_topic, key=lambda kind: (kind.position, kind.name))
    return {kind.name: kind for kind in found}


def kind_named(name: str) -> Kind[Any]:
    """Raises `ValueError` if there is none."""
    if name not in kinds():
        raise ValueError(f"there is no kind {name[:40]!r}; `leafwalk kinds` lists them")
    return kinds()[name]


@cache
def mistakes() -> Mapping[str, Mistake]:
    """Every named mistake by tag. Several kinds may share one."""
    return {mistake.tag: mistake for kind in kinds().values() for mistake in kind.mistakes}
