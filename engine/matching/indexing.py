"""Encodes the recipes that have no vector yet, best-known first."""

import atexit
import threading
from collections.abc import Iterator
from contextlib import suppress

from engine.matching.encoder import Encoder
from engine.matching.meaning import as_bytes
from engine.progress import Progress
from store import vectors
from store.database import Database
from store.errors import BusyError, WhydishError
from store.vectors import Unencoded

_BATCH = 64
_MOST_FOODS = 8
_COMMONPLACE = ("savoury", "mild", "cheap", "western", "hob", "oven")
_RETRY_SECONDS = 2


def describe(recipe: Unencoded) -> str:
    """Give the text whose meaning stands for a recipe's."""
    facts, name = recipe.facts, recipe.name
    foods = [food for food in facts.foods if food not in facts.staples and food not in name.lower()]
    kinds = [facet.partition(":")[2] for facet in facts.facets]
    details = [*(kind for kind in kinds if kind not in _COMMONPLACE), *foods[:_MOST_FOODS]]
    return " ".join(filter(None, [f"{name}.", ", ".join(details), recipe.description]))


class Indexer:
    """Each batch is saved as it is done, so indexing can be stopped and resumed at any time."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._stopping = threading.Event()
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None

    def run(self, encoder: Encoder, progress: Progress) -> int:
        """Index all that is waiting, and count it."""
        done, total = 0, vectors.waiting_count(self._db)
        progress("Indexing recipes by meaning", done, total)
        for batch in self._encoded_batches(encoder):
            vectors.save(self._db, batch)
            done += len(batch)
            progress("Indexing recipes by meaning", min(done, total), total)
        return done

    def start(self, encoder: Encoder) -> None:
        """Index in a thread, which ends when nothing is waiting or when the program does."""
        with self._lock:
            if not (self._thread and self._thread.is_alive()):
                self._stopping.clear()
                self._thread = threading.Thread(target=self._work, args=[encoder], daemon=True)
                atexit.register(self.stop)  # onnxruntime aborts if Python ends while it runs.
                self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self.wait()

    def wait(self) -> None:
        if self._thread:
            self._thread.join()

    def _work(self, encoder: Encoder) -> None:
        # Trouble with the database is reported by whatever the person does next.
        with suppress(WhydishError):
            for batch in self._encoded_batches(encoder):
                while not self._saved(batch) and not self._stopping.wait(_RETRY_SECONDS):
                    pass
        self._db.close()
        atexit.unregister(self.stop)

    def _saved(self, batch: list[tuple[Unencoded, bytes]]) -> bool:
        with suppress(BusyError), self._db.transaction(wait=0):
            vectors.save(self._db, batch)
            return True
        return False

    def _encoded_batches(self, encoder: Encoder) -> Iterator[list[tuple[Unencoded, bytes]]]:
        after = -1
        while not self._stopping.is_set():
            batch = vectors.waiting(self._db, after, _BATCH)
            if not batch and after < 0:
                return
            after = batch[-1].position if batch else -1  # Another pass finds what came meanwhile.
            yield [
                (recipe, as_bytes(encoder.encode(describe(recipe))))
                for recipe in batch
                if not self._stopping.is_set()
            ]
