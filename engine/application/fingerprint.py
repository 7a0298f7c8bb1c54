"""Tells when the code that computed something stored has changed, as it may on an upgrade."""

import os
import zlib
from pathlib import Path

_ENGINE = Path(__file__).parents[1]


def fingerprint(*packages: str) -> int:
    """Of the source and data files in some of the engine's packages."""
    checksum = 0
    for package in packages:
        for folder, inner, names in os.walk(_ENGINE / package):
            inner[:] = sorted(name for name in inner if name != "__pycache__")
            for name in sorted(names):
                checksum = zlib.crc32(Path(folder, name).read_bytes(), checksum)
    return checksum
