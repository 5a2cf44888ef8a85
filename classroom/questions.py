"""A question of a set as one student has it: their variant, their saved text and their tries."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any

from sqlalchemy import bindparam, exists, insert, select, update
from sqlalchemy.orm import Session, aliased

from classroom import allowance
from classroom.dealing import Variant, deal_item
from classroom.refusal import Refused
from classroom.submitting import NEWEST_GRADING, Assessment, reopen, stored_form
from classroom.work import Closed, Work, begin, copy_of
from exercises.contract import Texts
from exercises.exercise import Exercise
from graders.choices import ChoiceField, ChoicesField, SequenceField
from graders.path import PathField
from models.answers import Dealt, Grading, Submission
from models.database import writing
from models.prepared import Prepared
from models.sets import Item
from models.work import Draft

MAX_VARIANTS = 500
_CHANGED = "Your teacher has changed this question. Open it again."

_later = aliased(Dealt)
_REPLACED = exists().where(
    _later.attempt_id == Dealt.attempt_id, _later.item_id == Dealt.item_id, _later.variant > Dealt.variant
)
_OWN = (
    select(Dealt.__table__, Draft.__table__, _REPLACED)
    .select_from(Dealt)
    .outerjoin(Draft)
    .where(Dealt.attempt_id == bindparam("attempt"))
)
_BY_ID = Prepared(_OWN.where(Dealt.id == bindparam("id")))
_LATEST = Prepared(_OWN.where(Dealt.item_id == bindparam("id")).order_by(Dealt.variant.desc()).limit(1))
_failed = aliased(Grading)
_ONCE_FAILED = exists().where(_failed.submission_id == Submission.id, _failed.credit.is_(None))
_TRIES = Prepared(
    select(Submission.exercise_id, Submission.number, Submission.texts, Submission.submitted_at)
    .add_columns(Submission.automatic, _ONCE_FAILED, Grading.credit, Grading.marks)
    .select_from(Dealt)
    .join(Submission)
    .join(Grading, NEWEST_GRADING)
    .where(Dealt.attempt_id == bindparam("attempt"), Dealt.item_id == bindparam("item"))
    .order_by(Submission.id)
)
_KEY_IS_OUT = Prepared(select(exists().where(Dealt.item_id == bindparam("item"), Dealt.key_shown)))
_ADD = Prepared(insert(Dealt).returning(Dealt.id))
_CHANGE = Prepared(update(Dealt).where(Dealt.id == bindparam("exercise_id")))


@dataclass(frozen=True, slots=True)
class PastTry:
    exercise_id: int
    number: int
    texts: Texts
    submitted_at: datetime
    automatic: bool
    once_failed: bool
    """Whether the grader failed on it, even if a regrade has marked it since."""
    assessment: Assessment

    @property
    def spends_a_try(self) -> bool:
        """Not if Leafwalk made it from saved text, or gave no feedback on it at the time."""
        return not (self.automatic or self.once_failed)


@dataclass(frozen=True)
class Question:
    """Like `Work`, a copy of what was stored when it was read."""

    work: Work
    item: Item
    dealt: Dealt
    draft: Draft | None
    tries: tuple[PastTry, ...]
    """At every variant of the item, oldest first. A quiz's are read only by `tries_at`."""
    replaced: bool = False

    @cached_property
    def exercise(self) -> Exercise:
        return reopen(self.dealt)

    @property
    def number(self) -> int:
        return [item.id for item in self.work.exercise_set.items].index(self.item.id) + 1

    @property
    def own_tries(self) -> list[PastTry]:
        return [past for past in self.tries if past.exercise_id == self.dealt.id]

    @property
    def tries_left(self) -> int:
        return max(self.work.tries_allowed - sum(past.spends_a_try for past in self.tries), 0)

    @property
    def finished(self) -> bool:
        """Homework that is right, or out of tries."""
        right = any(past.assessment.credit == 1 for past in self.tries)
        return self.work.exercise_set.mode == "homework" and (right or not self.tries_left)

    @property
    def given_away(self) -> bool:
        """Whether the student has seen this variant's answer, or could infer it from their marks."""
        if self.work.exercise_set.mode == "practice":
            return bool(self.own_tries)
        return self.dealt.key_shown or (bool(self.own_tries) and _can_infer(self.exercise, self.own_tries))

    def require_open(self, now: datetime) -> None:
        self.work.require_open(now)
        if self.finished:
            raise Closed("This question is finished, so it takes no more answers.")
        if self.replaced or self.given_away:
            raise Closed("This exercise has been marked. Open the question again for a fresh one.")

    def afresh(self, session: Session) -> Question:
        found = find_exercise(session, self.work.afresh(session), self.dealt.id)
        if found is None:
            raise Closed(_CHANGED)
        return _sharing(found, self.exercise)


def find_exercise(session: Session, work: Work, exercise_id: int) -> Question | None:
    """One of the student's own variants in this set."""
    return _read(session, work, _BY_ID, exercise_id)


