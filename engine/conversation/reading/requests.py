"""Turns a text's phrases into the parts of a request: its limits and its wishes."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from engine.conversation.reading.descriptions import description_in
from engine.conversation.reading.exclusions import (
    exclusions_in,
    refused_foods,
    religious_diet,
    unknown_foods,
)
from engine.conversation.reading.measures import measures_in
from engine.conversation.reading.patterns import finds, fits, spans, without
from engine.conversation.reading.stances import LEAVING_OUT, WANTING, Phrase, Stance
from engine.conversation.reading.tokens import Token, Tokens, has
from engine.matching.limits import Bound, Without
from engine.matching.request import Part
from engine.matching.terms import Term
from engine.matching.vocabulary import Vocabulary, relatives
from engine.matching.wishes import Avoid, Lean, Want, Wish

_SILENT = (Stance.ASK, Stance.ALLOW)


class RequestReading(NamedTuple):
    parts: list[Part]
    unheeded: list[str]  # These words had no effect, although the person may rely on them.


def read_request(phrases: list[Phrase], vocabulary: Vocabulary) -> RequestReading:
    parts: list[Part] = []
    for phrase in phrases:
        if phrase.stance not in _SILENT and not _is_a_memory(phrase):
            measures, rest = measures_in(phrase)
            parts += [*_named(phrase, rest, vocabulary, _is_aside(phrase, phrases)), *measures]
            parts += [found.limit for found in exclusions_in([phrase])]
    parts = _with_baking(parts, vocabulary)
    parts = _with_the_last_word(parts)
    asked = {term for want in wanted_terms(parts) for term in want.terms if term.kind != "food"}
    # "Lasagne without pasta" refuses the food, since every lasagne is a pasta dish.
    kinds = {facet for term in asked for facet in relatives(term)}
    parts = [
        Without(Term("food", part.term.name))
        if isinstance(part, Without)
        and f"dish:{part.term.name}" in kinds
        and vocabulary.foods_of(part.term)
        else part
        for part in parts
    ]
    tokens = [token for phrase in phrases for token in phrase.tokens]
    if finds(tokens, "non <diet=vegetarian>, ^ @filler* not <diet=vegetarian> @filler* $"):
        parts += vocabulary.wants("meat or fish")
    parts += religious_diet(tokens)
    unchecked = [tokens[span[-1]] for span in spans(tokens, "@unchecked")]
    unheeded = [token.typed for token in (*unknown_foods(phrases), *unchecked)]
    return RequestReading(
        list({part.label: part for part in parts}.values()), list(dict.fromkeys(unheeded))
    )


def _with_the_last_word(parts: list[Part]) -> list[Part]:
    """ "I'm sick of dull desserts, so find me a dessert" refuses none. A refused food stays out."""
    kept: list[Part] = []
    for index, part in enumerate(parts):
        later = {term for want in wanted_terms(parts[index:]) for term in want.terms}
        if not (isinstance(part, Without) and part.term.kind != "food" and part.term in later):
            kept.append(part)
    refused = {part.term for part in kept if isinstance(part, Without)}
    return [x for x in kept if not (isinstance(x, Want) and refused.issuperset(x.terms))]


def _is_a_memory(phrase: Phrase) -> bool:
    """The "morning" of "we had those this morning" asks for no breakfast."""
    return phrase.stance in WANTING and fits(phrase.tokens, "@past_meal")


def _is_aside(phrase: Phrase, phrases: list[Phrase]) -> bool:
    """Beside a request or a refusal, the loose words of another clause only tell its story."""
    return not finds(phrase.clause.tokens, "@describes_a_dish") and any(
        other.stance in LEAVING_OUT or finds(other.tokens, "<term>|<diet>|<minutes>|<nutrient>")
        for other in phrases
    )


def _with_baking(parts: list[Part], vocabulary: Vocabulary) -> list[Part]:
    """ "What can I bake?" asks for cakes and bread, unless it names a dish or meat to bake."""
    verbs = [want for want in wanted_terms(parts) if want.said in ("bake", "baking")]
    terms = [term for want in wanted_terms(parts) for term in want.terms]
    is_savoury = any(x.kind in ("dish", "course") or vocabulary.is_flesh(x) for x in terms)
    baking = Want((Term("mood", "home baking"),))
    return [baking if part in verbs and not is_savoury else part for part in parts]


def _named(
    phrase: Phrase, tokens: Tokens, vocabulary: Vocabulary, is_aside: bool
) -> Iterator[Part]:
    """Yield what the phrase wants or refuses, besides its diets, measures and excluded foods."""
    stance = phrase.stance
    tokens = [token for token in without(tokens, "@unchecked") if token.kind != "diet"]
    if stance in WANTING or (stance is Stance.DOUBT and not phrase.foods):
        is_story = finds(phrase.clause.tokens, "@harm") or is_aside
        is_stock = stance is Stance.HAVE or finds(tokens, "leftover|leftovers <any>? <food>|<dish>")
        if is_stock:
            tokens = _stock(tokens)
        for want in vocabulary.wants(description_in(tokens, vocabulary), at_hand=is_stock):
            is_loose = want.terms[0].kind == "words"
            if not (is_loose and (is_story or is_stock)):
                yield want
        yield from _uses_of_leftovers(phrase.tokens, vocabulary)
        return
    if spared := _spared(phrase.tokens, vocabulary):
        yield from spared
        return
    excluded = refused_foods(phrase) if stance is not Stance.LESS else []
    # "No raw onion" is about the onion, and lets salads in.
    states = {span[0] for span in spans(tokens, "@state_of_a_food <food>") if len(span) == 2}
    tokens = [t for n, t in enumerate(tokens) if not (n in states and tokens[n + 1] in excluded)]
    cue = next(spans(tokens, "@refusal"), range(0))
    lead = [token for token in tokens[: cue.start] if token.term]
    rest = [t for t in (*lead, *without(tokens[cue.start :], "@refusal")) if t not in excluded]
    if not finds(phrase.tokens, "<food>|<dish>|<term>") or stance not in (
        Stance.HARM,
        Stance.DOUBT,
    ):
        refused = vocabulary.refused(description_in(_refusable(rest), vocabulary))
        is_placed = excluded or any(part.term.kind != "words" for part in refused)
        is_placed = is_placed or not finds(tokens, "@refusal @filler|@determiner|be* <other>")
        for part in refused:
            if part.term.kind == "words" and (is_placed or stance is Stance.HARM):
                continue
            yield Avoid(part.term) if stance is Stance.LESS else part
    else:
        yield from (Without(t.term) for t in rest if t.kind == "dish" and t.term)


def _uses_of_leftovers(tokens: Tokens, vocabulary: Vocabulary) -> list[Wish]:
    """What is cooked already goes into another dish: a roast into a pie, and not into a roast."""
    said = " ".join(token.word for token in tokens)
    if re.search(r"\bstale\b.* (?:bread|loaf|baguette)", said):
        return [Want((Term("mood", "for stale bread"),))]
    if not re.search(r"\bleft ?overs?\b", said):
        return []
    terms = vocabulary.find(said)
    foods = [Term("food", name) for term in terms for name in vocabulary.main_foods(term)]
    has_meat = any(map(vocabulary.is_flesh, (*terms, *foods)))
    dishes = (token.term for token in tokens if token.term and _as_a_stock(token) != token)
    uses = [Want((Term("mood", "for leftover meat"),))] * has_meat
    return [*uses, *(Avoid(term) for term in dishes if term.kind == "dish")]


def _spared(tokens: Tokens, vocabulary: Vocabulary) -> list[Want]:
    """To refuse a chore is to wish for a kind of dish: "no cooking", "I hate washing up"."""
    chores = (tokens[span.start : span.stop] for span in spans(tokens, "@kitchen_chore"))
    named = [" ".join(token.word for token in chore) for chore in chores]
    named = ["reheating" if chore.startswith("heat") else chore for chore in named]
    return (
        []
        if has(tokens, "<food>", "<dish>")
        else [w for x in named for w in vocabulary.wants(f"no {x}")]
    )


def _stock(tokens: Tokens) -> Tokens:
    """ "A sad pepper" asks for no comfort food, and nobody needs to use up their black pepper."""
    states = {n for span in spans(tokens, "@state_of_a_food+ <food>") for n in span[:-1]}
    states |= {n for span in spans(tokens, "going|gone|getting !<food>") for n in span}
    kept = (token for index, token in enumerate(tokens) if index not in states)
    return [_as_a_stock(token) for token in kept]


def _as_a_stock(token: Token) -> Token:
    """Whoever has roast lamb left over has lamb, and does not want to roast more."""
    word = re.sub(r"^(?:roast|roasted|mashed|fried|grilled|baked|boiled|pulled) ", "", token.word)
    return replace(token, word="bell pepper" if word == "pepper" else word)


def _refusable(tokens: Tokens) -> Tokens:
    """Whoever refuses is not what is refused, and "no chicken curry" leaves chicken in."""
    dishes = {n for span in spans(tokens, "<food>+ <term=dish>|<dish>") for n in span[:-1]}
    return [t for n, t in enumerate(tokens) if t.kind != "others" and n not in dishes]


def wanted_terms(parts: list[Part]) -> list[Want]:
    """Return the wishes that name something known, as opposed to loose words."""
    return [part for part in parts if isinstance(part, Want) and part.terms[0].kind != "words"]


def people_in(tokens: Tokens) -> list[str]:
    """Return the ids of the people of this database whom the tokens name."""
    return [token.value[0] for token in tokens if _is_a_person(token)]


def _is_a_person(token: Token) -> bool:
    return token.kind == "others" and isinstance(token.value, tuple)


def lasting_wishes(phrases: list[Phrase], vocabulary: Vocabulary) -> list[Wish]:
    """Return the tastes that a text says the person has: "I love spicy food", "less salt"."""
    wishes: list[Wish] = []
    for phrase in phrases:
        tokens = phrase.clause.tokens
        is_like = phrase.stance is Stance.LIKE and not finds(tokens, "<others>, <it>, the, tonight")
        if not (is_like or finds(tokens, "@lasting_wish")) or phrase.clause.is_question:
            continue
        for part in read_request([phrase], vocabulary).parts:
            if isinstance(part, Bound) and part.measure != "stars":
                wishes.append(Lean(part.measure, more=part.most is None))
            elif isinstance(part, Lean) or (isinstance(part, Avoid) and part.term.kind != "words"):
                wishes.append(part)
            elif is_like:
                wishes += wanted_terms([part])
    return wishes
