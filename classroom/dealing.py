"""Which exercise an item of a set becomes, for a student or for a version on paper."""

import hmac
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from classroom import mastery
from classroom.materials_content import source_of
from classroom.materials_support import faults_as_unsuitable
from exercises.exercise import Exercise, deal
from exercises.registry import kinds
from exercises.source import Source, Unsuitable
from models.answers import Dealt
from models.courses import Member
from models.sets import ExerciseSet, Item
from models.work import Attempt

SEEDS_TO_TRY = 3
# The rarest mistakes show on about one variant in ten.
TRIES_TO_EXPOSE = 120
# Set in every graded seed, which puts it far beyond any that a practice address takes.
_HIGH_BIT = 1 << 256


@dataclass(frozen=True, slots=True)
class Variant:
    exercise: Exercise
    level: int
    seed: int
    """Secret: no page for students shows it."""
    stands_in: bool = False
    """Whether it is built in, because the teacher's material yielded none."""


def deal_item(
    session: Session,
    exercise_set: ExerciseSet,
    item: Item,
    to: Member | str,
    variant: int = 1,
    *,
    own: bool = False,
) -> Variant:
    """The same arguments always give the same exercise. It stores nothing.

    `to` is a student, or a label such as "A" or "preview". In a set that is the same for all, everyone shares
    the first variant, unless `own` is given. Where the teacher's material yields no variant, a label gets
    `Unsuitable`, and a student gets built-in material so that they can carry on.
    """
    kind, level = (item.kind, item.level) if item.kind else _weak_kind(session, exercise_set, item, to)
    if exercise_set.same_for_all and variant == 1 and not own:
        whose = "everyone"
    else:
        whose = f"label {to}" if isinstance(to, str) else f"member {to.id}"
    digest = hmac.digest(exercise_set.seed.encode(), f"{item.id} {variant} {whose}".encode(), "sha256")
    first = int.from_bytes(digest) | _HIGH_BIT
    source = source_of(session, exercise_set.course, item.material_id)
    for seed in range(first, first + SEEDS_TO_TRY):
        try:
            with faults_as_unsuitable(source):
                return Variant(deal(kind, level, seed, source, item.expose, TRIES_TO_EXPOSE), level, seed)
        except Unsuitable:
            if isinstance(to, str) and seed == first + SEEDS_TO_TRY - 1:
                raise
    built_in = deal(kind, level, first, Source(source.depth_counts), item.expose)
    return Variant(built_in, level, first, stands_in=item.material_id is not None)


def _weak_kind(session: Session, exercise_set: ExerciseSet, item: Item, to: Member | str) -> tuple[str, int]:
    """The weakest kind that no other such item has taken. Once dealt, an item keeps its kind and level."""
    fitted = [other.id for other in exercise_set.items if other.kind is None]
    if isinstance(to, str) or to.user_id is None:
        return list(kinds())[fitted.index(item.id) % len(kinds())], item.level
    dealt = session.execute(
        select(Dealt.item_id, Dealt.kind, Dealt.level)
        .join(Attempt)
        .where(Attempt.set_id == exercise_set.id, Attempt.member_id == to.id)
        .where(Dealt.variant == 1, Dealt.item_id.in_(fitted))
    )
    chosen = {item_id: (kind, level) for item_id, kind, level in dealt}
    taken = {kind for kind, _ in chosen.values()}
    return chosen.get(item.id) or min(mastery.weakest(session, to.user_id), key=lambda weak: weak[0] in taken)
