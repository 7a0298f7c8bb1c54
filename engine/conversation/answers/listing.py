"""Makes the list that some wishes call for, and says what to relax when it is empty."""

import operator
from functools import partial, reduce
from itertools import islice

from engine.application.cookbook import with_profile
from engine.application.views import Card
from engine.application.wishes import SIFTING, Wish, Wishes, as_filters, labels, values
from engine.conversation.answers.figures import amount, at_a_glance
from engine.conversation.reply import Said, lines, numbered
from engine.conversation.turn import Turn
from engine.sentences.badges import CHECK_LABELS, crowd_badge
from engine.sentences.phrases import listed
from store.errors import NO_RECIPES

_SAMPLED = 200  # for an example
_SIFTED = 400  # of the person's best recipes


def list_for(turn: Turn, wishes: Wishes, count: int, skip: int = 0) -> Said:
    hopeless = _filtering(wishes) and not turn.passing(wishes, turn.app.people.profile(turn.user))
    heading, cards, remarks = ("", [], []) if hopeless else _found(turn, wishes, skip + count)
    cards, remarks = cards[skip:], remarks[skip:]
    if not cards:
        return Said("That was all of them." if skip else _why_empty(turn, wishes) or heading)
    shown = [wish for wish in wishes if wish.kind != "have"]
    in_force = f"Filters: {labels(shown)}." if shown else ""
    if any(wish.protects for wish in wishes):
        in_force += f" {CHECK_LABELS}"
    if not values(wishes, "have"):
        heading, turn.memory.notice = "" if heading == turn.memory.notice else heading, heading
    opening = lines(in_force, heading) or "For you:"
    return numbered(opening, cards, remarks)


def _filtering(wishes: Wishes) -> Wishes:
    return tuple(wish for wish in wishes if wish.kind not in (*SIFTING, "have"))


def _found(turn: Turn, wishes: Wishes, count: int) -> tuple[str, list[Card], list[str]]:
    app, user, filters = turn.app, turn.user, as_filters(wishes)
    sifting = tuple(wish for wish in wishes if wish.kind in SIFTING)
    if have := values(wishes, "have"):
        answer = app.questions.pantry(have, user, filters)
        passing = _sifted(turn, answer.recipes, sifting)
        remarks = [r for c, r in zip(answer.recipes, answer.remarks, strict=True) if c in passing]
        return answer.heading, passing, remarks
    if not sifting and not (turn.memory.by_name and values(wishes, "name")):
        found = app.advisor.recommend(user, count, filters)
        if found.items or not values(wishes, "name"):
            cards = [item.card for item in found.items]
            return found.notice, cards, [item.headline for item in found.items]

    if name := " ".join(values(wishes, "name")):
        allowed = with_profile(filters, app.people.profile(user))
        cards = app.cookbook.search(name, user, allowed, limit=_SIFTED if sifting else count)
    else:
        person = app.directory.person(user)
        now = app.lists.query(person, filters)
        keys = now.model.recipe_keys[now.ranking().top(_SIFTED)]
        cards = app.directory.cards(keys.tolist(), person)
    cards = _sifted(turn, cards, sifting)[:count]
    if values(wishes, "rated"):
        return (
            "",
            cards,
            [crowd_badge(c.crowd_count, c.crowd_mean, c.crowd_simulated) for c in cards],
        )
    nutrients = [nutrient for nutrient, _ in (*values(wishes, "most"), *values(wishes, "least"))]
    return "", cards, [at_a_glance(card, nutrients) for card in cards]


def _sifted(turn: Turn, cards: list[Card], wishes: Wishes) -> list[Card]:
    for wish in wishes:
        if wish.kind == "either":
            having = reduce(operator.or_, map(turn.app.directory.having, wish.value))
            cards = [card for card in cards if card.key in having]
        elif wish.kind == "unlike":
            unwanted = turn.app.directory.passing(as_filters((wish.value,)))
            cards = [card for card in cards if card.key not in unwanted]
        else:
            cards = [card for card in cards if _meets(card, wish)]
    return cards


def _meets(card: Card, wish: Wish) -> bool:
    if wish.kind == "rated":
        return bool(card.crowd_mean and card.crowd_mean >= wish.value)
    if wish.kind == "slow":
        return bool(card.minutes and card.minutes >= wish.value)
    if wish.kind == "healthy":
        return card.facts.scores.is_healthy
    nutrient, limit = wish.value
    known = amount(card, nutrient)
    return known is not None and bool(known <= limit if wish.kind == "most" else known >= limit)


def _why_empty(turn: Turn, wishes: Wishes) -> str:
    if not turn.app.cookbook.size():
        return NO_RECIPES
    suiting = partial(turn.passing, profile=turn.app.people.profile(turn.user))
    filtering = _filtering(wishes)
    if not filtering and all(wish.kind == "have" for wish in wishes):
        return ""
    nothing = f"Nothing fits: {labels(wishes)}."
    sought = [wish for wish in filtering if wish.kind in ("name", "word", "include")]
    if absent := [wish for wish in sought if not turn.passing((wish,))]:
        return f"The cookbook has no recipe that fits {absent[0].label}. {_advice(absent[:1])}"
    if suiting(filtering):
        sifting = [wish for wish in wishes if wish.kind in SIFTING]
        if sifting:
            return f"Nothing that suits you fits: {labels(wishes)}. {_advice(sifting)}"
        if values(wishes, "have"):
            return f"{nothing} {_advice(list(filtering))}"
        return f"{nothing} You have rated or set aside every recipe that does."
    some = list(islice(turn.passing(filtering), _SAMPLED))
    cards = turn.app.directory.cards(some, turn.app.directory.person(turn.user))
    if (card := max(cards, key=lambda card: card.crowd_count, default=None)) and card.conflicts:
        return f"{nothing} Your profile rules out {card.name}: it {listed(card.conflicts)}."
    if not suiting(()) and turn.passing(()):
        return f"{nothing} Even with no filters, your profile rules out every recipe."
    # Nobody is advised to drop what protects them.
    loose = [wish for wish in filtering if not wish.protects]
    helping = [wish for wish in loose if suiting(tuple(w for w in filtering if w != wish))]
    return f"{nothing} {_advice(helping)}"


def _advice(helping: list[Wish]) -> str:
    if not helping:
        return 'No one filter is to blame. Drop a few, or say "clear filters".'
    options = [f'"drop {wish.label.strip(chr(34))}"' for wish in helping]
    return f"To relax it, say {listed(options, 'or')}."
