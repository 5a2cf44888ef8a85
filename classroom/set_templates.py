"""Ready plans for a set. They are worked out from the registry, so a new kind joins them by existing."""

from collections import Counter
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from classroom.set_plans import Line, Plan, Settings
from exercises.contract import TOPICS, Kind
from exercises.registry import kinds
from models.sets import Mode

DAYS_TO_DEADLINE = 7
QUIZ_MINUTES_BY_LEVEL = {1: 3, 2: 5, 3: 8}


@dataclass(frozen=True, slots=True)
class Template:
    title: str
    kinds: tuple[Kind[Any], ...]


def templates() -> dict[str, Template]:
    """One for each topic that has kinds, then a mixed one and an empty one."""
    found: dict[str, Template] = {}
    for topic, title in TOPICS.items():
        if in_topic := tuple(kind for kind in kinds().values() if kind.topic == topic):
            found[topic] = Template(title, in_topic)
    built_on = Counter(name for kind in kinds().values() for name in kind.needs)
    central = tuple(max(each.kinds, key=lambda kind: built_on[kind.name]) for each in found.values())
    return found | {"mixed": Template("A bit of everything", central), "empty": Template("Untitled set", ())}


def plan_from(template: Template, mode: Mode, levels: tuple[int, ...], time_zone: str, now: datetime) -> Plan:
    """A question for each kind at each of the levels, the easier ones first."""
    lines = tuple(Line(kind.name, level) for level in levels for kind in template.kinds)
    settings = Settings(title=template.title, mode=mode)
    if mode != "practice":
        day = now.astimezone(ZoneInfo(time_zone)) + timedelta(days=DAYS_TO_DEADLINE)
        due_at = day.replace(hour=23, minute=59, second=0, microsecond=0).astimezone(UTC)
        settings = replace(settings, due_at=due_at)
    if mode == "quiz":
        needed = sum(QUIZ_MINUTES_BY_LEVEL[line.level] for line in lines)
        settings = replace(settings, minutes=max(needed + -needed % 5, 10))
    return Plan(settings, lines)
