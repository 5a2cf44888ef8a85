"""What a server does with nobody asking. Every chore is safe to run in several processes at once."""

import logging
import time
from collections.abc import Callable
from datetime import datetime, timedelta

from sqlalchemy.orm import Session, sessionmaker

from classroom import chances, closing, erasing, expiry, paper_dealing, regrading, reserves, scores

log = logging.getLogger(__name__)

PAUSE_SECONDS = 2


def grade_what_has_closed(session: Session, now: datetime) -> None:
    # A few at a time, so that students who are still working have the processor.
    closing.settle(session, now, most=50)


CHORES: dict[Callable[[Session, datetime], object], timedelta] = {
    grade_what_has_closed: timedelta(0),
    scores.carry_on_rescoring: timedelta(0),
    chances.carry_on_counting: timedelta(0),
    paper_dealing.deal_waiting_papers: timedelta(0),
    regrading.carry_on: timedelta(0),
    erasing.carry_on: timedelta(0),
    reserves.deal_ahead: timedelta(seconds=10),
    reserves.clear_unused: timedelta(hours=1),
    expiry.clear_expired: timedelta(hours=1),
}


def run_forever(sessions: sessionmaker[Session], clock: Callable[[], datetime]) -> None:
    """A chore returns something true while it is in the middle of a long job, and then there is no pause."""
    due, busy = dict.fromkeys(CHORES, clock()), False
    while True:
        time.sleep(0 if busy else PAUSE_SECONDS)
        busy = False
        for chore, interval in CHORES.items():
            if due[chore] <= clock():
                unfinished = False
                try:
                    with sessions() as session:
                        unfinished = bool(chore(session, clock()))
                except Exception:
                    log.exception("%s failed, and will be tried again", chore.__name__)
                busy |= unfinished
                due[chore] = clock() if unfinished else clock() + interval
