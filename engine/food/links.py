"""Finds where a line or a sentence points to another recipe, and the names that it may mean."""

import re
from collections.abc import Callable, Collection, Iterator
from itertools import chain

from msgspec import Struct

from engine.food.words import sections
from store.link_text import LOOSE, with_plain_links
from store.records import Recipe
from store.text import fold

# A library gives the recipes that some folded names mean, in the links of one recipe.
Library = Callable[[Recipe, Collection[str]], dict[str, list[Recipe]]]

_NOT_A_LINK = r"(?! (?:notes?|tips?|card|video|intro\w*|headnotes?|instructions|directions)\b)"
# With these words there must be another recipe.
_POINTER = re.compile(
    rf"\b(?:see\b[^().,;:]{{0,60}}?\b(?:sub-?)?recipes?\b{_NOT_A_LINK}"
    r"|recipes?(?: is)? (?:follows?|below|above|here|linked|on page|in (?:the )?link)\b"
    r"|(?:see|on) (?:page|pg?\.?) ?\d+|(?<=\()(?:page|pg?\.?) ?\d+"
    r"|separate recipe|linked recipe|siehe rezept|voir recette)",
    re.IGNORECASE,
)
# With these there may be one: "1 batch pizza dough".
_HINT = re.compile(r"\b(?:see|recipes?|batch(?:es)?|quantity|home-?made|my|our|linked)\b|\[", re.I)
# In a step or a note, so there may with these: "use my tomato sauce recipe".
_MENTION = re.compile(r"(?<!this )(?<!the )(?<!original )\brecipe\b|\brecipe(?= for )", re.I)
_TOKEN = re.compile(r"[^\W_]+(?:['’][^\W_]+)*|[,;:()/–—]|(?<= )-(?= )")
_LEADING = frozenset(sections("prose.txt")["before a link"]).union(
    *(map(fold, names) for names in sections("units.txt").values())
)
_TRAILING = frozenset(sections("prose.txt")["after a link"])
_LONGEST_NAME = 12  # words


class RecipeLink(Struct, frozen=True):
    is_certain: bool  # if it then leads nowhere, nobody knows what the line holds
    rests: dict[str, str]  # for each name that it may mean, longest first, the line's other words


def may_link(line: str) -> bool:
    return bool(_HINT.search(line) or _POINTER.search(line))


def prose_of(recipe: Recipe) -> str:
    """A description that says "see my other recipes" is no part of the dish, unlike its links."""
    has_link = any(mark in recipe.description for mark in ("(see recipe)", "[recipe:", LOOSE))
    return "\n".join((*recipe.steps, *recipe.notes, recipe.description * has_link))


def has_pointer(recipe: Recipe) -> bool:
    """Tell whether a step or a note points to another recipe. Most lack the very words."""
    text = prose_of(recipe)
    if LOOSE in text:
        return True
    has_word = "ecipe" in text or "ECIPE" in text or "[[" in text or "page" in text
    return has_word and bool(_POINTER.search(with_plain_links(text)) or _MENTION.search(text))


def link_in_line(line: str) -> RecipeLink:
    """A name is a whole phrase: "green curry paste" never means the recipe "Curry paste"."""
    line = with_plain_links(line)
    tokens = [(fold(token[0]), token.span()) for token in _TOKEN.finditer(line)][:60]
    words = [word for word, _ in tokens]
    rests: dict[str, str] = {}
    for start, end in sorted(_phrases(words), key=lambda span: span[0] - span[1]):
        rest = f"{line[: tokens[start][1][0]]} {line[tokens[end - 1][1][1] :]}"
        for name in _spellings(words[start:end]):
            rests.setdefault(name, _HINT.sub("", _POINTER.sub("", rest)))
    return RecipeLink(bool(_POINTER.search(line)), rests)


def _phrases(words: list[str]) -> Iterator[tuple[int, int]]:
    """Punctuation is an empty word. A phrase runs from one break to another, less its amount."""

    def is_lead(word: str) -> bool:
        return word in _LEADING or not word[:1].isalpha()

    starts, is_open = [], True
    for at, word in enumerate(words):
        if word and is_open:
            starts.append(at)
        is_open = word in ("", "or", "see") or (is_open and is_lead(word))
    for start in starts:
        for end in range(start + 1, min(len(words), start + _LONGEST_NAME) + 1):
            is_break = end == len(words) or words[end] in _TRAILING or not words[end]
            is_name = not all(is_lead(word) or word in _TRAILING for word in words[start:end])
            if is_break and is_name and words[end - 1]:
                yield start, end


def _spellings(words: list[str]) -> list[str]:
    name = " ".join(filter(None, words))
    return [name, name.removesuffix("s") if name.endswith("s") else f"{name}s"]


def links_in_prose(text: str) -> Iterator[tuple[str, list[str], bool]]:
    """Give each link with the words around it, the names there,
    and whether it must lead somewhere."""
    text = with_plain_links(text)
    loose = chain(re.finditer(re.escape(LOOSE), text), _MENTION.finditer(text))
    for pointer in chain(_POINTER.finditer(text), loose):
        before = re.split(r"[.!?;\n]", text[: pointer.start()][-120:])[-1]
        after = re.split(r"[.!?;\n)]", text[pointer.end() :][:80])[0]
        words = fold(f"{before} {pointer[0]} {after}").split()
        lead, own = len(fold(before).split()), len(fold(pointer[0]).split())
        spans = [(start, lead) for start in range(max(0, lead - _LONGEST_NAME), lead)]
        inner = range(lead + 1, min(len(words), lead + own + 3))
        spans += [(start, end) for start in inner for end in range(start + 1, len(words) + 1)]
        spans.sort(key=lambda span: span[0] - span[1])
        quote = " ".join(f"{before}{pointer[0]}{after}".split()[-12:])
        closing = ")" * (quote.count("(") > quote.count(")"))
        names = [name for start, end in spans for name in _spellings(words[start:end])]
        yield quote + closing, names, pointer.re is _POINTER


def copies_in(recipe: Recipe, names: Collection[str]) -> dict[str, list[Recipe]]:
    """Give the library of a recipe on its own: the linked recipes that came with it."""
    found: dict[str, list[Recipe]] = {}
    for copy in recipe.linked:
        if (name := fold(copy.name)) in names:
            whole = Recipe(
                recipe.source, "", copy.name, copy.ingredients, servings=copy.servings,
                notes=copy.steps, linked=recipe.linked,
            )  # fmt: skip
            found.setdefault(name, []).append(whole)
    return found
