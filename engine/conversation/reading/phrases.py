"""Reads a whole text into phrases, where one clause may change what another means."""

from dataclasses import replace
from itertools import starmap, zip_longest

from engine.conversation.reading.clauses import Clause
from engine.conversation.reading.patterns import finds, fits, opening, without
from engine.conversation.reading.stances import (
    KNOWN_OBJECTS,
    LEAVING_OUT,
    WANTING,
    Phrase,
    Stance,
    phrases_in,
)
from engine.conversation.reading.tokens import has

_LONGEST_ASIDE = 3  # "Chicken, I think" still asks for chicken.
_FIRM = (Stance.REFUSE, Stance.DISLIKE, Stance.DOUBT)


def phrases_of(clauses: list[Clause]) -> list[Phrase]:
    is_wary = any(finds(clause.tokens, "@harm, @possible_harm") for clause in clauses)
    phrases = [x for clause in clauses for x in phrases_in(clause, is_wary=is_wary) if x.tokens]
    phrases = [_as_demanded(phrase, clauses) for phrase in phrases]
    phrases = list(starmap(_as_shared, zip_longest(phrases, phrases[1:])))
    phrases = _with_harm_spread(_with_bare_foods_checked(_with_stances_carried(phrases)))
    return [_as_settled(phrase, phrases) for phrase in phrases]


def _as_settled(phrase: Phrase, phrases: list[Phrase]) -> Phrase:
    """In "not salmon, we always have salmon", the refusal leaves no doubt about the remark."""
    foods = {food.word for food in phrase.foods}
    is_excepted = phrase.clause.joint == "but" and fits(phrase.clause.tokens, "@eaten_anyway")
    if phrase.stance is Stance.DOUBT and is_excepted and _is_only_a_diet(phrases, phrase):
        return replace(phrase, stance=Stance.ALLOW)  # "She is veggie, but eats eggs."
    if phrase.stance is Stance.DOUBT and not any(food.is_allergen for food in phrase.foods):
        for other in (each for each in phrases if each.stance is Stance.REFUSE):
            if foods and foods <= {food.word for food in other.foods}:
                return replace(phrase, stance=Stance.SKIP)
    return phrase


def _is_only_a_diet(phrases: list[Phrase], exception: Phrase) -> bool:
    """Any further remark might tell what happens to whoever eats it."""
    others = [phrase for phrase in phrases if phrase.clause is not exception.clause]
    return all(finds(x.tokens, "<diet>, ^ @request") and x.stance in WANTING for x in others)


def _as_demanded(phrase: Phrase, clauses: list[Clause]) -> Phrase:
    """ "He moans if it's not filling" asks for something filling. No allergen is let in so."""
    place = clauses.index(phrase.clause)
    beside = clauses[max(0, place - 1) : place] or clauses[place + 1 : place + 2]
    is_demand = fits(phrase.clause.tokens, "@unmet_demand")
    if is_demand and beside and finds(beside[0].tokens, "@displeasure"):
        told = without(phrase.tokens, "@negation|unless")
        return replace(phrase, stance=Stance.WANT, tokens=told)
    return phrase


def _as_shared(phrase: Phrase, after: Phrase | None) -> Phrase:
    """ "I like it spicy, but my wife doesn't" asks for what they can both eat."""
    is_asked = phrase.clause.has_question_mark and phrase.stance in (Stance.ASK, *WANTING)
    if is_asked and phrase.foods and after and fits(after.clause.tokens, "@own_denial"):
        return replace(phrase, stance=Stance.DOUBT)  # "Can I eat prawns? No, I can't."
    if phrase.stance is Stance.LIKE and after and fits(after.clause.tokens, "@not_so_another"):
        return replace(phrase, stance=Stance.REFUSE if phrase.foods else Stance.LESS)
    return phrase


def _with_stances_carried(phrases: list[Phrase]) -> list[Phrase]:
    """A bare food takes the stance of the refusal before it: "he's allergic to nuts. Kiwi too."."""
    carried = list(phrases)
    for index, phrase in enumerate(phrases[1:], start=1):
        before = carried[index - 1]
        if before.stance not in LEAVING_OUT or before.clause is phrase.clause:
            continue
        is_mere_no = (
            fits(before.tokens, "@filler* no") and phrase.clause.joint == ""
        )  # "Hm, no. Fish?"
        is_open = not (has(before.tokens, *KNOWN_OBJECTS) or is_mere_no)
        is_open = is_open and before.stance is not Stance.SKIP
        is_bare = phrase.foods and fits(phrase.tokens, "@bare_foods")
        if (
            is_bare
            and (is_open or finds(phrase.tokens, "@likewise, ^ or") or phrase.clause.joint == "and")
        ) or (before.tokens[-1].kind == "food" and _goes_on_with_a_list(phrase)):
            carried[index] = replace(phrase, stance=before.stance)
    return carried


