"""A long export comes in parts, which any core can turn into rows and write."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from engine.application.rendering import Renderer
from engine.application.rows import Row, explanation_row
from engine.explainers.base import Style
from engine.explainers.evidence import Advice
from engine.explainers.styles import decode_reasons, find_styles
from engine.jobs import Jobs
from store.builds import Listed
from store.database import Database

if TYPE_CHECKING:
    from engine.explainers.rulebook import ListedRule

Part = Callable[[Renderer], Iterable[Row]]  # It must pickle, and so must a writer.
Writer = Callable[[list[Row]], bytes]
Block = tuple[int, bytes]  # a number of rows, and their text
PersonList = tuple[str, Row, list[Listed]]  # with their id, and its provenance
Advised = tuple[str, Row, list[Advice]]


def rows_of(db: Database, parts: Iterable[Part]) -> Generator[Row, None, None]:
    renderer = Renderer(db)
    for part in parts:
        yield from part(renderer)


def written(db: Database, parts: Iterable[Part], write: Writer) -> Iterator[Block]:
    here = partial(_block, Renderer(db), write)
    return Jobs(here, partial(_block_in_worker, db.path.resolve(), write)).map(parts)


def _block(renderer: Renderer, write: Writer, part: Part) -> Block:
    rows = list(part(renderer))
    return len(rows), write(rows)


@lru_cache(maxsize=1)
def _opened(path: Path) -> tuple[Database, Renderer]:
    db = Database(path)
    return db, Renderer(db)


def _block_in_worker(path: Path, write: Writer, part: Part) -> Block:
    db, renderer = _opened(path)
    with db.snapshot():  # Otherwise each recipe that is looked up would take a lock of its own.
        return _block(renderer, write, part)


def advice_rows(
    styles: Sequence[Style[Any]], lists: Sequence[Advised], renderer: Renderer
) -> Iterator[Row]:
    cases = [(user, each) for user, _, advice in lists for each in advice]
    endings = [
        {"rank": rank, **provenance}
        for _, provenance, advice in lists
        for rank in range(1, len(advice) + 1)
    ]
    for explanations, ending in zip(renderer.explain_all(cases, styles), endings, strict=True):
        for explanation in explanations:
            row = explanation_row(explanation)
            row |= ending
            yield row


def stored_rows(names: list[str], lists: list[PersonList], renderer: Renderer) -> Iterator[Row]:
    decoded = [
        (user, provenance, [Advice(key, score, decode_reasons(text)) for key, score, text in rows])
        for user, provenance, rows in lists
    ]
    return advice_rows(find_styles(names), decoded, renderer)


def rule_rows(
    everyone: int, provenance: Row, rules: list["ListedRule"], renderer: Renderer
) -> Iterator[Row]:
    name_of = renderer.name_of
    for antecedents, target, holders, both, lift in rules:
        ids, names = zip(*map(name_of, antecedents), strict=True)
        id_, name = name_of(target)
        yield {
            "antecedents": ids,
            "consequent": id_,
            "antecedent_names": names,
            "consequent_name": name,
            "people": holders,
            "both": both,
            "support": _share(both, everyone),
            "confidence": _share(both, holders),
            "lift": round(lift, 6),
            **provenance,
        }


@lru_cache(maxsize=1 << 14)
def _share(part: int, total: int) -> float:
    return round(part / total, 6)
