"""The limits on a set, and what makes a plan unfit to store."""

from collections.abc import Iterator, Mapping

from sqlalchemy.orm import Session

from classroom.materials import materials_of, why_not
from classroom.refusal import Refused
from classroom.set_plans import SETTINGS_OF, Line, Plan, Settings
from exercises.contract import LEVELS
from exercises.registry import kinds, mistakes
from models.materials import Material

MAX_SETS = 300
MAX_QUESTIONS = 60
MAX_TITLE = 120
MAX_ACCESS_CODE = 40
LEAST_POINTS, MOST_POINTS = 0.01, 100
RANGES = {"tries": (1, 20), "minutes": (1, 24 * 60), "late_percent": (1, 100)}


class Unfit(Refused):
    """`problems` are by setting's name, by line's index, or under "lines" or "students"."""

    def __init__(self, problems: Mapping[str | int, str]) -> None:
        super().__init__(" ".join(dict.fromkeys(problems.values())))
        self.problems = problems


def check(session: Session, course_id: int, plan: Plan, *, published: bool) -> None:
    """Raises `Unfit`. Only a draft may be without questions or students."""
    problems = dict(_settings_problems(plan.settings))
    materials = {material.id: material for material in materials_of(session, course_id)}
    for index, line in enumerate(plan.lines):
        if problem := _line_problem(line) or _source_problem(session, line, plan.settings, materials):
            problems[index] = problem
    if sum(max(line.count, 1) for line in plan.lines) > MAX_QUESTIONS:
        problems["lines"] = f"A set can have at most {MAX_QUESTIONS} questions."
    if published and not plan.lines:
        problems["lines"] = "A published set needs at least one question."
    if published and plan.students == frozenset():
        problems["students"] = "Choose at least one student, or set it for the whole class."
    if problems:
        raise Unfit(problems)


def _settings_problems(settings: Settings) -> Iterator[tuple[str | int, str]]:
    if not 0 < len(settings.title) <= MAX_TITLE:
        yield "title", f"Give the set a title of at most {MAX_TITLE} characters."
    if len(settings.access_code or "") > MAX_ACCESS_CODE:
        yield "access_code", f"An access code has at most {MAX_ACCESS_CODE} characters."
    for name, (least, most) in RANGES.items():
        value = getattr(settings, name)
        if name in SETTINGS_OF[settings.mode] and not (value and least <= value <= most):
            yield name, f"Give a whole number from {least} to {most}."
    if settings.opens_at and settings.due_at and settings.due_at <= settings.opens_at:
        yield "due_at", "The deadline must come after the opening time."
    if settings.late_until and (settings.due_at is None or settings.late_until <= settings.due_at):
        yield "late_until", "The late window needs a deadline, and must end after it."


def _line_problem(line: Line) -> str:
    if line.kind is not None and line.kind not in kinds():
        return "There is no such kind of exercise."
    if not mistakes().keys() >= set(line.expose):
        return "There is no such named mistake."
    if line.level not in LEVELS:
        return f"Choose a level from {LEVELS[0]} to {LEVELS[-1]}."
    if not 1 <= line.count <= MAX_QUESTIONS:
        return f"Ask for 1 to {MAX_QUESTIONS} questions."
    if not LEAST_POINTS <= line.points <= MOST_POINTS or round(line.points, 2) != line.points:
        return f"Give points from {LEAST_POINTS} to {MOST_POINTS}, with at most two decimal places."
    return ""


def _source_problem(
    session: Session, line: Line, settings: Settings, materials: Mapping[int, Material]
) -> str:
    if line.kind is None and settings.same_for_all:
        return "Each student’s weakest kinds cannot be the same for all."
    if line.material_id is None:
        return ""
    if line.material_id not in materials:
        return "This class has no such data set or tree."
    return why_not(session, materials[line.material_id], line.kind, line.level, settings.mode)