def _goes_on_with_a_list(phrase: Phrase) -> bool:
    """Tell the "dairy for six weeks" of "no soy and dairy for six weeks" from a new request."""
    first, joint = phrase.tokens[0], phrase.clause.joint
    is_listed = (joint == "and" and first.kind == "food") or (joint == "," and first.is_allergen)
    return is_listed and phrase.stance is Stance.WANT and not _is_dish(phrase)


def _with_bare_foods_checked(phrases: list[Phrase]) -> list[Phrase]:
    """A food on its own is a request, but not beside a clause that made no sense.

    "Eggs and I don't get along" is cut into "eggs" and a clause about nothing that is known.
    """
    is_murky = any(
        (_is_cut_off(phrase.clause) or not finds(phrase.clause.tokens, "@makes_sense"))
        and (len(phrase.clause.tokens) > 1 or finds(phrase.tokens, "@distaste, @verdict"))
        for phrase in phrases
    )
    return [
        replace(phrase, stance=Stance.DOUBT)
        if phrase.stance is Stance.WANT
        and fits(phrase.tokens, "@bare_foods")
        and (_is_spurned(after) or (is_murky and _carries_an_allergen(phrase)))
        else phrase
        for phrase, after in zip_longest(phrases, phrases[1:])
    ]


def _is_cut_off(clause: Clause) -> bool:
    """The end of "celery, oddly, is what gets me" only looks like a question."""
    is_a_predicate = opening(
        clause.tokens, "is|are|was|were|will|does|do !<it>|there|they|i|we|you"
    )
    return bool(clause.joint == "," and is_a_predicate and not clause.has_question_mark)


def _is_spurned(after: Phrase | None) -> bool:
    """Tell whether the next words are a mere "yuck", or a whole remark that names nothing known."""
    if after is None:
        return False
    tokens = after.clause.tokens
    is_apart = after.clause.joint != " " and len(tokens) > _LONGEST_ASIDE
    is_remark = is_apart and not finds(tokens, "@makes_sense, <term>, <others>")
    return is_remark or fits(
        after.tokens, "@filler* @distaste|<no> @filler*, @filler|<other>* no|never @filler*"
    )


def _carries_an_allergen(phrase: Phrase) -> bool:
    return any(food.allergens and not food.is_dish for food in phrase.foods)


def _with_harm_spread(phrases: list[Phrase]) -> list[Phrase]:
    """Harm or refusal that names no food is about those near it: "no prawns, I'm allergic"."""
    speaks_of_harm = any(finds(p.tokens, "@harm") and p.stance is not Stance.ALLOW for p in phrases)
    loose = [
        phrase
        for phrase in phrases
        if not has(phrase.tokens, *KNOWN_OBJECTS)
        and (
            phrase.stance is Stance.HARM
            or (phrase.stance in _FIRM and finds(phrase.tokens, "@pointing_back"))
            or fits(phrase.tokens, "@going_without")
            or finds(phrase.tokens, "<it>|<them>|<others>|they|which|i ... @possible_harm")
        )
    ]
    is_harm = any(finds(each.tokens, "@harm, @possible_harm") for each in loose)
    hints_at_harm = any(
        finds(each.tokens, "@possible_harm") and not finds(each.tokens, "@no_refusal")
        for each in phrases
        if not each.foods
    )
    is_placed = any(each.foods and each.stance in LEAVING_OUT for each in phrases)
    is_explained = any(each.foods and each.stance is Stance.HARM for each in phrases)

    def reread(phrase: Phrase) -> Stance:
        stance = phrase.stance
        if not phrase.foods or stance in (Stance.ALLOW, Stance.ASK, Stance.HARM):
            return stance
        if stance is Stance.DISLIKE and is_explained and not _carries_an_allergen(phrase):
            return stance  # The epipen of "nut allergy, epipen, hates olives" is for the nuts.
        if stance not in WANTING:
            return (
                Stance.HARM
                if is_harm or hints_at_harm or (speaks_of_harm and stance is Stance.DOUBT)
                else stance
            )
        is_bare = fits(phrase.tokens, "@filler|only* @items @filler*") and not _is_dish(phrase)
        has_allergen = any(food.is_allergen for food in phrase.foods)
        if loose and not is_placed and (is_bare or has_allergen or _is_only_named(phrase)):
            return Stance.HARM if is_harm else loose[0].stance
        return Stance.HARM if speaks_of_harm and is_bare and has_allergen else stance

    return [replace(phrase, stance=reread(phrase)) for phrase in phrases]


def _is_only_named(phrase: Phrase) -> bool:
    return not opening(phrase.tokens, "@request") and (
        phrase.stance is Stance.LIKE or not _is_dish(phrase)
    )


def _is_dish(phrase: Phrase) -> bool:
    return any(token.is_dish for token in phrase.tokens)
