"""Students by topics: how many questions of the class's sets each got right at the first try."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from classroom.insight_scope import Scope
from exercises.contract import Topic
from exercises.registry import kinds
from models.answers import Dealt
from models.sets import Item
from models.work import Attempt, Score


@dataclass(frozen=True, slots=True)
class Tally:
    right: int = 0
    answered: int = 0

    @property
    def share(self) -> float:
        return self.right / self.answered if self.answered else 0.0


def summed(tallies: Iterable[Tally]) -> Tally:
    kept = list(tallies)
    return Tally(sum(each.right for each in kept), sum(each.answered for each in kept))


def topic_map(session: Session, scope: Scope, member_ids: Collection[int]) -> dict[int, dict[Topic, Tally]]:
    """By member, the topics in which they have answered anything."""
    fitted = select(Dealt.kind).where(
        Dealt.attempt_id == Score.attempt_id, Dealt.item_id == Score.item_id, Dealt.variant == 1
    )
    kind = func.coalesce(Item.kind, fitted.correlate(Score).scalar_subquery()).label("dealt_kind")
    rows = session.connection().execute(
        select(Attempt.member_id, kind, func.count().filter(Score.first_credit == 1), func.count())
        .select_from(Attempt)
        .join(Score)
        .join(Item, Item.id == Score.item_id)
        .where(Attempt.member_id.in_(member_ids), Attempt.set_id.in_(scope.set_ids))
        .where(Score.first_credit.is_not(None), ~Item.voided)
        .group_by(Attempt.member_id, "dealt_kind")
    )
    found: dict[int, dict[Topic, Tally]] = defaultdict(dict)
    for member_id, name, right, answered in rows:
        if name in kinds():
            own, topic = found[member_id], kinds()[name].topic
            own[topic] = summed([own.get(topic, Tally()), Tally(right, answered)])
    return found
