"""Tells which phrases of a request are foods, dishes, cuisines, methods, equipment or moods."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from engine.food.facets.table import load_facets, with_wider
from engine.food.knowledge import FoodKnowledge
from engine.food.table import load_table
from engine.food.words import Key, Phrases, key_of, split_words, stem
from engine.matching import tables
from engine.matching.limits import Without
from engine.matching.terms import Term
from engine.matching.wishes import Avoid, Want

# A refusal of these ranks, since they are a matter of degree. All other refusals rule out.
_BY_DEGREE = ("flavour", "mood", "words")
_CHILI_AS_A_DISH = re.compile(
    r"(?<!with )(?<!and )(?<!of )\bchill?i\b(?=\s*(?:$|[,.?!]|recipe|with|that|for))", re.I
)
_ACCOMPANIMENTS = ("condiment", "side", "salad", "dip", "drink", "bread", "frosting")
_LONGEST_PHRASE = 5
_MOST_WORDS = 80


class Mention(NamedTuple):
    term: Term
    said: str
    is_alternative: bool  # "or" joins it to the mention before


class Vocabulary:
    def __init__(self, knowledge: FoodKnowledge) -> None:
        self._knowledge = knowledge

    def term(self, text: str) -> Term | None:
        """Give what the whole of a phrase means: "veggies", "Thai", "crock pot", "on a budget"."""
        return self._term(key_of(text))

    def find(self, text: str) -> list[Term]:
        """Give each known term in some text, once and in order."""
        terms = dict.fromkeys(mention.term for mention in self._mentions(text))
        return [term for term in terms if term.kind != "words"]

    def wants(self, clause: str, *, at_hand: bool = False) -> list[Want]:
        """Give the wishes in a clause that refuses nothing.

        Every word but filler is in one of them.
        """
        choices: list[list[Mention]] = []
        for mention in self._mentions(_CHILI_AS_A_DISH.sub("chili con carne", clause)):
            if any(_is_a_companion(mention, before, clause) for before, *_ in choices):
                mention = mention._replace(term=Term("words", f"for {mention.said}"))
            if mention.is_alternative and choices:
                choices[-1].append(mention)
            else:
                choices.append([mention])
        wants = {}
        for choice in choices:
            terms = tuple(dict.fromkeys(mention.term for mention in choice))
            said = " or ".join(mention.said for mention in choice)
            if foods := (self.foods_of(terms[0]) or self.main_foods(terms[0])) if at_hand else []:
                # Someone with stale bread, or cold roast lamb, does not want to make more.
                terms = terms if terms[0].kind == "food" else (Term("food", foods[0]), *terms[1:])
            wants[terms] = Want(terms, said, bool(foods))
        return list(wants.values())

    def refused(self, clause: str) -> list[Without | Avoid]:
        """Give what the words after a "no" or "not" rule out, or count against."""
        notions = tables.named_in_refusals()
        terms = dict.fromkeys(notions.get(key_of(x.said), x.term) for x in self._mentions(clause))
        return [Avoid(term) if term.kind in _BY_DEGREE else Without(term) for term in terms]

    def foods_of(self, term: Term) -> list[str]:
        """Give the foods and families that a term covers. "Pasta" is a dish, and a food too."""
        if term.kind not in ("food", "dish", "course"):
            return []
        if term.kind == "food" and term.name in tables.groups():
            return tables.groups()[term.name]
        name = self._knowledge.food_named(term.name)
        return [name] if name else []

    def main_foods(self, term: Term) -> list[str]:
        """Give the foods that a longer name tells of: lamb for roast lamb, pork for pork chops."""
        words = term.name.split() if term.kind in ("food", "dish") and " " in term.name else []
        foods = [each.name for each in map(self.term, words) if each and each.kind == "food"]
        if term.kind == "dish":
            return [] if term.name in load_facets() else foods
        return [food for food in foods if food in self.wider_names(term.name)]

    def suiting(self, notion: str) -> list[Term]:
        """Give the things that suit a notion, such as a hangover. Other moods have none."""
        terms = ((phrase, self.term(phrase)) for phrase in tables.notions().get(notion, ()))
        return [t if t and t.name not in tables.notions() else Term("dish", x) for x, t in terms]

    def wider_names(self, food: str) -> tuple[str, ...]:
        """Give a food's plain name and its families."""
        row = load_table().foods.get(food)
        return (food, self._knowledge.food_named(food) or food, *(row.families if row else ()))

    def is_flesh(self, term: Term) -> bool:
        names = (name for food in self.foods_of(term) for name in self.wider_names(food))
        return not {"meat", "fish", "seafood"}.isdisjoint(names)

    def _term(self, key: Key) -> Term | None:
        if meant := tables.nicknames().get(key):
            return self.term(meant) or Term("dish", meant)
        if term := tables.named().get(key):
            return term
        name, shown = tables.titled().get(key, ("", []))
        food = self._knowledge.food_named(" ".join(key))
        # Dal is a dish before it is a food. Paneer only shows a cuisine, so it is a food.
        if name and not (
            food and key_of(food) == key and load_facets()[shown[0]].kind == "cuisine"
        ):
            return Term("dish", name)
        return Term("food", food) if food else None

    def _phrases(self, keys: Key) -> dict[int, tuple[int, Term]]:
        """Give the end and the term of each known phrase, by its start."""
        spans = ((at, at + size) for at in range(len(keys)) for size in range(_LONGEST_PHRASE + 1))
        found = {(a, b): term for a, b in spans if a < b and (term := self._term(keys[a:b]))}
        # "Air fryer chicken" has no fryer chicken.
        taken = {b - 1 for (a, b), term in found.items() if term.kind == "equipment" and b > a + 1}
        known = {keys[a:b]: term for (a, b), term in found.items() if a not in taken}
        return {start: (end, term) for start, end, term in Phrases(known).find(keys)}

    def _mentions(self, text: str) -> Iterator[Mention]:
        words = split_words(text)[:_MOST_WORDS]
        keys = tuple(map(stem, words))
        phrases, at, is_alternative = self._phrases(keys), 0, False
        while at < len(words):
            end, term = phrases.get(at, (at + 1, Term("words", words[at])))
            is_filler = term == tables.IDIOM or (end == at + 1 and _is_filler(words, at))
            is_alternative &= words[at] != "for"  # "A trifle or something for Sunday."
            if words[at] == "or" or (words[at] == "/" and words[at - 1] != "w"):
                is_alternative = True
            elif words[at].isalpha() and not is_filler and len(words[at]) + end - at > 2:
                yield Mention(term, " ".join(words[at:end]), is_alternative)
                is_alternative = False
            at = end


