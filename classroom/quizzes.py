"""Starting a quiz and handing it in. Grading comes afterwards, in `classroom.closing`."""

import hmac
from datetime import datetime, timedelta

from sqlalchemy.orm import Session

from classroom import reserves, throttle
from classroom.refusal import Refused
from classroom.work import Closed, Work, begin, change_attempt
from models.database import writing

# Counted for each signed-in student, so one student's guesses never lock out another.
CODE_GUESSES = throttle.Limit("access-code", 10, timedelta(minutes=2))


class WrongCode(Refused):
    def __init__(self) -> None:
        super().__init__("That is not the access code. Check it and try again.")


def start(session: Session, work: Work, access_code: str, now: datetime) -> Work:
    """Starts the student's clock. Pressed again, it changes nothing."""
    if work.exercise_set.mode != "quiz":
        raise Closed("Only a quiz has to be started.")
    with writing(session):
        work = work.afresh(session)
        if work.started:
            return work
        work.require_open(now)
        wanted, guesser = work.exercise_set.access_code, f"{work.exercise_set.id} {work.member.id}"
        if not wanted or hmac.compare_digest(_plain(access_code), _plain(wanted)):
            if wanted:
                throttle.check(session, CODE_GUESSES, guesser, now)
            work = begin(session, work, now)
            reserves.hand_out(session, work, now)
            return work
        throttle.spend(session, CODE_GUESSES, guesser, now)
    raise WrongCode


def hand_in(session: Session, work: Work, now: datetime) -> None:
    """Ends the quiz with the answers as saved. If it has ended already, nothing changes."""
    with writing(session):
        work = work.afresh(session)
        if work.exercise_set.mode != "quiz" or not work.started:
            raise Closed("Only a quiz that you have started can be handed in.")
        if not work.is_over(now):
            change_attempt(session, work.attempt_id, handed_in_at=now, unsettled_since=now)


def ended_at(work: Work, now: datetime) -> datetime | None:
    """When the student handed in or ran out of time, if they have."""
    return work.handed_in_at or work.deadline.closes_at if work.started and work.is_over(now) else None


def receipt(work: Work, now: datetime) -> str:
    """A code that student and staff both see once the quiz has ended. No student can invent it."""
    if ended_at(work, now) is None:
        return ""
    signed = f"receipt {work.attempt_id} {work.handed_in_at}"
    code = hmac.digest(work.exercise_set.seed.encode(), signed.encode(), "sha256").hex().upper()
    return f"{code[:4]}-{code[4:8]}"


def _plain(code: str) -> bytes:
    return "".join(code.casefold().split()).encode()
