"""This module holds one file to read, on disk or in an archive: its bytes
and its text, within limits."""

import gzip
import io
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import PurePosixPath
from typing import IO

from bs4 import UnicodeDammit

from store.errors import DataError

MB = 2**20
MAX_WHOLE = 1024 * MB  # a file that cannot be streamed: JSON, a page, an archive in an archive
MAX_LINE = 32 * MB
_BLOCK = 2**16

# After any byte order mark. Statistics mistake the few accents of a recipe for other alphabets.
_ENCODINGS = ["utf-8", "windows-1252", "latin-1"]
_DAMAGE = (EOFError, zlib.error, gzip.BadGzipFile, zipfile.BadZipFile, tarfile.TarError)


@dataclass(frozen=True)
class File:
    place: str  # for messages: "export.zip/soup/recipe.json"
    on_disk: str  # its full path, or that of the outermost archive that it is in
    name: PurePosixPath  # without any ".gz"
    open: Callable[[], IO[bytes]]
    neighbour: Callable[[str], "File | None"]  # finds a file by its path from this one's folder
    room: int  # the most bytes that it may unpack to
    named: bool = False  # given by the person, not found in a folder or an archive
    address: str = ""  # where it was downloaded from
    download_photo: Callable[[str], bytes | None] | None = None  # only a download has this

    def error(self, cause: str) -> DataError:
        return DataError(f"{self.place}: {cause}")

    @contextmanager
    def stream(self) -> Iterator[IO[bytes]]:
        with self._explained(), self.open() as stream:
            yield stream

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except _DAMAGE as error:
            raise self.error(f"it is cut short or damaged ({error}).") from error
        except NotImplementedError as error:  # zipfile's way of saying so
            raise self.error(
                f"it is packed in an unusual way ({error}). Unpack it first."
            ) from error
        except UnicodeError as error:
            raise self.error("its text is damaged or mixes encodings. Save it as UTF-8.") from error
        except OSError as error:
            raise self.error(f"it cannot be read ({error.strerror or error}).") from error

    @cached_property
    def head(self) -> bytes:
        with self.stream() as stream:
            return stream.read(_BLOCK)

    def content(self) -> bytes:
        if len(self.head) < _BLOCK:
            return self.head
        size = 0
        with self.stream() as stream:  # measured first, so that a refusal takes no memory
            while block := stream.read(MB):
                if (size := size + len(block)) > MAX_WHOLE:
                    raise self.error(
                        f"it is over the limit of {MAX_WHOLE // MB:,} MB for its kind."
                    )
        with self.stream() as stream:
            return stream.read()

    @cached_property
    def encoding(self) -> str:
        """Only the first lines that go beyond ASCII can tell."""
        with io.BytesIO(self.head) if len(self.head) < _BLOCK else self.stream() as stream:
            while _is_ascii(sample := stream.read(_BLOCK)):
                if not sample:
                    return "utf-8"
            if b"\0" not in sample:
                sample += stream.readline(MB)
        return UnicodeDammit(sample, user_encodings=_ENCODINGS).original_encoding or "utf-8"

    @cached_property
    def opening(self) -> str:
        """Enough of the text to recognise it by."""
        encoding = "ascii" if _is_ascii(self.head) else self.encoding
        return self.head.decode(encoding, "ignore").lstrip("\ufeff")

    @property
    def is_empty(self) -> bool:
        return len(self.head) < _BLOCK and self.opening.strip() in ("", "[]", "{}")

    def lines(self) -> Iterator[str]:
        with self.stream() as stream, io.TextIOWrapper(stream, self.encoding, newline="") as text:
            for line in iter(partial(text.readline, MAX_LINE), ""):
                if len(line) == MAX_LINE:
                    raise self.error(f"a line is over the limit of {MAX_LINE // MB} MB.")
                yield line.removeprefix("\ufeff")

    def text(self) -> str:
        content = self.content()
        with self._explained():
            return content.decode(self.encoding).lstrip("\ufeff")


def _is_ascii(sample: bytes) -> bool:
    return sample.isascii() and b"\0" not in sample  # UTF-16 is full of zeros
