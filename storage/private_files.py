"""Files and folders that only their owner can read, whatever the umask."""

from contextlib import suppress
from pathlib import Path

OWNER_ONLY = 0o700


def make_folder(folder: Path) -> None:
    """With the parents that are missing. A folder that is there is left as it is."""
    for missing in reversed([each for each in (folder, *folder.parents) if not each.exists()]):
        missing.mkdir(OWNER_ONLY, exist_ok=True)


def restrict(path: Path) -> None:
    """Takes away the group's and others' rights, if it is there and this user may change them."""
    with suppress(OSError):
        path.chmod(path.stat().st_mode & OWNER_ONLY)


def prepare_sqlite_file(file: Path) -> None:
    """Call it before connecting. SQLite gives the files that it adds the mode of the database."""
    real = file.resolve()
    # Only a new file is opened: closing a descriptor would drop the locks that SQLite holds on it.
    with suppress(OSError):  # Connecting reports any other cause.
        real.touch(0o600, exist_ok=False)
    for suffix in ("", "-wal", "-shm"):
        restrict(Path(f"{real}{suffix}"))
