"""Alembic's entry point. The caller supplies the connection and commits."""

from alembic import context

from models.schema import all_tables

context.configure(
    connection=context.config.attributes["connection"], target_metadata=all_tables(), render_as_batch=True
)
context.run_migrations()
