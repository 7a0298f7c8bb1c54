"""This module reads recipes in Markdown or plain text, as people keep them in notes: Obsidian,
Chowdown, RecipeMD."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from store.link_text import link_to
from store.readers import plain_recipe
from store.readers.assembly import Record, or_skipped
from store.readers.blocks import Block
from store.readers.documents import Fields, split_front_matter
from store.readers.files import MB, File
from store.readers.ingredient_titles import lists_ingredients
from store.readers.lines import as_list, text_of, tidy
from store.readers.markdown_lines import PICTURE, blocks_in
from store.readers.outline import read_outline
from store.readers.tables import column_key
from store.records import Recipe
from store.text import fold

SUFFIXES = (".md", ".markdown", ".mdx", ".txt", ".text")
_LONGEST = 4 * MB  # characters
_EMBEDDED_NOTE = re.compile(r"!\[\[([^\]|#.]+)(?:\.md)?(?:[|#][^\]]*)?\]\]")
_CAPTION = re.compile(r"!\[([^\[\]]+ [^\[\]]+)\]\(")
_LINK_TITLE = re.compile(r'\]\(\S{1,2000} "([^"\n]+)"\)')
_TITLE_DETAILS = re.compile(
    r" \(((?:serves|feeds|makes) \d[^()]*|(?:for )?\d+ (?:people|servings|portions)[^()]*)\)$", re.I
)
_MEASURE = re.compile(r"\d ?(?:k?g|ml|oz|lbs?|tsp|tbsp|cups?|\w+spoons?|eggs?|tins?|cans?)\b", re.I)
_SERVES = re.compile(r"\b(?:serves|feeds) \d", re.IGNORECASE)
_SITE_KEYS = (
    "layout",
    "draft",
    "permalink",
    "cssclass",
    "cssclasses",
    "date",
    "created",
    "aliases",
)


def recognises(file: File) -> bool:
    """A folder of notes has much else in it, so there a recipe must plainly be one."""
    suffix = file.name.suffix.lower()
    is_other = suffix in (".csv", ".tsv", ".json", ".jsonl") or "\0" in file.opening
    if suffix not in SUFFIXES and (is_other or not file.named):
        return False
    meta, body = split_front_matter(file.opening)
    blocks = blocks_in(body)
    has_title = any(
        block.section == "ingredients" or re.match("(?i)ingredients: ", block.text)
        for block in blocks
    )
    amounts = sum(block.has_amount for block in blocks)
    is_listed = lists_ingredients(tuple(meta)) or ("components" in meta and "directions" in meta)
    is_cooking = bool(_MEASURE.search(body))
    has_steps = any(block.is_sentence for block in blocks)
    is_measured = is_cooking and amounts >= (1 if _SERVES.search(body) else 2)
    return is_listed or has_title or (is_measured and (file.named or has_steps))


def read(file: File) -> Iterator[Record]:
    if len(text := file.text()) > _LONGEST:
        raise file.error(f"it is over the limit of {_LONGEST // MB} MB for notes.")
    meta, body = split_front_matter(text)
    body = _EMBEDDED_NOTE.sub(lambda note: link_to(note[1].rpartition("/")[2]), body)
    parts = _recipes_in(blocks_in(body))
    for number, blocks in enumerate(parts, 1):
        fields = _fields(meta if len(parts) == 1 else {}, blocks, file.name.stem)
        if picture := len(parts) == 1 and PICTURE.search(body):
            fields.setdefault("photo", picture[1] or picture[2])
            fields.setdefault("caption", _CAPTION.findall(body))
        if len(parts) == 1:
            fields[column_key("Link titles")] = _LINK_TITLE.findall(body)
        place = f"{file.place}, recipe {number}" if len(parts) > 1 else file.place
        names = [file.name.stem, *map(text_of, as_list(meta.get("aliases")))] * (len(parts) == 1)
        for record in or_skipped(plain_recipe.read(fields, file, place), place):
            yield _known_as(record, names) if isinstance(record, Recipe) else record


def _known_as(recipe: Recipe, names: list[str]) -> Recipe:
    """A link names the file, which may not be the recipe's title."""
    aliases = {tidy(name) for name in names if fold(name) not in ("", fold(recipe.name))}
    return replace(recipe, aliases=tuple(sorted(aliases)))


