"""A database of each released format opens whole, on SQLite or restored into PostgreSQL."""

import json
import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner
from sqlalchemy import func, select

from app import create_app
from classroom import regrades
from cli.main import leafwalk
from models.migrations import newest_revision
from models.schema import all_tables
from tests.frozen.freeze import DATABASES
from tests.support.accounts import is_signed_in, sign_in
from tests.support.pages import first_student, pages_of
from tests.support.records import run_jobs
from tests.support.site import Clock, Site

pytestmark = pytest.mark.storage


@pytest.fixture(params=sorted(DATABASES.glob("*.sql")), ids=lambda dump: dump.stem)
def dump(request):
    return request.param


@pytest.fixture
def facts(dump):
    return json.loads(dump.with_suffix(".json").read_text("utf-8"))


@pytest.fixture
def old_file(dump, tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
        connection.executescript(dump.read_text("utf-8"))
    return tmp_path / "old.db"


@pytest.fixture
def thawed(old_file, data):
    restored = CliRunner().invoke(leafwalk, ["restore", str(old_file), "--data", str(data)])
    assert restored.exit_code == 0, restored.output
    clock = Clock()
    site = Site(create_app(data, clock), clock)
    yield site
    site.db.close()
    site.db.get_bind().dispose()


@pytest.fixture
def teacher(thawed, facts):
    client = thawed.client()
    sign_in(client, facts["login"])
    assert is_signed_in(client)
    return client


def test_the_newest_format_is_frozen():
    assert (DATABASES / f"{newest_revision()}.sql").exists(), "Run python -m tests.frozen.freeze"


def test_no_row_is_lost(old_file, thawed):
    with closing(sqlite3.connect(old_file)) as old:
        names = {name for (name,) in old.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")}
        for name in names - {"alembic_version", "sqlite_sequence"}:
            [(count,)] = old.execute(f"SELECT count(*) FROM {name}")
            assert thawed.db.scalar(select(func.count()).select_from(all_tables().tables[name])) == count, (
                name
            )


def test_the_gradebooks_are_the_same(teacher, facts):
    assert {address: teacher.get(address).text for address in facts["downloads"]} == facts["downloads"]


def test_every_page_opens(thawed, teacher, facts):
    student = thawed.client(first_student(thawed, facts["demo"]))
    addresses = pages_of(thawed, facts["demo"])[0].values()
    statuses = [client.get(address).status_code for client in (teacher, student) for address in addresses]
    assert max(statuses) < 500 and statuses.count(200) > len(addresses) / 2


def test_a_regrade_changes_no_mark(thawed, facts):
    regrade = regrades.start(thawed.db, facts["demo"], None, thawed.clock())
    run_jobs(thawed)
    assert regrade.answers > 50 and not any(regrade.outcomes.values())
