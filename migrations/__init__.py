"""Alembic migrations of the database format."""
