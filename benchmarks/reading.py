"""Counts the pages and Markdown files whose ingredients arrive whole, in each half of the sets.

python -m benchmarks.reading
"""

import gzip
import hashlib
import json
import re
import tempfile
import zipfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from markdown_it import MarkdownIt

from benchmarks.datasets import SHARED_DATA
from store.errors import DataError
from store.readers import read_paths
from store.records import Recipe
from store.text import fold

_LINK = re.compile(r" \((?:linked|see [^()]* recipe)\)")


def listed_in_markdown(path: Path) -> list[str]:
    """The list items under "Ingredients", as markdown-it parses them."""
    tokens = MarkdownIt().parse(path.read_text(encoding="utf-8").split("---", 2)[-1])
    lines, is_list, depth = [], False, 0
    for at, token in enumerate(tokens):
        if token.type == "heading_open" and token.tag in ("h1", "h2"):
            is_list = "ingredient" in tokens[at + 1].content.lower()
        depth += (token.type == "list_item_open") - (token.type == "list_item_close")
        if is_list and depth and token.children:
            parts = (each for each in token.children if each.type != "image")
            lines += "".join("\n" if p.type == "softbreak" else p.content for p in parts).split(
                "\n"
            )
    return lines


def published() -> Callable[[Path], list[str]]:
    with gzip.open(SHARED_DATA / "web/recipes.jsonl.gz") as file:
        lines = {
            (each["site"], each["file"]): each["ingredients"] for each in map(json.loads, file)
        }

    def expected(path: Path) -> list[str]:
        found = lines[path.parent.name, path.stem]
        return found.splitlines() if isinstance(found, str) else found

    return expected


def ingredients_in(path: Path) -> list[str]:
    try:
        recipes = [record for record in read_paths([path]) if isinstance(record, Recipe)]
    except DataError:
        return []
    return [_LINK.sub("", line) for recipe in recipes[:1] for line in recipe.ingredients]


def measure(name: str, expected: Callable[[Path], list[str]]) -> None:
    counts: dict[str, Counter[str]] = {"development": Counter(), "held out": Counter()}
    with zipfile.ZipFile(SHARED_DATA / name) as archive, tempfile.TemporaryDirectory() as folder:
        for member in archive.namelist():
            path = Path(archive.extract(member, folder))
            wanted, lines = list(filter(None, map(fold, expected(path)))), ingredients_in(path)
            whole = bool(wanted) and all(any(w in fold(line) for line in lines) for w in wanted)
            foods = [fold(line) for line in lines if not line.endswith(":")]
            exact = whole and all(any(w in line for w in wanted) for line in foods)
            half = "held out" if hashlib.sha256(member.encode()).digest()[0] % 2 else "development"
            counts[half].update(files=1, whole=int(whole), exact=int(exact))
    for half, count in counts.items():
        print(f"{name}, {half}: {dict(count)}")


if __name__ == "__main__":
    measure("web/pages.zip", published())
    measure("formats/markdown.zip", listed_in_markdown)
