"""Text saved as it is typed. A page may replace only text that it has seen, so a stale tab cannot."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import bindparam, insert, select, update
from sqlalchemy.orm import Session

from classroom.closing import is_ready, settled
from classroom.questions import Question
from classroom.refusal import Refused
from classroom.work import Closed, Work, change_attempt
from exercises.contract import Texts
from exercises.exercise import Reading
from models.answers import Dealt
from models.database import writing
from models.prepared import Prepared
from models.work import Draft, DraftState

MAX_CHARACTERS = 20_000

_ADD = Prepared(insert(Draft))
_CHANGE = Prepared(update(Draft).where(Draft.exercise_id == bindparam("of")))
_STATES = Prepared(
    select(Dealt.item_id, Draft.state)
    .outerjoin(Draft)
    .where(Dealt.attempt_id == bindparam("attempt"))
    .order_by(Dealt.variant)
)


@dataclass(frozen=True, slots=True)
class Edit:
    """Where a page's text comes from."""

    seen: Collection[str]
    """The revision that the page began with, and any that it has sent since without hearing back."""
    revision: str = ""
    """The page's own name for this text. Without one, a name is made."""


class Stale(Refused):
    def __init__(self, newer: Draft) -> None:
        super().__init__("A different answer to this question was saved from another tab or device.")
        self.newer = newer


class TooLong(Refused):
    def __init__(self) -> None:
        super().__init__(f"That is too long to save: the limit is {MAX_CHARACTERS:,} characters.")


@dataclass(frozen=True, slots=True)
class Saved:
    revision: str
    reading: Reading
    state: DraftState
    work: Work


def save(
    session: Session, question: Question, texts: Texts, now: datetime, edit: Edit | None = None
) -> Saved:
    """Keeps the text, readable or not. Without `edit`, it replaces whatever is there."""
    if question.work.exercise_set.mode == "practice":
        raise Closed("A practice set keeps only the answers that you check.")
    reading = prepare(session, question, texts, now)
    with writing(session):
        question = question.afresh(session)
        work, draft = question.work, question.draft
        if draft and draft.texts == texts:
            return Saved(_rename(session, draft, edit), reading, draft.state, work)
        question.require_open(now)
        revision = store(session, question, texts, reading, now, edit)
        since = work.attempt and work.attempt.unsettled_since
        change_attempt(session, work.attempt_id, saved_at=now, unsettled_since=since or now)
    return Saved(revision, reading, _state_of(question, reading), work)


def prepare(session: Session, question: Question, texts: Texts, now: datetime) -> Reading:
    """What comes before storing text. Homework saved in time is graded before late text takes its place."""
    if sum(map(len, texts.values())) > MAX_CHARACTERS:
        raise TooLong
    if is_ready(question.work, now) and not question.work.is_over(now):
        settled(session, question.work, now)
    return question.exercise.read(texts)


def store(
    session: Session, question: Question, texts: Texts, reading: Reading, now: datetime, edit: Edit | None
) -> str:
    """Inside a write, on a question read inside it. Returns the text's revision."""
    draft = question.draft
    if draft and draft.texts == texts:
        return draft.revision
    if draft and edit and draft.revision not in edit.seen:
        raise Stale(draft)
    revision = (edit and edit.revision) or secrets.token_hex(8)
    row = {"texts": dict(texts), "state": _state_of(question, reading), "revision": revision, "saved_at": now}
    statement, key = (_CHANGE, "of") if draft else (_ADD, "exercise_id")
    statement.run(session, **row, **{key: question.dealt.id})
    return revision


def _rename(session: Session, draft: Draft, edit: Edit | None) -> str:
    """Text typed back to what it was takes a new name, which shuts out a save that is still on its way."""
    if not (edit and edit.revision and draft.revision in edit.seen):
        return draft.revision
    _CHANGE.run(session, of=draft.exercise_id, revision=edit.revision)
    return edit.revision


def _state_of(question: Question, reading: Reading) -> DraftState:
    if reading.problems:
        return "unreadable"
    if len(reading.answers) == len(question.exercise.prompt.fields):
        return "complete"
    return "partial" if reading.answers else "empty"


def states(session: Session, work: Work) -> dict[int | None, DraftState]:
    """By item, how far the newest text has come. Items with none are left out."""
    rows = _STATES.rows(session, attempt=work.attempt_id)
    return {item_id: state for item_id, state in rows if state}