def _is_a_companion(mention: Mention, before: Mention, clause: str) -> bool:
    """A sauce for steak need have no steak in it, and a curry for Sunday lunch is no roast."""
    kind, earlier = mention.term.kind, before.term
    is_beside = earlier.name in _ACCOMPANIMENTS and kind in ("food", "dish")
    if mention.is_alternative or not (is_beside or earlier.kind == kind == "dish"):
        return False
    served = re.search(r"\b(?:for|(?:go|goes|serve|eat) with)\b(.*?)(?:\bwith\b|$)", clause, re.I)
    words = served[1].lower() if served else ""
    # In "a recipe for chili noodles", both come after the "for".
    return mention.said in words and before.said not in words


def _is_filler(words: list[str], at: int) -> bool:
    if words[at] == "fancy":  # "I fancy a curry" asks for nothing fancy.
        follows = words[at + 1 : at + 2]
        return words[at - 1 : at] in (["i"], ["we"]) or follows in (["a"], ["some"], ["something"])
    return words[at] in tables.filler() or stem(words[at]) in tables.filler()


def relatives(term: Term) -> list[str]:
    """Give the facets that a dish belongs to: for korma, "dish:curry" and "cuisine:indian"."""
    facets = load_facets()
    if term.name in facets and facets[term.name].kind == term.kind:
        names = facets[term.name].implies
    else:
        names = tables.titled().get(key_of(term.name), ("", []))[1]
    kinds = ("cuisine",) if term.kind == "cuisine" else ("dish", "course", "cuisine")
    return [facets[name].id for name in with_wider(names)[:2] if facets[name].kind in kinds]


def near_facets(name: str) -> list[str]:
    """Give the facets that are a near miss for this one: a soup for a main dish."""
    facets = load_facets()
    return [facets[near].id for near in facets[name].near] if name in facets else []
