"""Alembic migrations. A released one is never edited: a change of schema is a new one."""
