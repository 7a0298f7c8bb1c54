"""Leaves out what a text rules out, whatever else it asks, then says so and offers to save it."""

from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from engine.conversation.avoidance import with_exclusions
from engine.conversation.memory import Awaited
from engine.conversation.reading.exclusions import Exclusion, exclusions_in
from engine.conversation.reading.patterns import finds
from engine.conversation.reading.requests import lasting_wishes, people_in
from engine.conversation.reading.stances import Phrase, Stance
from engine.conversation.reading.understanding import LISTING, Reading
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
_REVIEWING = ("rate", "cooked", "dismiss", "substitute", "next_step")


@dataclass(frozen=True)
class Precautions:
    exclusions: list[Exclusion]
    seated: list[str]  # These people were not at the table before.


def take_precautions(turn: Turn) -> Precautions:
    """Apply the text's allergies, diets, excluded foods and people before its act is answered."""
    reading, session = turn.reading, turn.session
    readings = [reading, *filter(None, [reading.then])]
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
    if is_own and reading.act not in ("recommend", "refine"):
        return False
    if reading.act in _REVIEWING:  # "3 stars, too much garlic" is about one dish.
        is_firm = phrase.stance in (Stance.REFUSE, Stance.DOUBT) and reading.act != "substitute"
        return is_firm and finds(phrase.tokens, "<allergen>")
    return reading.act != "unknown" or (
        finds(phrase.tokens, "<allergen>") and not finds(reading.words, "@off_topic")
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
    return said.within(lines(*notes), _offer(turn, taken.exclusions))


def _offer(turn: Turn, exclusions: list[Exclusion]) -> str:
    session, readings = turn.session, [turn.reading, *filter(None, [turn.reading.then])]
    lasting = [found for found in exclusions if _may_last(found)]
    phrases = [phrase for each in readings if not each.is_order for phrase in each.phrases]
    likes = [like_label(wish) for wish in lasting_wishes(phrases, turn.vocabulary)]
    if turn.memory.awaited:
        return ""
    if not (lasting or likes):
        return _offer_to_hide(turn)
    edit = partial(_remembering, turn, lasting, likes)
    before = session.profile()
    if (after := edit(before)) == before:
        return ""

    def save() -> Said:
        return confirming(session.change_profile(edit))

    turn.memory.awaited = Awaited("yes", Reading("restrict", []), save, is_offer=True)
    return (
        "That holds for this conversation, and your profile is unchanged. "
        f'To save "{difference(before, after)}" for good, say "yes".'
    )


def _offer_to_hide(turn: Turn) -> str:
    disliked = [phrase for phrase in turn.reading.phrases if phrase.stance is Stance.DISLIKE]
    dishes = [token for phrase in disliked for token in phrase.tokens if token.is_dish]
    cards = turn.names.exactly(dishes[0]) if dishes and turn.reading.act in LISTING else []
    if len(cards) != 1:
        return ""

    def hide() -> Said:
        return confirming(turn.session.mark(cards[0].id, "dismissed"))

    turn.memory.awaited = Awaited("yes", Reading("dismiss", []), hide, is_offer=True)
    return f'To stop suggesting {cards[0].name} for good, say "yes".'


def _may_last(found: Exclusion) -> bool:
    if isinstance(found.limit, OnDiet) and found.phrase.stance is Stance.WANT:
        return finds(found.phrase.tokens, "@keeps_a_diet")
    return found.phrase.stance is not Stance.SKIP


def _remembering(turn: Turn, lasting: list[Exclusion], likes: list[str], old: Profile) -> Profile:
    profile = with_exclusions(old, lasting, turn.app.foods)
    return replace(profile, likes=tidy_likes([*profile.likes, *likes], turn.vocabulary))
