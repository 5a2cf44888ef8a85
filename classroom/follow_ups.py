"""From mistakes to the practice set that brings them out again."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from functools import cache

from sqlalchemy import select
from sqlalchemy.orm import Session

from classroom import misconceptions
from classroom.insight_scope import Scope
from classroom.refusal import Refused
from classroom.release import is_released
from classroom.set_creation import create_set
from classroom.set_plans import Line, Plan, Settings
from exercises.contract import LEVELS
from exercises.exercise import deal
from exercises.registry import kinds, mistakes
from models.courses import Member
from models.database import writing
from models.follow_ups import FollowUp
from models.sets import ExerciseSet

MOST_MISTAKES = 6
QUESTIONS_EACH = 3
FITTED_QUESTIONS = 6
_DOUBLE_CLICK = timedelta(seconds=10)
_SAMPLES = 16
_OFTEN = 8


def make_follow_up(
    session: Session,
    course_id: int,
    source: ExerciseSet | None,
    tags: Collection[str],
    now: datetime,
    *,
    only_makers: bool,
    publish: bool = False,
) -> ExerciseSet:
    """Practice on mistakes that were made in the source, or with none, anywhere in the class."""
    if not 1 <= len(tags) <= MOST_MISTAKES:
        raise Refused(f"Choose from 1 to {MOST_MISTAKES} mistakes to practise.")
    scope = Scope.of(session, course_id, source)
    made = misconceptions.ranked(session, scope, mistakes().keys() & tags)
    if len(made) < len(tags):
        raise Refused("Nobody has made one of those mistakes here. Choose again.")
    examples = misconceptions.examples(session, [each.example_id for each in made])
    lines = tuple(
        line_to_expose(each.mistake.tag, dealt.kind, dealt.level)
        for each in made
        for dealt in [examples[each.example_id].dealt]
    )
    more = f", and {len(made) - 1} more" if len(made) > 1 else ""
    settings = Settings(title=f"Follow-up: {made[0].mistake.name}{more}")
    plan = Plan(settings, lines, _makers(session, scope, tags, now) if only_makers else None)
    with writing(session):
        if same := _just_made(session, course_id, plan, now):
            return same
        exercise_set = create_set(session, course_id, plan, now, publish=publish)
        chosen = [each.mistake.tag for each in made]
        session.add(FollowUp(set_id=exercise_set.id, source_id=source.id if source else None, tags=chosen))
    return exercise_set


def make_fitted(session: Session, course_id: int, now: datetime) -> ExerciseSet:
    """A draft whose questions are each student's own weakest kinds."""
    plan = Plan(Settings(title="Practice fitted to you"), (Line(None, count=FITTED_QUESTIONS),))
    with writing(session):
        return _just_made(session, course_id, plan, now) or create_set(session, course_id, plan, now)


def follow_ups_in(session: Session, course_id: int, source: ExerciseSet | None) -> Sequence[ExerciseSet]:
    """Newest first."""
    found = (
        select(ExerciseSet)
        .join(FollowUp, FollowUp.set_id == ExerciseSet.id)
        .where(ExerciseSet.course_id == course_id)
        .order_by(ExerciseSet.id.desc())
    )
    return session.scalars(found.where(FollowUp.source_id == source.id) if source else found).all()


def line_to_expose(tag: str, kind: str, level: int) -> Line:
    """Questions on which the mistake shows, as near as can be to the kind and level where it was made."""
    places = sorted(
        ((name, each) for name in kinds_with([tag]) for each in LEVELS),
        key=lambda place: (place[0] != kind, abs(place[1] - level)),
    )
    best = next((place for place in places if _times_shown(*place).count(tag) >= _OFTEN), None)
    best = best or max(places, key=lambda place: _times_shown(*place).count(tag))
    if tag not in _times_shown(*best):
        raise Refused(f"No exercise can be dealt to bring out “{mistakes()[tag].name}”. Leave that one out.")
    return Line(*best, count=QUESTIONS_EACH, expose=(tag,))


def kinds_with(tags: Collection[str]) -> list[str]:
    return [name for name, kind in kinds().items() if any(each.tag in tags for each in kind.mistakes)]


@cache
def _times_shown(kind: str, level: int) -> tuple[str, ...]:
    """A tag for each time that its mistake shows in a sample of variants."""
    return tuple(tag for seed in range(_SAMPLES) for tag in deal(kind, level, seed).wrong_answers())


def _just_made(session: Session, course_id: int, plan: Plan, now: datetime) -> ExerciseSet | None:
    """A button that is pressed twice makes one draft."""
    recent = select(ExerciseSet).where(
        ExerciseSet.course_id == course_id,
        ExerciseSet.title == plan.settings.title,
        ExerciseSet.chosen_students == (plan.students is not None),
        ExerciseSet.published_at.is_(None),
        ExerciseSet.created_at > now - _DOUBLE_CLICK,
    )
    wanted = {line.expose for line in plan.lines}
    drafts = session.scalars(recent).all()
    return next((each for each in drafts if {tuple(item.expose) for item in each.items} == wanted), None)


def _makers(session: Session, scope: Scope, tags: Collection[str], now: datetime) -> frozenset[int]:
    """Being picked tells a student that they went wrong, so a quiz counts only once its marks are out."""
    quizzes = select(ExerciseSet).where(ExerciseSet.id.in_(scope.set_ids), ExerciseSet.mode == "quiz")
    hidden = {quiz.id for quiz in session.scalars(quizzes).all() if not is_released(session, quiz, now)}
    known = Scope(scope.course_id, [each for each in scope.set_ids if each not in hidden])
    if found := frozenset(session.scalars(select(Member.id).where(known.made(tags)))):
        return found
    raise Refused(
        "Those mistakes were made in a quiz whose marks are hidden, and picking students would give them "
        "away. Release the quiz first, or set the practice for the whole class."
    )