def find_question(session: Session, work: Work, item: Item) -> Question | None:
    """The newest variant, if one has been dealt."""
    return _read(session, work, _LATEST, item.id)


def open_question(session: Session, work: Work, item: Item, now: datetime) -> Question:
    """The question as it stands. It is dealt on first view, and afresh when a retry would be a free mark."""
    work.require_open(now)
    if work.exercise_set.mode == "quiz" and not work.started:
        raise Closed("Start the quiz first.")
    current = find_question(session, work, item)
    if current and (current.finished or not current.given_away):
        return current
    return deal_next(session, work, item, current, now)


def deal_next(session: Session, work: Work, item: Item, current: Question | None, now: datetime) -> Question:
    """The variant after `current`. Asked for twice at once, it is stored once."""
    exercise_set, number = work.exercise_set, current.dealt.variant + 1 if current else 1
    if number > MAX_VARIANTS:
        raise Refused(f"That was variant {MAX_VARIANTS} of this question. Carry on in free practice.")
    own = exercise_set.same_for_all and _key_is_out(session, item)
    variant = deal_item(session, exercise_set, item, work.member, number, own=own)
    row = variant_row(item, variant, number)
    # A wrong homework try earns a hint, which also helps with the variant that follows.
    row["hints_used"] = int(exercise_set.mode == "homework" and bool(current and current.tries))
    with writing(session):
        work = begin(session, work.afresh(session), now)
        if not any(_asks_for(each) == _asks_for(item) for each in work.exercise_set.items):
            raise Closed(_CHANGED)
        latest = find_question(session, work, item)
        if latest and latest.dealt.variant >= number:
            return latest
        if exercise_set.mode == "practice" and latest:
            allowance.charge_member(session, work.user_id, {}, now)
        if variant.stands_in:
            session.execute(update(Item).where(Item.id == item.id).values(stand_ins=Item.stand_ins + 1))
        dealt = add_variant(session, work, row, now)
    return _sharing(Question(work, item, dealt, None, latest.tries if latest else ()), variant.exercise)


def variant_row(item: Item, variant: Variant, number: int) -> dict[str, Any]:
    place = {"item_id": item.id, "variant": number, "level": variant.level, "seed": str(variant.seed)}
    return stored_form(variant.exercise) | place


def add_variant(session: Session, work: Work, row: dict[str, Any], now: datetime) -> Dealt:
    """Inside a write, on started work: gives the student a `variant_row`."""
    row = row | {"user_id": work.user_id, "attempt_id": work.attempt_id, "dealt_at": now}
    row["id"] = _ADD.scalar(session, **row)
    return copy_of(Dealt, map(row.get, Dealt.__table__.columns.keys()))


def tries_at(session: Session, work: Work, item_id: int) -> tuple[PastTry, ...]:
    rows = _TRIES.rows(session, attempt=work.attempt_id, item=item_id)
    return tuple(PastTry(*row[:-2], Assessment(*row[-2:])) for row in rows)  # type: ignore[call-arg]


def change_dealt(session: Session, question: Question, **values: object) -> None:
    with writing(session):
        _CHANGE.run(session, exercise_id=question.dealt.id, **values)


def _read(session: Session, work: Work, query: Prepared, row_id: int) -> Question | None:
    if not work.started:
        return None
    row = query.first(session, attempt=work.attempt_id, id=row_id)
    if row is None:
        return None
    values = iter(row)
    dealt, draft = copy_of(Dealt, values), copy_of(Draft, values)
    item = next((item for item in work.exercise_set.items if item.id == dealt.item_id), None)
    if item is None:
        return None
    tries = () if work.exercise_set.mode == "quiz" else tries_at(session, work, item.id)
    return Question(work, item, dealt, draft if draft.exercise_id else None, tries, bool(next(values)))


def _asks_for(item: Item) -> tuple[object, ...]:
    return item.id, item.kind, item.level, item.material_id


def _sharing(question: Question, exercise: Exercise) -> Question:
    """Spares reading the same parameters again."""
    vars(question)["exercise"] = exercise
    return question


def _key_is_out(session: Session, item: Item) -> bool:
    """Whether a classmate has seen the key of the shared variant, as before a make-up quiz."""
    return bool(_KEY_IS_OUT.scalar(session, item=item.id))


def _can_infer(exercise: Exercise, tries: list[PastTry]) -> bool:
    for field in exercise.prompt.fields:
        wrong = {
            past.texts[field.name]
            for past in tries
            if past.texts.get(field.name, "").strip()
            and past.assessment.marks.get(field.name, {"credit": 1})["credit"] < 1
        }
        if isinstance(field, ChoiceField) and wrong and len(field.options) - len(wrong) <= 1:
            return True
        # These are rows of small choices, and their partial credit says which to flip.
        if isinstance(field, PathField | ChoicesField | SequenceField) and wrong:
            return True
    return False
