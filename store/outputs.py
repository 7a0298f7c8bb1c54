"""Every file that whydish writes goes through here, so that none is half written or harmful."""

import os
import re
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from store.errors import DataError

_SIDE_FILE = re.compile(r"-(wal|shm|journal)$", re.IGNORECASE)
_SCRATCH = ".whydish-partial-"  # The writer's process id follows.
# Standard input closes when the writer ends, however it ends.
_REMOVER = "import shutil, sys; sys.stdin.read(); shutil.rmtree(sys.argv[1], ignore_errors=True)"


def is_database(path: Path) -> bool:
    """Tell whether a file is any program's SQLite database."""
    if not path.is_file():
        return False
    # Closing a file drops the locks that this process has on it, so one in use is never opened.
    if Path(f"{path.resolve()}-shm").exists():
        return True
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"


def check_output(path: Path, *, overwrite: bool = True) -> None:
    """Raise `DataError` unless the file can be written without harm."""
    real = Path(os.path.realpath(path))
    if real.exists() and not overwrite:
        raise DataError(f"{path} exists already. Choose another name.")
    if is_database(real):
        raise DataError(f"{path} is a database. Choose another name.")
    if is_database(owner := Path(_SIDE_FILE.sub("", str(real)))):
        raise DataError(f"{path} belongs to the database {owner}. Choose another name.")
    if real.is_dir():
        raise DataError(f"{path} is a folder. Give the name of a file.")
    if real.exists() and not real.stat().st_mode & stat.S_IWUSR:
        raise DataError(f"{path} is read-only. Make it writable, or choose another name.")


@contextmanager
def output_file(path: Path, *, overwrite: bool = True) -> Iterator[Path]:
    """Give a scratch file to write, which takes the place of `path` when the block ends well.

    A file that is replaced keeps its permissions and its group.
    """
    check_output(path, overwrite=overwrite)
    real = Path(os.path.realpath(path))
    if not real.parent.is_dir():
        raise DataError(f"{path} cannot be written: its folder does not exist.")
    with scratch_folder(real.parent) as folder:
        partial = folder / real.name
        yield partial
        check_output(path, overwrite=overwrite)  # The work may have taken minutes.
        with partial.open("rb+") as file:
            os.fsync(file.fileno())
        if real.exists():
            _inherit_access(partial, real.stat())
        partial.replace(real)


def _inherit_access(path: Path, old: os.stat_result) -> None:
    mode = stat.S_IMODE(old.st_mode)
    if sys.platform != "win32" and path.stat().st_gid != old.st_gid:
        try:
            os.chown(path, -1, old.st_gid)
        except PermissionError:
            mode &= ~stat.S_IRWXG  # Another group must not gain what that one had.
    path.chmod(mode)


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """Give a private folder, which a small process removes even if this one is killed."""
    import subprocess
    import tempfile

    _remove_abandoned(parent)
    try:
        folder = tempfile.mkdtemp(prefix=f"{_SCRATCH}{os.getpid()}-", dir=parent)
    except OSError as error:
        raise DataError(f"Nothing can be written in {parent}: {error.strerror}.") from error
    remover = [sys.executable, "-I", "-S", "-c", _REMOVER, folder]
    with subprocess.Popen(remover, stdin=subprocess.PIPE, start_new_session=True):
        yield Path(folder)


def _remove_abandoned(parent: Path) -> None:
    """A power cut stops the remover too."""
    for folder in parent.glob(f"{_SCRATCH}*"):
        import shutil

        import psutil

        with suppress(ValueError):
            if not psutil.pid_exists(int(folder.name.removeprefix(_SCRATCH).partition("-")[0])):
                shutil.rmtree(folder, ignore_errors=True)
