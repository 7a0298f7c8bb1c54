"""Times each importer on a large generated input.

python -m benchmarks.files [NAME ...]

Each recipe is a starter recipe with another name, other amounts and three ingredient lines from
Allrecipes, so that its lines repeat about as little as a real collection's.
"""

import base64
import csv
import gzip
import io
import json
import random
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Callable, Iterable, Iterator
from datetime import date, timedelta
from functools import cache
from itertools import cycle
from pathlib import Path
from uuid import UUID

from msgspec.structs import replace
from openpyxl import Workbook
from PIL import Image

from benchmarks.datasets import SHARED_DATA
from benchmarks.measure import cost_of
from engine.food.scaling import scale_line
from engine.starter.cookbook import starter_recipes
from store.records import Recipe
from store.writers.schema_org import to_schema_org

RECIPES, RATINGS, PAGES, PHOTOS = 10_000, 1_000_000, 2_000, 300
Files = Iterable[tuple[str, str | bytes]]


@cache
def recipes() -> list[Recipe]:
    dice, starters = random.Random(0), starter_recipes()
    real = json.loads((SHARED_DATA / "nutrition" / "recipes.json").read_text(encoding="utf-8"))
    made = []
    for number in range(RECIPES):
        base, other, factor = dice.choice(starters), dice.choice(real), dice.randint(2, 16) / 4
        lines = [*base.ingredients, *other["recipeIngredient"][:3]]
        scaled = tuple(scale_line(line, factor) for line in lines)
        name = f"{base.name} {number}"
        made.append(replace(base, source_id=str(number), name=name, ingredients=scaled))
    return made


def ratings() -> Iterator[dict[str, object]]:
    dice = random.Random(0)
    for _ in range(RATINGS):
        day = date(2010, 1, 1) + timedelta(dice.randrange(5000))
        person, recipe = int(50_000 * dice.random() ** 2), int(RECIPES * dice.random() ** 2)
        row = {"user": f"u{person}", "recipe": recipe, "rating": dice.randint(1, 5)}
        yield row | {"date": f"{day:%d/%m/%Y}"}


