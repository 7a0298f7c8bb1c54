"""Tells when the code that computed something stored has changed, as it may on an upgrade."""

import zlib
from pathlib import Path

_ENGINE = Path(__file__).parents[1]


def fingerprint(*packages: str) -> int:
    """Of the source and data files in some of the engine's packages."""
    paths = [path for package in packages for path in (_ENGINE / package).rglob("*.*")]
    kept = sorted(path for path in paths if path.suffix != ".pyc" and path.is_file())
    return zlib.crc32(b"".join(path.read_bytes() for path in kept))
