"""Saves a person's own allergies, diets and dislikes, and takes them away again."""

from functools import partial, reduce

from msgspec.structs import replace

from engine.application.restrictions import without_restrictions
from engine.conversation.acts import act
from engine.conversation.answers import lists
from engine.conversation.answers.listing import not_used
from engine.conversation.avoidance import with_exclusions
from engine.conversation.reading.exclusions import exclusions_in
from engine.conversation.reading.patterns import finds
from engine.conversation.reading.requests import read_request
from engine.conversation.reading.stances import Phrase, Stance
from engine.conversation.reply import UNCHANGED, Said, confirming
from engine.conversation.turn import Turn
from engine.sentences.changes import difference
from engine.sentences.phrases import listed
from store.errors import NotFoundError
from store.records import Profile

_NOT_EATEN_AS_A_DIET = {"meat": "vegetarian", "pork": "no pork", "gluten": "gluten-free"}


@act("profile")
def restrict(turn: Turn) -> Said:
    """A clear statement is saved at once. Any other is a limit for now, and an offer."""
    if not turn.reading.is_order:
        if any(phrase.foods or phrase.stance is Stance.HARM for phrase in turn.reading.phrases):
            return lists.refine(turn)
        return Said(f'{UNCHANGED} Tell me as in "I\'m allergic to peanuts" or "I hate olives".')
    stated = [_as_stated(p) for p in turn.reading.phrases if p.clause in turn.reading.own]
    edit = partial(with_exclusions, exclusions=exclusions_in(stated), foods=turn.app.foods)
    said = confirming(turn.session.change_profile(edit))
    card = turn.card(turn.memory.focus) if turn.memory.focus else None
    if said.changed and card and card.conflicts:
        said = replace(said, text=f"{said.text} {card.name} {card.conflicts[0]}.")
    unknown = read_request([*stated, *turn.reading.phrases], turn.vocabulary).unheeded
    return replace(said, unheeded=unknown).within(not_used(unknown))


def _as_stated(phrase: Phrase) -> Phrase:
    """In "add peanuts to my allergies", the order tells the stance."""
    tokens = phrase.clause.tokens
    if finds(tokens, "@harm, <allergens>"):
        return Phrase(Stance.HARM, phrase.tokens, phrase.clause)
    is_choice = phrase.stance is Stance.REFUSE and not finds(tokens, "<show>|<suggest>|give")
    return Phrase(Stance.REFUSE if is_choice else Stance.DISLIKE, phrase.tokens, phrase.clause)


@act("profile")
def unrestrict(turn: Turn) -> Said:
    """An allergy is never taken out of the profile without a yes."""
    words = [
        t.value if t.kind == "diet" else t.word for t in turn.reading.words if _is_limit(t.kind)
    ]

    def freed(profile: Profile) -> Profile:
        return reduce(partial(_without, turn), words, profile)

    before = turn.session.profile()
    after = freed(before)
    is_denial = all(phrase.stance is Stance.ALLOW for phrase in turn.reading.phrases)
    if after == before or not (turn.reading.is_order or is_denial):
        is_allowed = after == before and words
        return Said(
            f"Nothing rules out {listed(words, 'or')}. {UNCHANGED}" if is_allowed else UNCHANGED
        )
    protections = [
        (p.allergens, p.allergic_to, [d for d in p.diets if "free" in d]) for p in (before, after)
    ]

    def save() -> Said:
        said = confirming(turn.session.change_profile(freed))
        still = ", ".join(turn.session.limit_labels)
        return said.within(after=still and f"This conversation's limits still hold: {still}.")

    if turn.reading.is_order and protections[0] == protections[1]:
        return save()
    return turn.ask_first(f'{UNCHANGED} Shall I save "{difference(before, after)}"?', save)


def forget_likes(turn: Turn, likes: list[str]) -> Said:
    def freed(profile: Profile) -> Profile:
        return replace(profile, likes=tuple(x for x in profile.likes if x not in likes))

    before = turn.session.profile()
    question = f'{UNCHANGED} Shall I save "{difference(before, freed(before))}"?'
    return turn.ask_first(question, lambda: confirming(turn.session.change_profile(freed)))


def _is_limit(kind: str) -> bool:
    return kind in ("food", "diet", "dish")


def _without(turn: Turn, profile: Profile, word: str) -> Profile:
    for form in filter(None, (word, _NOT_EATEN_AS_A_DIET.get(word))):
        try:
            return without_restrictions(profile, [form], turn.app.foods)
        except NotFoundError:
            continue
    return profile
