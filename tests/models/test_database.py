import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import pytest
from sqlalchemy import delete, func, select
from sqlalchemy.exc import IntegrityError, StatementError

from models.database import CONNECTIONS, writing
from models.people import SignIn, User

pytestmark = pytest.mark.storage


def test_a_write_outside_a_transaction_is_refused(site):
    with pytest.raises(RuntimeError, match="writing"):
        site.db.execute(delete(User))


def test_a_failed_write_leaves_nothing(site):
    with pytest.raises(IntegrityError), writing(site.db):
        site.db.add(User(role="visitor", created_at=site.clock()))
        site.db.flush()
        site.db.add(SignIn(token_hash="x", user_id=999_999, expires_at=site.clock()))
    assert site.db.scalar(select(func.count(User.id))) == 0


def test_writers_see_each_others_changes(site):
    user_id = site.user("N").id

    def lengthen(_):
        with site.app.extensions["sessions"]() as session:
            user = session.get(User, user_id)
            with writing(session):
                user.name += "n"

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lengthen, range(40)))
    assert site.db.scalar(select(User.name)) == "N" + "n" * 40


def test_a_time_without_a_zone_is_refused(site):
    with pytest.raises(StatementError, match="time zone"):
        site.add(User(role="visitor", created_at=datetime.fromisoformat("2027-03-01T09:00")))


def test_writers_that_wait_leave_the_connections_to_readers(site):
    waiting = threading.Semaphore(0)

    def read_then_write(_):
        with site.app.extensions["sessions"]() as session:
            session.scalar(select(func.count(User.id)))
            waiting.release()
            with writing(session):
                session.add(User(role="visitor", created_at=site.clock()))

    with ThreadPoolExecutor(2 * CONNECTIONS) as pool, writing(site.db):
        pool.map(read_then_write, range(2 * CONNECTIONS))
        assert all(waiting.acquire(timeout=20) for _ in range(2 * CONNECTIONS))
    assert site.db.scalar(select(func.count(User.id))) == 2 * CONNECTIONS
