"""Throwaway databases."""

import os
from contextlib import contextmanager
from uuid import uuid4

import psycopg
from sqlalchemy import make_url

POSTGRES = os.environ.get("TEST_POSTGRES_URL")


@contextmanager
def fresh_database(folder, server=POSTGRES):
    name = f"cellbot_{uuid4().hex}"
    if not server:
        yield f"sqlite:///{folder}/{name}.db"
        return
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
    try:
        yield make_url(server).set(database=name).render_as_string(hide_password=False)
    finally:
        with psycopg.connect(server, autocommit=True) as admin:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
