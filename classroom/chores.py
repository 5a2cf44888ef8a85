"""What a server does with nobody asking. Every chore is safe to run in several processes at once."""

import logging
import time
from collections.abc import Callable
from datetime import datetime, timedelta

from sqlalchemy.orm import Session, sessionmaker

from classroom import expiry

log = logging.getLogger(__name__)

PAUSE_SECONDS = 2
CHORES: dict[Callable[[Session, datetime], object], timedelta] = {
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
