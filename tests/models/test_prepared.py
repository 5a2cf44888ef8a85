import pytest
from sqlalchemy import bindparam, insert, select, update
from sqlalchemy.exc import DBAPIError, IntegrityError

from models.answers import Dealt
from models.database import writing
from models.people import User
from models.prepared import Prepared
from models.schema import all_tables
from tests.support.furnishing import furnish

pytestmark = pytest.mark.storage


@pytest.fixture
def row(site, cast):
    dealt = {"kind": "walk", "level": 1, "seed": "'; --", "version": 1, "params": {"x₁": [None, "3.5"]}}
    return dealt | {"user_id": cast.student.user_id, "dealt_at": site.clock()}


def test_every_table_reads_as_it_does_through_sqlalchemy(site, cast):
    furnish(site, cast.course, cast.teacher, cast.assistant, cast.student)
    read = 0
    for table in all_tables().sorted_tables:
        query = select(table).order_by(*table.primary_key)
        rows = Prepared(query).rows(site.db)
        assert repr(rows) == repr([tuple(each) for each in site.db.execute(query)])
        read += len(rows)
    assert read > 30


def test_an_insert_stores_what_sqlalchemy_would_with_the_defaults(site, row):
    with writing(site.db):
        added = Prepared(insert(Dealt).returning(Dealt.id)).scalar(site.db, **row)
        site.db.execute(insert(Dealt), row)
    ours, theirs = site.db.execute(select(Dealt.__table__).order_by(Dealt.id))
    assert ours.id == added and ours[1:] == theirs[1:] and ours.variant == 1


def test_an_update_sets_only_the_columns_that_each_run_names(site, row):
    dealt, change = site.add(Dealt(**row)), Prepared(update(Dealt).where(Dealt.id == bindparam("which")))
    with writing(site.db):
        change.run(site.db, which=dealt.id, level=2)
        change.run(site.db, which=dealt.id, key_shown=True)
    assert site.db.execute(select(Dealt.level, Dealt.key_shown, Dealt.kind)).one() == (2, True, "walk")


def test_a_missing_value_is_not_taken_for_null(site):
    with pytest.raises(Exception, match="which"):
        Prepared(select(Dealt.id).where(Dealt.id == bindparam("which"))).rows(site.db)


def test_a_failure_is_sqlalchemys_error_without_the_values_and_undoes_the_write(site, row):
    add = Prepared(insert(Dealt))
    with pytest.raises(IntegrityError) as failure, writing(site.db):
        add.run(site.db, **row)
        add.run(site.db, **row | {"user_id": 999_999})
    assert "3.5" not in str(failure.value)
    assert site.db.scalar(select(Dealt.id)) is None


def test_a_broken_connection_is_reported_and_replaced(site, cast):
    names = Prepared(select(User.name))
    with site.app.extensions["sessions"]() as session:
        session.connection().connection.driver_connection.close()
        with pytest.raises(DBAPIError):
            names.rows(session)
    with site.app.extensions["sessions"]() as session:
        assert ("Test Student",) in names.rows(session)
