"""Dealing papers, a little at a time, from random seeds that owe nothing to the set's own."""

import hashlib
import json
import secrets
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from itertools import cycle
from typing import Any

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from classroom import mastery
from classroom.dealing import deal_item
from classroom.materials_content import source_of
from classroom.materials_support import faults_as_unsuitable
from classroom.submitting import stored_form
from exercises.exercise import Exercise, deal
from exercises.registry import kinds
from exercises.source import Source, Unsuitable
from models.courses import Course, Member
from models.database import writing
from models.paper import Paper, Printing
from models.sets import ExerciseSet, Item

SECONDS_A_TURN = 1.0
TRIES_TO_DIFFER = 6


def described(session: Session, exercise_set: ExerciseSet, item: Item) -> dict[str, Any]:
    """An item as a printing keeps it. `online` is the fingerprint of the variant that all students share."""
    online = ""
    if exercise_set.same_for_all and item.kind:
        with suppress(Unsuitable):
            online = _fingerprint(deal_item(session, exercise_set, item, "everyone").exercise)
    kept = ("kind", "level", "points", "expose", "material_id")
    return {name: getattr(item, name) for name in kept} | {"online": online}


def deal_waiting_papers(session: Session, _now: datetime) -> None:
    """The chore. The pause between its turns leaves most of the processor to students."""
    waiting = select(Printing.id).where(Printing.waiting > 0).order_by(Printing.waiting).limit(1)
    if printing_id := session.scalar(waiting):
        deal_papers(session, printing_id, SECONDS_A_TURN)


def deal_papers(session: Session, printing_id: int, seconds: float) -> None:
    """At least one more paper, and as many as the time allows. Of two processes at once, the first counts."""
    printing = session.get(Printing, printing_id, populate_existing=True)
    if printing is None:
        return
    course, items, waiting = session.get_one(Course, printing.course_id), printing.items, printing.waiting
    sources = [source_of(session, course, item["material_id"]) for item in items]
    papers = session.execute(
        select(Paper.id, Paper.number, Paper.fingerprints, Member.user_id)
        .outerjoin(Member)
        .where(Paper.printing_id == printing_id)
        .order_by(Paper.number)
    ).all()
    seen = {item["online"] for item in items}.union(*(paper.fingerprints for paper in papers))
    end, dealt, stand_ins = time.monotonic() + seconds, [], []
    for paper in papers[printing.count - waiting :]:
        exercises: list[Exercise] = []
        for (kind, level), item, source in zip(
            _kinds(session, items, paper.user_id), items, sources, strict=True
        ):
            exercise = _unseen(kind, level, source, item["expose"], seen)
            if item["material_id"] and (exercise is None or not (source.dataset or source.tree)):
                stand_ins.append([paper.number, len(exercises) + 1])
            built_in = Source(source.depth_counts)
            exercises.append(exercise or deal(kind, level, secrets.randbits(256), built_in, item["expose"]))
            seen.add(_fingerprint(exercises[-1]))
        stored = {
            "questions": list(map(stored_form, exercises)),
            "fingerprints": list(map(_fingerprint, exercises)),
        }
        dealt.append({"id": paper.id} | stored)
        if time.monotonic() > end:
            break
    with writing(session):
        printing = session.get(Printing, printing_id)
        if dealt and printing and printing.waiting == waiting:
            session.execute(update(Paper), dealt)
            printing.waiting -= len(dealt)
            printing.stand_ins = printing.stand_ins + stand_ins


def _kinds(
    session: Session, items: Sequence[dict[str, Any]], user_id: int | None
) -> Iterator[tuple[str, int]]:
    """A fitted item takes the student's next weakest kind, or on a paper for anyone the next to be taught."""
    fitted = any(item["kind"] is None for item in items)
    weakest, taught = cycle(mastery.weakest(session, user_id) if fitted and user_id else ()), cycle(kinds())
    for item in items:
        yield (item["kind"], item["level"]) if item["kind"] else next(weakest, (next(taught), item["level"]))


def _unseen(kind: str, level: int, source: Source, expose: Sequence[str], seen: set[str]) -> Exercise | None:
    """A variant that no other paper has, unless the material has run out of them. It may yield none."""
    exercise = None
    for _ in range(TRIES_TO_DIFFER):
        with suppress(Unsuitable), faults_as_unsuitable(source):
            exercise = deal(kind, level, secrets.randbits(256), source, expose)
            if _fingerprint(exercise) not in seen:
                break
    return exercise


def _fingerprint(exercise: Exercise) -> str:
    text = json.dumps([exercise.kind.name, exercise.to_json()], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:12]
