"""Leaves out what a text rules out, whatever else it asks, then says so and offers to save it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from engine.conversation.answers.edits import day_meant
from engine.conversation.avoidance import with_exclusions
from engine.conversation.memory import Awaited
from engine.conversation.reading.classifier import LISTING
from engine.conversation.reading.exclusions import Exclusion, exclusions_in
from engine.conversation.reading.patterns import finds, without
from engine.conversation.reading.requests import lasting_wishes, people_in
from engine.conversation.reading.stances import Phrase, Stance
from engine.conversation.reading.tokens import of_kind
from engine.conversation.reading.understanding import Reading
from engine.conversation.reply import Said, confirming, lines
from engine.conversation.turn import Turn
from engine.matching.likes import like_label, tidy_likes
from engine.matching.limits import OnDiet
from engine.matching.request import protects
from engine.sentences.badges import CHECK_LABELS
from engine.sentences.changes import difference
from engine.sentences.phrases import listed
from store.records import Profile

# These acts name foods in order to ask about them, or to let them back in.
_SUPPOSING = ("what_if", "portrait", "how", "why_that_taste", "unrestrict")
_ABOUT_FOODS = ("substitute", "contains", "has_allergen", "allergens", "why_so_many")
_REVIEWING = ("rate", "cooked", "dismiss", "substitute", "next_step")


@dataclass(frozen=True)
class Precautions:
    exclusions: list[Exclusion]
    seated: list[str]  # These people were not at the table before.


def take_precautions(turn: Turn) -> Precautions:
    """Apply the text's allergies, diets, excluded foods and people before its act is answered."""
    reading, session = turn.reading, turn.session
    readings = reading.chain
    exclusions = exclusions_in([p for each in readings for p in each.phrases if _counts(p, each)])
    session.request = session.request.adding(found.limit for found in exclusions)
    named = [person for each in readings for person in people_in(each.words)]
    if finds(reading.words, "@everyone"):
        table = session.usual_table()
        named += table if len(table) > 1 else turn.app.directory.household()
    seated = [person for person in dict.fromkeys(named) if person not in session.eaters]
    if reading.act == "drop":
        seated = []
    session.seat([*session.eaters, *seated])
    return Precautions(exclusions, seated)


def _counts(phrase: Phrase, reading: Reading) -> bool:
    is_own = phrase.clause in reading.own
    if reading.act == "what_if" or (is_own and (reading.is_order or reading.act == "drop")):
        return False
    if reading.act in _SUPPOSING and (phrase.clause.is_question or len(reading.phrases) == 1):
        return False
    if phrase.stance is Stance.HARM:
        return True
    if is_own and reading.act not in LISTING:
        is_refused = phrase.stance is Stance.REFUSE and finds(phrase.tokens, "<allergen>")
        return is_refused and reading.act not in _ABOUT_FOODS
    if reading.act in _REVIEWING:  # "3 stars, too much garlic" is about one dish.
        is_firm = phrase.stance is Stance.DOUBT or (
            phrase.stance is Stance.REFUSE and reading.act != "substitute"
        )
        return is_firm and finds(
            without(phrase.tokens, "the <allergen> <dish>|<food>"), "<allergen>"
        )
    return reading.act != "unknown" or (
        finds(phrase.tokens, "<allergen>|<diet>") and not finds(reading.words, "@off_topic")
    )


def reported(turn: Turn, taken: Precautions, said: Said) -> Said:
    """Return the answer with the precautions said aloud, and an offer to save what may last."""
    limits = list(dict.fromkeys(found.limit for found in taken.exclusions))
    doubted = [f.word for f in taken.exclusions if f.phrase.stance is Stance.DOUBT]
    guests = map(turn.session.label_for, taken.seated)
    notes = [f"Cooking for {guest} too." for guest in guests if guest not in said.text]
    if doubted and (foods := list(dict.fromkeys(doubted))):
        notes.append(
            f"I wasn't sure that you want {listed(foods, 'or')}, so I left that out. "
            f'If you do, say "allow {foods[0]}".'
        )
    if limits and not all(limit.label in said.text for limit in limits):
        check = f" {CHECK_LABELS}" * (any(map(protects, limits)) and CHECK_LABELS not in said.text)
        notes.append(f"From now on: {', '.join(limit.label for limit in limits)}.{check}")
    return said.within(lines(*notes, *_warnings(turn)), _offer(turn, taken.exclusions))


