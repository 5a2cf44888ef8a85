"""What a server does with nobody asking. Every chore is safe to run in several processes at once."""

import logging
import time
from collections.abc import Callable
from datetime import datetime, timedelta

from sqlalchemy.orm import Session, sessionmaker

from classroom import chances, closing, expiry, paper_dealing

log = logging.getLogger(__name__)

PAUSE_SECONDS = 2


def grade_what_has_closed(session: Session, now: datetime) -> None:
    # A few at a time, so that students who are still working have the processor.
    closing.settle(session, now, most=50)


CHORES: dict[Callable[[Session, datetime], object], timedelta] = {
    grade_what_has_closed: timedelta(0),
    chances.carry_on_counting: timedelta(0),
    paper_dealing.deal_waiting_papers: timedelta(0),
    expiry.clear_expired: timedelta(hours=1),
}


def run_forever(sessions: sessionmaker[Session], clock: Callable[[], datetime]) -> None:
    due = dict.fromkeys(CHORES, clock())
    while True:
        time.sleep(PAUSE_SECONDS)
        for chore, interval in CHORES.items():
            if due[chore] <= clock():
                try:
                    with sessions() as session:
                        chore(session, clock())
                except Exception:
                    log.exception("%s failed, and will be tried again", chore.__name__)
                due[chore] = clock() + interval
