"""Run by Alembic, inside the transaction that `app.infrastructure.store.schema.migrate` holds."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()