def _recipes_in(blocks: list[Block]) -> list[list[Block]]:
    """One file may hold several, each under a title of the top level, or of a cookbook's second."""
    tops = [block.text for block in blocks if block.level == 1]
    is_cookbook = len(tops) < 2 and all(re.search("recipes|cookbook", top, re.I) for top in tops)
    parts: list[list[Block]] = [[]]
    for block in blocks:
        if block.level == 1 + is_cookbook and not block.section:
            parts.append([])
        parts[-1].append(block)
    whole = [part for part in parts[1:] if any(block.section == "ingredients" for block in part)]
    has_own_list = any(block.section == "ingredients" for block in parts[0])
    return whole if len(whole) == len(parts) - 1 > 1 and not has_own_list else [blocks]


def _fields(meta: Fields, blocks: list[Block], file_name: str) -> Fields:
    """The front matter comes first, and the text adds to its lists."""
    name = text_of([meta.get("title"), meta.get("name")])
    blocks = [block for at, block in enumerate(blocks) if at or block.kind != "rule"]
    if blocks and _is_title(blocks, name):
        title, *details = _TITLE_DETAILS.split(blocks[0].text.rstrip(":"), maxsplit=1)
        name, blocks = name or title, [*_details_in(details), *blocks[1:]]
    if lists_ingredients(tuple(meta)) and not any(block.section for block in blocks):
        is_method = meta.keys().isdisjoint(plain_recipe.STEPS)
        blocks = [Block("heading", "Steps" if is_method else "Description", 1), *blocks]
        blocks.append(Block("heading", "Ingredients", 1))  # so that none are sought in the text
    fields = {key: value for key, value in meta.items() if key not in _SITE_KEYS}
    if isinstance(tags := fields.get("tags"), str) and "," not in tags:
        fields["tags"] = tags.replace("#", "").split()
    written = read_outline(blocks)
    if all(isinstance(part, str) for part in as_list(fields.get("components"))):  # Chowdown's
        links = [link_to(text_of(part)) for part in as_list(fields.pop("components", None))]
        written["ingredients"] = [*as_list(written.get("ingredients")), *links]
    for key, value in written.items():
        if not fields.get(key):
            fields[key] = value
        elif key == "ingredients" and value:  # the front matter's may be only an index of foods
            fields[key], fields["ingredients2"] = value, fields[key]
            if any(block.section == key and block.level != 1 for block in blocks):
                fields[column_key("Also listed")] = fields.pop("ingredients2")
        elif value:
            fields[column_key(f"more {key}", key)] = value
    return fields | {
        "name": name or text_of([fields.get("name"), fields.get("title")]) or file_name
    }


def _details_in(asides: list[str]) -> list[Block]:
    """Read what follows the name in "Miso salmon (2 people, 20 min)"."""
    parts = filter(None, (part.strip() for aside in asides for part in aside.split(",")))
    return [Block("text", f"Time: {p}" if re.search("min|hour", p) else p) for p in parts]


def _is_title(blocks: list[Block], name: str) -> bool:
    first = blocks[0]
    if name:
        return fold(first.text) == fold(name)
    if first.section and not (first.level == 1 and first.section != "ingredients"):
        return False
    is_line = first.kind == "text" and len(first.text) < 90 and ": " not in first.text
    is_line = is_line and not first.text.endswith(".")
    is_food = first.has_amount and any(block.is_attached for block in blocks[1:2])
    return first.kind == "heading" or (is_line and not is_food and not first.text.startswith("#"))
