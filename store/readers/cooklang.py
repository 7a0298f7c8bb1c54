"""Cooklang: steps in plain text, with @ingredients{1%cup}, #cookware and ~{timers}."""

import re
from collections.abc import Iterator

from store.link_text import link_to
from store.readers.assembly import Record, assemble, digest
from store.readers.documents import Fields, fields_of, split_front_matter
from store.readers.durations import total_minutes
from store.readers.files import File
from store.readers.leftovers import with_leftovers
from store.readers.lines import as_list, cleaned, headed, tags_in, text_of
from store.readers.numbers import NOT_SCALED
from store.readers.nutrition import read_grams, read_nutrition
from store.readers.photos import photo_at, photo_named
from store.readers.servings import read_servings
from store.readers.tables import column_key

SOURCE = "cooklang"
_TAGS = ("course", "category", "cuisine", "diet", "tags")
_COMMENT = re.compile(r"\[-.{0,2000}?-\]|(?<!-)--(?!-)[^\n]*", re.S)
_COMPONENT = re.compile(
    r"(?P<mark>[@#~])[@&?+-]*(?:\([=~\d]+\))?"
    r"(?:(?P<words>(?:[^@#~{}\s][^@#~{}]{0,200})?)\{(?P<amount>[^{}]*)\}"
    r"|(?P<word>[^\W\d]\w*(?:['’-]\w+)*))(?:\((?P<note>[^()@]*)\))?"
)


def recognises(file: File) -> bool:
    if file.name.suffix.lower() == ".cook":
        return True
    # A README about Cooklang holds the same marks.
    is_plain = file.named or (file.name.suffix == ".txt" and "readme" not in file.name.name.lower())
    return is_plain and bool(re.search(r"@\w[\w ]*\{[\d/. ]*(%[\w ]+)?\}", file.opening))


def read(file: File) -> Iterator[Record]:
    meta, body = _metadata(file.text())
    ingredients: list[str] = []
    steps: list[str] = []
    notes = [comment.strip("[]- ") for comment in _COMMENT.findall(body)]
    body = re.sub(
        r"\\[ \t]*$", "", _COMMENT.sub("", re.sub(r"(?m)^--(?!-).*\n", "", body)), flags=re.M
    )
    if re.search(r"[@#~][^@#~{}\n]*\{[^}\n]*\Z", body):
        raise file.error("it is cut short: its last brace never closes.")
    title = ""
    for paragraph in cleaned(re.split(r"\n\s*\n", re.sub(r"(?m)^(=.*)$", r"\n\1\n", body))):
        if paragraph.startswith("="):
            notes.append(title)  # a section with no steps
            title = paragraph.strip("= ")
            continue
        text = _COMPONENT.sub(lambda match: _in_words(match, ingredients), paragraph)
        if text.startswith(">"):
            notes.append(text.replace("> ", "").lstrip(">"))
        else:
            steps += headed(title, [text])
            title = ""

    def first(*keys: str) -> object:
        return next(filter(None, map(meta.get, keys)), None)

    name, url = text_of(first("title")), text_of(first("sourceurl", "url", "source"))
    servings = read_servings(first("servings", "serves", "yield"))
    grams = read_grams(first("produce"))
    recipe = assemble(
        SOURCE,
        "" if name else digest(*cleaned([*ingredients, *steps])),  # a file's name can change
        name=name or file.name.stem,
        ingredients=ingredients,
        steps=steps,
        servings=servings,
        minutes=total_minutes(
            first("timerequired", "totaltime", "time", "duration"),
            first("preptime", "timeprep"),
            first("cooktime", "timecook"),
        ),
        nutrition=read_nutrition(meta | fields_of(meta.get("nutrition"))),
        serving_grams=round(grams / servings, 2) if grams and servings else None,
        tags=tags_in(*map(meta.get, _TAGS)),
        description=text_of(meta.get("description")),
        url=url if url.startswith("http") else "",
        photo=photo_named(file, file.name.stem)
        or photo_at(file, text_of(first("image", "images", "picture", "pictures"))),
        notes=[*notes, title],
        aliases=[file.name.stem],  # a link gives the file's name
    )
    yield with_leftovers(recipe, meta, ("title", "description", *_TAGS))


def _metadata(text: str) -> tuple[Fields, str]:
    """From YAML front matter and the older ">> key: value" lines; and the text without them."""
    meta, text = split_front_matter(text)
    for key in ("source", "time"):
        if inner := fields_of(meta.get(key)):
            meta |= {key: None} | {key + name: as_list(value) for name, value in inner.items()}
    for key, value in re.findall(r"(?m)^>>([^:\n]*):(.*)$", text):
        value = re.sub(r"%(?=\w)", " ", value).strip()
        key = column_key(key)
        meta[key] = [*as_list(meta[key]), value] if meta.get(key) else value
    return meta, re.sub(r"(?m)^>>.*$", "", text)


def _in_words(match: re.Match[str], ingredients: list[str]) -> str:
    """Tell how a component reads in its step. An ingredient is also added to the list."""
    name = (match["words"] or match["word"] or "").strip()
    is_link = (
        name.startswith(("./", "../", ".\\")) or match[0].startswith("@@") or name.endswith(".cook")
    )
    if is_link:
        name = re.split(r"[/\\]", name)[-1].removesuffix(".cook")
    name, _, alias = name.partition("|")
    number, _, unit = (match["amount"] or "").partition("%")
    amount = f"{number.split('|')[0].strip('=* ')} {unit.strip()}".strip()
    note = f" ({match['note']})" if match["note"] else ""
    if match["mark"] == "~":
        return (amount or name) + note
    if match["mark"] == "@" and name:
        if is_link and amount not in ("", "1") and not unit:
            amount += " batches"
        line = f"{amount} {link_to(name) if is_link else name}".strip() + (
            f", {match['note']}" if note else ""
        )
        if number.lstrip().startswith("="):  # Cooklang's lock against scaling
            line += f" {NOT_SCALED}"
        if amount or line not in ingredients:
            ingredients.append(line)
    return (alias or name) + note
