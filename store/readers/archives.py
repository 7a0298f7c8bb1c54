"""Finds the files in folders and archives, within limits, and never writes anything."""

import gzip
import io
import os
import posixpath
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any, cast

from store.errors import DataError
from store.readers.files import MAX_WHOLE, MB, File
from store.text import clean_text

MAX_FILE = 4096 * MB  # on disk, and all that one archive unpacks to
MAX_RATIO = 200  # Food.com's files shrink 3 to 6 times
MAX_NESTING = 5


def files_in(path: Path | File) -> Iterator[File]:
    """Give every plain file at a path, with folders walked and archives opened."""
    if isinstance(path, File):
        yield from _unpacked(path)
        return
    try:
        if not path.is_dir():
            yield from _unpacked(replace(_on_disk(path), named=True))
            return
        for folder, folders, names in os.walk(path, onerror=_raise):
            folders[:] = sorted(name for name in folders if not _is_hidden(name))
            for name in sorted(names):
                if not _is_hidden(name) and Path(folder, name).is_file():
                    yield from _unpacked(_on_disk(Path(folder, name)))
    except FileNotFoundError as error:
        raise DataError(f"{clean_text(str(path))}: there is no such file or folder.") from error
    except OSError as error:
        place = clean_text(str(error.filename or path))
        raise DataError(f"{place}: it cannot be read ({error.strerror}).") from error


def _raise(error: OSError) -> None:
    raise error


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "~$", "__MACOSX"))


def _on_disk(path: Path) -> File:
    def neighbour(relative: str) -> File | None:
        # Most names are guesses, which pathlib takes ten times as long to rule out.
        if not os.path.isfile(os.path.join(folder, relative)):  # noqa: PTH113, PTH118
            return None
        found = (folder / relative).resolve()
        return _on_disk(found) if found.is_relative_to(folder.resolve()) else None

    folder, size = path.parent, path.stat().st_size
    room = min(MAX_FILE, max(size * MAX_RATIO, 64 * MB))
    name, full = PurePosixPath(path.name), os.path.realpath(path).encode(errors="replace").decode()
    file = File(clean_text(str(path)), full, name, lambda: path.open("rb"), neighbour, room)
    if size > MAX_FILE:
        raise file.error(f"it is over the limit of {MAX_FILE // MB:,} MB.")
    if not path.is_file():  # a pipe can be read only once
        with file.stream() as stream:
            content = stream.read(MAX_WHOLE + 1)
        if len(content) > MAX_WHOLE:
            raise file.error(f"it is over the limit of {MAX_WHOLE // MB:,} MB for a pipe.")
        return replace(file, open=partial(io.BytesIO, content), room=MAX_FILE)
    return file


def _unpacked(file: File, depth: int = 0) -> Iterator[File]:
    is_gzip, is_zip = file.head.startswith(b"\x1f\x8b"), file.head.startswith(b"PK\x03\x04")
    is_tar = file.head.startswith((b"ustar\0", b"ustar  \0"), 257)  # not mustard or custard
    if not (is_gzip or is_zip or is_tar):
        yield file
        return
    if depth == MAX_NESTING:
        raise file.error(f"it is over the limit of {MAX_NESTING} archives inside each other.")
    if is_gzip:
        name = PurePosixPath(file.name.name.removesuffix(".gz"))
        inner = replace(file, name=name, open=lambda: io.BufferedReader(_Gunzipped(file), MB))
        yield from _unpacked(inner, depth + 1)
        return
    # Seeking in packed data unpacks it again, so an inner archive is held in memory.
    with file.stream() as stream:
        source = io.BytesIO(file.content()) if depth else stream
        members = _zip_members(file, source) if is_zip else _tar_members(source)
        if "xl/workbook.xml" in members:
            _archived(file, members)
            yield file
            return
        for member in _archived(file, members):
            yield from _unpacked(member, depth + 1)


_Members = dict[str, tuple[int, Callable[[], IO[bytes]]]]  # by name: size, and how to open


def _zip_members(file: File, stream: IO[bytes]) -> _Members:
    def open_member(info: zipfile.ZipInfo) -> IO[bytes]:
        # Other methods unpack without bound in one step, whatever size the archive declares.
        if info.flag_bits & 1 or info.compress_type not in (0, zipfile.ZIP_DEFLATED):
            raise file.error("it has a password or an unusual compression. Unpack it first.")
        return archive.open(info)

    archive = zipfile.ZipFile(stream)
    return {
        info.filename.replace("\\", "/"): (info.file_size, partial(open_member, info))
        for info in archive.infolist()
        if not info.is_dir()
    }


def _tar_members(stream: IO[bytes]) -> _Members:
    def open_member(info: tarfile.TarInfo) -> IO[bytes]:
        return cast(IO[bytes], archive.extractfile(info))

    archive = tarfile.TarFile(fileobj=stream)
    return {
        posixpath.normpath(info.name): (info.size, partial(open_member, info))
        for info in archive
        if info.isfile()
    }


def _archived(archive: File, members: _Members) -> list[File]:
    total = sum(size for size, _ in members.values())
    if total > archive.room:
        raise _too_large(archive)

    def neighbour(folder: str, relative: str) -> File | None:
        return files.get(posixpath.normpath(posixpath.join(folder, relative)))

    files = {
        name: File(
            f"{archive.place}/{clean_text(name)}",
            archive.on_disk,
            PurePosixPath(posixpath.basename(name)),
            open_member,
            partial(neighbour, posixpath.dirname(name)),
            room=archive.room * size // max(total, 1),  # shared, so that nesting gains nothing
        )
        for name, (size, open_member) in sorted(members.items())
        if not any(_is_hidden(part) for part in name.split("/") if part not in (".", ".."))
    }
    return list(files.values())


def _too_large(file: File) -> DataError:
    return file.error(
        f"it unpacks to more than the limit ({MAX_FILE // MB:,} MB, or {MAX_RATIO} times its size)."
    )


class _Gunzipped(io.RawIOBase):
    """Counts as it unpacks, because gzip does not declare a size that can be trusted."""

    def __init__(self, file: File) -> None:
        self._file = file
        self._packed = file.open()
        self._unpacked = gzip.GzipFile(fileobj=self._packed)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        count = self._unpacked.readinto(buffer)
        if self._unpacked.tell() > self._file.room:
            raise _too_large(self._file)
        return count

    def close(self) -> None:
        self._unpacked.close()
        self._packed.close()
        super().close()
