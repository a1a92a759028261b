"""Alembic's entry point. codegendb hands it a connection that is already in a transaction."""

from alembic import context

if context.config.attributes.get("connection") is None:
    raise SystemExit("run migrations with `codegendb migrate`, which also remakes the views")

context.configure(connection=context.config.attributes["connection"], transactional_ddl=False)
context.run_migrations()
