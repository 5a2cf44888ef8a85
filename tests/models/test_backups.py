import shutil
import sqlite3
import stat
from contextlib import closing

import pytest
from click.testing import CliRunner
from sqlalchemy import delete, select, text

from cli.data import opened
from cli.main import leafwalk
from models import migrations
from models.database import FILE_NAME, writing
from models.people import SignIn, User
from tests.support.site import START


def run(*arguments):
    return CliRunner().invoke(leafwalk, list(map(str, arguments)), catch_exceptions=False)


def add_user(data, name):
    with opened(data) as session, writing(session):
        session.add(user := User(role="student", name=name, created_at=START))
    return user.id


def names(data):
    with opened(data) as session:
        return session.scalars(select(User.name).order_by(User.id)).all()


def names_in(file):
    with closing(sqlite3.connect(file)) as connection:
        return [name for (name,) in connection.execute("SELECT name FROM users ORDER BY id")]


@pytest.fixture
def backup(data, tmp_path):
    add_user(data, "Earlier")
    assert run("backup", tmp_path / "backup.db", "--data", data).exit_code == 0
    add_user(data, "Later")
    return tmp_path / "backup.db"


@pytest.mark.storage
def test_restore_replaces_only_when_told_and_keeps_what_was_there(data, backup):
    refused = run("restore", backup, "--data", data)
    assert refused.exit_code == 1 and "--replace" in refused.output
    assert names(data) == ["Earlier", "Later"]
    assert run("restore", backup, "--data", data, "--replace").exit_code == 0
    assert names(data) == ["Earlier"]
    assert [names_in(kept) for kept in (data / "backups").iterdir()] == [["Earlier", "Later"]]


@pytest.mark.storage
def test_a_backup_is_private_and_overwrites_nothing(data, backup):
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    assert "exists already" in run("backup", backup, "--data", data).output
    assert names_in(backup) == ["Earlier"]


def test_backing_up_the_wrong_folder_is_an_error(tmp_path):
    assert "no Leafwalk database" in run("backup", tmp_path / "backup.db", "--data", tmp_path / "typo").output
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "spoil",
    [lambda sound: b"", lambda sound: b"name,email\n" * 200, lambda sound: sound[: len(sound) // 2]],
    ids=["empty", "text", "cut short"],
)
def test_a_bad_file_restores_nothing(data, backup, spoil):
    backup.write_bytes(spoil(backup.read_bytes()))
    refused = run("restore", backup, "--data", data, "--replace")
    assert refused.exit_code == 1 and "backup" in refused.output
    assert names(data) == ["Earlier", "Later"]


def test_a_damaged_database_can_be_restored_over_and_is_kept(data, backup):
    (data / FILE_NAME).write_bytes(b"damaged" * 1000)
    assert "--replace" in run("restore", backup, "--data", data).output
    assert run("restore", backup, "--data", data, "--replace").exit_code == 0
    assert names(data) == ["Earlier"]
    assert next(data.glob(f"damaged-*/{FILE_NAME}")).read_bytes() == b"damaged" * 1000


@pytest.mark.storage
def test_a_newer_database_is_refused(data):
    with opened(data) as session, writing(session):
        session.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(Exception, match="newer Leafwalk"):
        names(data)


@pytest.fixture
def add_revision(tmp_path, monkeypatch):
    def add(*lines):
        later = shutil.copytree(migrations.FOLDER, tmp_path / "migrations")
        head = f"from alembic import op\nrevision, down_revision = 'later', {migrations.newest_revision()!r}"
        (later / "versions" / "later.py").write_text("\n ".join([f"{head}\ndef upgrade():", *lines]))
        monkeypatch.setattr(migrations, "FOLDER", later)

    return add


@pytest.mark.storage
def test_an_upgrade_backs_up_first(data, add_revision):
    add_user(data, "Before")
    add_revision("op.execute(\"UPDATE users SET name = 'After'\")")
    assert names(data) == ["After"]
    assert [names_in(kept) for kept in (data / "backups").iterdir()] == [["Before"]]


@pytest.mark.storage
def test_a_failed_upgrade_changes_nothing(data, add_revision, monkeypatch):
    add_user(data, "Before")
    folder = migrations.FOLDER
    add_revision("op.execute(\"UPDATE users SET name = 'After'\")", "op.drop_table('secrets')", "1 / 0")
    with pytest.raises(ZeroDivisionError):
        names(data)
    monkeypatch.setattr(migrations, "FOLDER", folder)
    assert names(data) == ["Before"]


@pytest.mark.storage
def test_altering_a_table_keeps_the_rows_that_belong_to_it(data, add_revision):
    user_id = add_user(data, "Before")
    with opened(data) as session, writing(session):
        session.add(SignIn(token_hash="kept", user_id=user_id, expires_at=START))
    add_revision("with op.batch_alter_table('users') as users: users.alter_column('name', nullable=True)")
    with opened(data) as session, writing(session):
        assert session.scalar(select(SignIn.token_hash)) == "kept"
        session.execute(delete(User))
        assert session.scalar(select(SignIn.token_hash)) is None


@pytest.mark.storage
def test_an_erased_id_is_not_reused_after_a_restore(data, tmp_path, monkeypatch, new_postgres):
    erased = add_user(data, "Erased")
    with opened(data) as session, writing(session):
        session.execute(delete(User))
    run("backup", tmp_path / "backup.db", "--data", data)
    monkeypatch.setenv("LEAFWALK_DATABASE_URL", new_postgres() or "")
    run("restore", tmp_path / "backup.db", "--data", tmp_path / "new")
    assert add_user(tmp_path / "new", "Newcomer") > erased
