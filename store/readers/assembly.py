"""Makes a recipe from what a reader found: clean text, and an id that stays the same."""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from store.link_text import with_plain_links
from store.readers.documents import Fields
from store.readers.leftovers import kept_notes
from store.readers.lines import cleaned, text_of, tidy
from store.readers.stars import StarColumn
from store.readers.tables import BadRowError
from store.records import LinkedRecipe, Nutrition, Rating, Recipe, Skipped
from store.text import fold

Record = Recipe | Rating | Skipped


def assemble(
    source: str,
    own_id: str = "",
    *,
    name: str,
    ingredients: Iterable[str],
    steps: Iterable[str] = (),
    servings: float | None = None,
    minutes: int | None = None,
    nutrition: Nutrition = Nutrition(),  # noqa: B008 (it is frozen)
    serving_grams: float | None = None,
    tags: Iterable[str] = (),
    description: str = "",
    url: str = "",
    photo: bytes | None = None,
    notes: Iterable[str] = (),
    linked: Iterable[LinkedRecipe] = (),
    aliases: Iterable[str] = (),
    bare: bool = False,
) -> Recipe:
    """Without ingredients a recipe was probably misread, unless it is known to be `bare`."""
    recipe = Recipe(
        tidy(source),
        tidy(own_id),
        tidy(name),
        cleaned(map(with_plain_links, ingredients)),
        cleaned(map(with_plain_links, steps)),
        servings,
        minutes,
        nutrition,
        serving_grams,
        tuple(dict.fromkeys(cleaned(tags))),
        tidy(with_plain_links(description)),
        tidy(url),
        photo,
        notes=kept_notes(notes),
        linked=tuple(dict.fromkeys(linked)),
        aliases=tuple(sorted({alias for alias in cleaned(aliases) if fold(alias) != fold(name)})),
    )
    if not recipe.name:
        raise BadRowError("it has no name")
    if not (recipe.ingredients or bare):
        raise BadRowError(f'"{recipe.name[:80]}" has no ingredients')
    return recipe if recipe.source_id else replace(recipe, source_id=_made_id(recipe))


def copies_of(read: Callable[[Fields], Recipe], fields: Fields) -> list[LinkedRecipe]:
    """Give a recipe inside another, and those that it links to.

    Without ingredients, it is no copy.
    """
    try:
        recipe = read(fields)
    except BadRowError:
        return []
    texts = tuple(filter(None, (*recipe.steps, recipe.description, *recipe.notes)))
    return [LinkedRecipe(recipe.name, recipe.ingredients, texts, recipe.servings), *recipe.linked]


def digest(*parts: str, length: int = 10) -> str:
    """Give a short id in place of a long one, or of content."""
    return hashlib.sha256("\n".join(parts).encode(errors="replace")).hexdigest()[:length]


def content_digest(recipe: Recipe, length: int = 10) -> str:
    return digest(recipe.name, *recipe.ingredients, "", *recipe.steps, length=length)


def has_made_id(recipe: Recipe) -> bool:
    """Tell whether its id is one that we made from its text, which an edit changes."""
    if len(recipe.source_id) < len("a-123456"):
        return False
    return recipe.source_id in (_made_id(recipe), digest(*recipe.ingredients, *recipe.steps))


def _made_id(recipe: Recipe) -> str:
    """The name alone would let one Banana Bread overwrite another."""
    slug = "-".join(fold(recipe.name).split()[:4])[:32].rstrip("-") or "recipe"
    # A page keeps its address when its recipe is corrected.
    if page := re.match(r"https?://(?:www\.)?([^/#]+/[^#]*[^/#])", recipe.url):
        return f"{slug}-{digest(recipe.name, page[1], length=6)}"
    return f"{slug}-{content_digest(recipe, 6)}"


def stars_given(
    recipe: Recipe,
    rating: object,
    place: str,
    person: str | None = None,
    column: StarColumn | None = None,
) -> Iterator[Record]:
    """Give a rating kept by a recipe app, where 0 means unrated. Without a person, the owner's."""
    try:
        if stars := (column or StarColumn(5)).read(text_of(rating)):
            source = recipe.source
            yield Rating(person and source, person, source, recipe.source_id, stars, where=place)
    except BadRowError as error:
        yield Skipped(place, str(error))


def or_skipped(records: Iterable[Record], place: str) -> Iterator[Record]:
    try:
        yield from records
    except BadRowError as error:
        yield Skipped(place, str(error))
