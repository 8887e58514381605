"""Every table, one module a feature. Importing this package registers them all in `metadata`."""

from importlib import import_module
from pkgutil import iter_modules

from sqlmodel import SQLModel

metadata = SQLModel.metadata
# Named constraints let a later migration alter them on SQLite too.
metadata.naming_convention = {
    "pk": "pk_%(table_name)s",
    "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    "fk": "fk_%(table_name)s_%(column_0_N_name)s",
}

for module in iter_modules(__path__):
    import_module(f"{__name__}.{module.name}")
