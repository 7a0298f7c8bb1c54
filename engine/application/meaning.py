"""This module runs the sentence encoder: getting it,
and keeping this database's recipes indexed by it."""

import shutil
from functools import cached_property
from typing import TYPE_CHECKING

from engine.matching import encoder
from engine.progress import Progress
from store import settings, vectors
from store.database import Database
from store.errors import DataError

if TYPE_CHECKING:
    from engine.matching.indexing import Indexer


class Meaning:
    """Only `download` uses the network."""

    megabytes = encoder.MEGABYTES

    def __init__(self, db: Database, progress: Progress) -> None:
        self._db, self._progress = db, progress
        self._started_at: int | None = None  # the revision of the recipes

    def is_downloaded(self) -> bool:
        return encoder.is_downloaded()

    def download(self) -> None:
        """Fetch the encoder into the user's cache, unless a sound one is there already."""
        if encoder.load_encoder():
            return
        if encoder.is_downloaded():
            shutil.rmtree(encoder.encoder_folder())
        self._progress(f"Downloading the encoder ({self.megabytes} MB)", 0, None)
        encoder.download()

    def waiting(self) -> int:
        """Count the recipes that are not indexed yet."""
        return vectors.waiting_count(self._db)

    def index(self) -> int:
        """Index every waiting recipe now, and count them. It can be stopped and resumed."""
        if (loaded := encoder.load_encoder()) is None:
            raise DataError(
                "The encoder is missing or damaged. `whydish get encoder` downloads it."
            )
        return self.indexer.run(loaded, self._progress)

    def index_in_background(self) -> None:
        """Without the encoder, this does nothing."""
        revision = settings.revision(self._db)
        if revision == self._started_at or not self.is_downloaded():
            return
        self._started_at = revision
        # Loading it takes a quarter of a second, and most requests do without it.
        if self.waiting() and (loaded := encoder.load_encoder()):
            self.indexer.start(loaded)

    @cached_property
    def indexer(self) -> "Indexer":
        from engine.matching.indexing import Indexer

        return Indexer(self._db)
