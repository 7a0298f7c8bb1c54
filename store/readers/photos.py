"""This module reads a recipe's photo, from its own file or one beside it.

Only a download fetches one.
"""

import base64
import re
from urllib.parse import unquote

from store.readers.files import MB, File

MAX_PHOTO = 20 * MB
_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".JPG", ".JPEG", ".PNG")
_SIGNATURES = {
    "image/jpeg": rb"\xff\xd8\xff",
    "image/png": rb"\x89PNG",
    "image/gif": rb"GIF8",
    "image/webp": rb"(?s)RIFF....WEBP",
    "image/avif": rb"(?s)....ftypavif",
}


def media_type(photo: bytes) -> str | None:
    return next((name for name, start in _SIGNATURES.items() if re.match(start, photo)), None)


def _checked(photo: bytes) -> bytes | None:
    return photo if len(photo) <= MAX_PHOTO and media_type(photo) else None


def decoded_photo(encoded: str) -> bytes | None:
    try:
        return _checked(base64.b64decode(encoded))
    except ValueError:
        return None


def photo_at(file: File, address: str) -> bytes | None:
    """From a data: address, a path below the file's folder, or a browser's saved copy."""
    if address.startswith("data:"):
        return decoded_photo(address.partition(",")[2])
    if not address:
        return None
    if file.download_photo:
        return _checked(file.download_photo(address) or b"")
    path = unquote(address.partition("?")[0])
    name = path.rpartition("/")[2]
    folders = (f"{file.name.stem}_files", "attachments", "images")
    return _first(file, [path, *(f"{folder}/{name}" for folder in folders)])


def photo_named(file: File, *stems: str) -> bytes | None:
    return _first(file, [stem + suffix for stem in stems for suffix in _SUFFIXES])


def _first(file: File, paths: list[str]) -> bytes | None:
    for found in filter(None, map(file.neighbour, paths)):
        with found.stream() as stream:
            if photo := _checked(stream.read(MAX_PHOTO + 1)):
                return photo
    return None
