import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from models.migrations import FOLDER
from models.schema import all_tables

pytestmark = pytest.mark.storage


def test_the_migrations_make_the_tables_that_the_models_describe(site):
    assert compare_metadata(MigrationContext.configure(site.db.connection()), all_tables()) == []


def test_the_migrations_make_no_table_that_reuses_ids(site):
    """Alembic's comparison overlooks this."""
    connection = site.db.connection()
    numbered = {table.name for table in all_tables().sorted_tables if "id" in table.c}
    query = {
        "sqlite": "SELECT name FROM sqlite_schema WHERE sql LIKE '% AUTOINCREMENT%'",
        "postgresql": "SELECT table_name FROM information_schema.columns WHERE column_default ~ '^nextval'",
    }
    assert set(connection.exec_driver_sql(query[connection.dialect.name]).scalars()) == numbered


def test_the_files_are_named_for_their_revisions_in_order():
    newest_first = [script.revision for script in ScriptDirectory(FOLDER).walk_revisions()]
    assert sorted((file.name[:4] for file in FOLDER.glob("versions/*.py")), reverse=True) == newest_first