def _warnings(turn: Turn) -> Iterator[str]:
    """ "Can I use tahini?" may be about a recipe, but an allergy to it is the first answer."""
    if turn.reading.act not in ("substitute", "look_up"):
        return
    session = turn.session
    ruled_out = {
        *turn.app.directory.person(session.eaters).profile.allergens,
        *session.filters.allergens,
    }
    for token in without(turn.reading.words, "@replaced_food, @leaving_out the? <food>"):
        if found := [allergen for allergen in token.allergens if allergen in ruled_out]:
            has = "" if token.is_allergen else f"has {listed(found)}, which "
            yield f"Take care: {token.word} {has}is ruled out."


def _offer(turn: Turn, exclusions: list[Exclusion]) -> str:
    session, readings = turn.session, turn.reading.chain
    known = [x for person in people_in(turn.reading.words) for x in session.saved_limits(person)]
    lasting = [found for found in exclusions if _may_last(found) and found.limit.label not in known]
    phrases = [phrase for each in readings if not each.is_order for phrase in each.phrases]
    wishes = [] if turn.memory.is_cooking else lasting_wishes(phrases, turn.vocabulary)
    likes = list(map(like_label, wishes))
    if turn.memory.awaited:
        return ""
    if not (lasting or likes):
        return _offer_about_a_dish(turn)
    edit = partial(_remembering, turn, lasting, likes)
    before = session.profile()
    if (after := edit(before)) == before:
        return ""

    def save() -> Said:
        return confirming(session.change_profile(edit))

    turn.memory.awaited = Awaited("yes", Reading("restrict", []), save, is_offer=True)
    is_unsure = any(protects(x.limit) and x.phrase.stance is not Stance.HARM for x in lasting)
    change = f'"{difference(before, after)}"'
    is_allergy = is_unsure and after.allergens != before.allergens
    saved = f"it as an allergy ({change})" if is_allergy else f"{change} for good"
    return f'That holds for this conversation. To save {saved}, say "yes".'


def _offer_about_a_dish(turn: Turn) -> str:
    """Offer to hide a dish that is disliked, or to record one that was just eaten."""
    phrases = [p for p in turn.reading.phrases if p.stance in (Stance.DISLIKE, Stance.SKIP)]
    dishes = [(p, token) for p in phrases for token in p.tokens if token.is_dish]
    if not dishes or turn.reading.act not in LISTING:
        return ""
    phrase, names = dishes[0][0], of_kind(turn.tokens, "thing")
    cards = [
        card for name in names if dishes[0][1] in name.parts for card in turn.names.exactly(name)
    ]
    if len(cards) != 1:
        return ""
    card, session = cards[0], turn.session
    if phrase.stance is Stance.DISLIKE:
        act, offer = "dismiss", f"To stop suggesting {card.name} for good"
        change = partial(session.mark, card.id, "dismissed")
    elif finds(phrase.tokens, "had|ate ... @when, i|we have? <cooked>"):
        act, offer = "cooked", f"To note that you had {card.name}"
        change = partial(session.cooked, card.id, day_meant(phrase.tokens))
    else:
        return ""
    turn.memory.awaited = Awaited(
        "yes", Reading(act, []), lambda: confirming(change()), is_offer=True
    )
    return f'{offer}, say "yes".'


def _may_last(found: Exclusion) -> bool:
    if isinstance(found.limit, OnDiet) and found.phrase.stance is Stance.WANT:
        return finds(found.phrase.tokens, "@keeps_a_diet")
    if found.phrase.stance is Stance.REFUSE and not protects(found.limit):
        return finds(found.phrase.clause.tokens, "@lasting_refusal")  # "No onions" is for today.
    return found.phrase.stance is not Stance.SKIP


def _remembering(turn: Turn, lasting: list[Exclusion], likes: list[str], old: Profile) -> Profile:
    profile = with_exclusions(old, lasting, turn.app.foods)
    return replace(profile, likes=tidy_likes([*profile.likes, *likes], turn.vocabulary))
