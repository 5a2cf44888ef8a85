"""What becomes of a visitor's progress when they sign in."""

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session, aliased

from models.answers import Dealt, Slip
from models.learning import Skill
from models.people import User


def hand_over(session: Session, visitor_id: int, user_id: int) -> None:
    """Inside a write: gives the user all that the visitor did, and forgets the visitor."""
    own = aliased(Dealt)
    answered_by_both = Dealt.fingerprint.in_(select(own.fingerprint).where(own.user_id == user_id))
    session.execute(
        update(Dealt).where(Dealt.user_id == visitor_id, answered_by_both).values(fingerprint=None)
    )
    for table in (Dealt, Slip):
        session.execute(update(table).where(table.user_id == visitor_id).values(user_id=user_id))
    skills = {skill.kind: skill for skill in session.scalars(select(Skill).where(Skill.user_id == user_id))}
    for gained in session.scalars(select(Skill).where(Skill.user_id == visitor_id)).all():
        if skill := skills.get(gained.kind):
            skill.points = max(skill.points, gained.points)
            skill.answered += gained.answered
            skill.practised_at = max(skill.practised_at, gained.practised_at)
        else:
            gained.user_id = user_id
    session.execute(delete(User).where(User.id == visitor_id))
