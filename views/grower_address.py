"""The tree grower's state as a query string, so that any tree can be linked to."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from flask import abort

from classroom.grower import MAX_DEPTH, MAX_MIN_LEAF, MAX_STEPS, Plan, Step
from trees.exact import is_exact, read_exact, write_exact
from trees.tree import Path

_PATH = f"r[yn]{{0,{MAX_DEPTH}}}"
_BROKEN = "This address does not describe a tree. Open the grower again from the menu."


@dataclass(frozen=True)
class Address:
    plan: Plan
    point: tuple[Fraction, ...] = ()
    on_test: bool = False

    @staticmethod
    def read(query: Mapping[str, str]) -> Address:
        steps = query["cuts"].split("~") if query.get("cuts") else []
        if len(steps) > MAX_STEPS:
            abort(400, _BROKEN)
        plan = Plan(
            tuple(map(_read_step, steps)),
            whole_number(query, "depth", Plan.max_depth, range(1, MAX_DEPTH + 1)),
            whole_number(query, "leaf", Plan.min_leaf, range(1, MAX_MIN_LEAF + 1)),
            bool(query.get("full")),
        )
        point = tuple(map(_read_number, query["point"].split("~")[:2])) if query.get("point") else ()
        return Address(plan, point, query.get("show") == "test")

    def query(self) -> dict[str, str]:
        """Without what is at its default."""
        plan = self.plan
        steps = [f"{write_path(step.path)}_{step.axis}_{write_exact(step.threshold)}" for step in plan.steps]
        parts = {
            "cuts": "~".join(steps),
            "depth": "" if plan.max_depth == Plan.max_depth else str(plan.max_depth),
            "leaf": "" if plan.min_leaf == Plan.min_leaf else str(plan.min_leaf),
            "full": "1" * plan.full,
            "point": "~".join(map(write_exact, self.point)),
            "show": "test" * self.on_test,
        }
        return {name: text for name, text in parts.items() if text}


def whole_number(query: Mapping[str, str], name: str, default: int, allowed: range) -> int:
    text = query.get(name) or str(default)
    if text not in map(str, allowed):
        abort(400, f"“{name}” in the address must be a whole number from {allowed[0]} to {allowed[-1]}.")
    return int(text)


def write_path(path: Path) -> str:
    return "r" + "".join(turn[0] for turn in path)


def read_path(text: str) -> Path:
    if not re.fullmatch(_PATH, text):
        abort(400, _BROKEN)
    return tuple("yes" if initial == "y" else "no" for initial in text[1:])


def _read_number(text: str) -> Fraction:
    if not is_exact(text):
        abort(400, _BROKEN)
    return read_exact(text)


def _read_step(text: str) -> Step:
    if not (found := re.fullmatch("(.*)_([01])_(.*)", text)):
        abort(400, _BROKEN)
    return Step(read_path(found[1]), int(found[2]), _read_number(found[3]))