def table(rows: Iterable[dict[str, object]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    for number, row in enumerate(rows):
        writer.writerows([row.values()] if number else [row, row.values()])
    return text.getvalue()


def json_lines(rows: Iterable[object]) -> str:
    return "".join(f"{json.dumps(row)}\n" for row in rows)


def workbook(rows: list[dict[str, object]]) -> bytes:
    book, content = Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in [rows[0], *map(dict.values, rows)]:
        sheet.append(list(row))
    book.save(content)
    return content.getvalue()


def zipped(files: Files) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files:
            archive.writestr(name, data)
    return content.getvalue()


def tarred(files: Iterable[tuple[str, str]]) -> bytes:
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w:gz", compresslevel=1) as archive:
        for name, text in files:
            member = tarfile.TarInfo(name)
            member.size = len(data := text.encode())
            archive.addfile(member, io.BytesIO(data))
    return content.getvalue()


def row(r: Recipe) -> dict[str, object]:
    lists = {"ingredients": "\n".join(r.ingredients), "directions": "\n".join(r.steps)}
    figures = {"servings": f"{r.servings:g}", "total_time": f"{r.minutes} min"}
    return {"id": r.source_id, "name": r.name, **lists, **figures, "tags": ", ".join(r.tags)}


def foodcom(r: Recipe) -> dict[str, object]:
    lists = {"ingredients": list(r.ingredients), "steps": [step.lower() for step in r.steps]}
    figures = {"minutes": r.minutes, "nutrition": [400.0, 20.0, 30.0, 25.0, 40.0, 15.0, 17.0]}
    return {"id": r.source_id, "name": r.name.lower(), **lists, **figures, "tags": list(r.tags)}


def allrecipes(r: Recipe) -> dict[str, object]:
    nutrients = ("calories", "fat", "sugars", "protein", "fiber", *(f"other{n}" for n in range(15)))
    amount = {"hasCompleteData": True, "amount": r.minutes / 7, "percentDailyValue": "9"}
    return {
        "recipe_id": r.source_id,
        "recipe_name": r.name,
        "ingredients": "^".join(r.ingredients),
        "cooking_directions": {"directions": "\n".join(["Prep", f"{r.minutes} m", *r.steps])},
        "nutritions": {name: amount | {"name": name, "displayValue": "9"} for name in nutrients},
    }


def schema_org(r: Recipe) -> dict[str, object]:
    steps = [{"@type": "HowToStep", "text": step} for step in r.steps]
    nutrition = {"calories": f"{r.minutes * 7} kcal", "fatContent": "9 g", "sugarContent": "4 g"}
    changes = {"identifier": None, "recipeInstructions": steps, "nutrition": nutrition}
    return to_schema_org(r) | changes


def nextcloud() -> Iterator[tuple[str, str]]:
    return ((f"{r.name}/recipe.json", json.dumps(schema_org(r))) for r in recipes())


def page(r: Recipe) -> str:
    """Most of a saved page is not its recipe."""
    links = "".join(f'<li class="menu"><a href="/{n}">Recipe {n}</a></li>' for n in range(1000))
    script = f'<script type="application/ld+json">{json.dumps(schema_org(r))}</script>'
    return f"<html><head>{script}</head><body><ul>{links}</ul></body></html>"


def paprika(r: Recipe, **more: str) -> bytes:
    return gzip.compress(json.dumps(row(r) | {"uid": r.source_id, "rating": 4} | more).encode())


def with_photos() -> Iterator[tuple[str, bytes]]:
    """Real photos, enlarged to the size of a phone's."""
    encoded = []
    for path in sorted((SHARED_DATA / "photos").glob("*.webp")):
        Image.open(path).convert("RGB").resize((3000, 2250)).save(jpeg := io.BytesIO(), "JPEG")
        encoded.append(base64.b64encode(jpeg.getvalue()).decode())
    for r, photo in zip(recipes()[:PHOTOS], cycle(encoded)):
        yield f"{r.name}.paprikarecipe", paprika(r, photo_data=photo)


def mealie(r: Recipe) -> dict[str, object]:
    lines = [{"quantity": 1, "note": line} for line in r.ingredients]
    identity = {"id": str(UUID(int=int(r.source_id))), "slug": r.source_id}
    return schema_org(r) | identity | {"@type": None, "orgURL": "", "recipeIngredient": lines}


def mealie_backup() -> dict[str, object]:
    listed = list(map(mealie, recipes()))
    parts = {"recipes_ingredients": "recipeIngredient", "recipe_instructions": "recipeInstructions"}
    tables = {
        name: [
            item | {"recipe_id": r["id"], "position": place}
            for r in listed
            for place, item in enumerate(r.pop(field))
        ]
        for name, field in parts.items()
    }
    return {"recipes": listed, **tables}


def tandoor(r: Recipe) -> bytes:
    lines = [{"amount": 1.5, "food": {"name": line}} for line in r.ingredients]
    steps = [{"instruction": "\n".join(r.steps), "ingredients": lines}]
    fields = {"name": r.name, "working_time": r.minutes, "servings": r.servings, "steps": steps}
    return zipped([("recipe.json", json.dumps(fields))])


def cooklang(r: Recipe) -> str:
    front = f"---\ntitle: {r.name}\nservings: {r.servings}\ntags: [{', '.join(r.tags)}]\n---"
    marked = " and ".join(f"@{line}{{}}" for line in r.ingredients)
    return "\n\n".join([front, f"Take {marked}.", *r.steps])


INPUTS: dict[str, Callable[[], Files]] = {
    "foodcom": lambda: [("RAW_recipes.csv", table(map(foodcom, recipes())))],
    "allrecipes": lambda: [("core-data_recipe.csv", table(map(allrecipes, recipes())))],
    "paprika": lambda: [
        ("all.zip", zipped((f"{r.name}.paprikarecipe", paprika(r)) for r in recipes()))
    ],
    "photos": lambda: [("all.zip", zipped(with_photos()))],
    "mealie": lambda: [
        ("all.zip", zipped((f"{r.name}/{r.name}.json", json.dumps(mealie(r))) for r in recipes()))
    ],
    "mealie-backup": lambda: [("database.json", json.dumps(mealie_backup()))],
    "tandoor": lambda: [("all.zip", zipped((f"{r.source_id}.zip", tandoor(r)) for r in recipes()))],
    "nextcloud-folder": nextcloud,
    "nextcloud-tar": lambda: [("all.tar.gz", tarred(nextcloud()))],
    "schema-org": lambda: [("all.json", json.dumps(list(map(schema_org, recipes()))))],
    "pages": lambda: ((f"{r.source_id}.html", page(r)) for r in recipes()[:PAGES]),
    "cooklang": lambda: ((f"{r.source_id}.cook", cooklang(r)) for r in recipes()),
    "xlsx": lambda: [("all.xlsx", workbook(list(map(row, recipes()))))],
    "jsonl": lambda: [("all.jsonl", json_lines(map(row, recipes())))],
    "csv": lambda: [("all.csv", table(map(row, recipes())))],
    "ratings-csv": lambda: [*INPUTS["csv"](), ("ratings.csv", table(ratings()))],
    "ratings-jsonl": lambda: [*INPUTS["csv"](), ("ratings.jsonl", json_lines(ratings()))],
}


def written(files: Files, folder: Path) -> Path:
    for name, data in files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return folder


def measure(name: str, scratch: Path) -> None:
    database, folder = scratch / "whydish.db", written(INPUTS[name](), scratch / "files")
    print(f"{name}: {cost_of(database, 'import', folder)}", flush=True)
    if name == "ratings-csv":
        one = written([("one.json", json.dumps(schema_org(recipes()[0])))], scratch / "one")
        print(f"  the same again: {cost_of(database, 'import', folder)}")
        print(f"  one more recipe: {cost_of(database, 'import', one)}")


if __name__ == "__main__":
    print(f"{RECIPES:,} recipes, {PAGES:,} pages or {PHOTOS:,} recipes with photos")
    print(f"ratings-* add {RATINGS:,} ratings to csv")
    for wanted in sys.argv[1:] or INPUTS:
        with tempfile.TemporaryDirectory() as temporary:
            measure(wanted, Path(temporary))
