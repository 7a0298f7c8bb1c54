"""Makes the list that some wishes call for, and says what to relax when it is empty."""

from functools import partial

from msgspec.structs import replace

from engine.application.cookbook import with_profile
from engine.application.views import Card
from engine.conversation.answers.figures import amount, at_a_glance
from engine.conversation.reply import Said, lines, numbered
from engine.conversation.turn import Turn
from engine.conversation.wishes import SIFTING, Wish, Wishes, as_filters, labels, values
from engine.sentences.badges import CHECK_LABELS, crowd_badge
from engine.sentences.phrases import listed
from store import search
from store.records import Profile

_SAMPLED = 40
_SIFTED = 400  # of the person's best recipes
_HEALTHY_SHARE = 2 / 3  # of the WHO targets


def list_for(turn: Turn, wishes: Wishes, count: int, skip: int = 0) -> Said:
    heading, cards, remarks = _found(turn, wishes, skip + count)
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


def has_any(turn: Turn, wishes: Wishes) -> bool:
    return bool(_found(turn, wishes, 1)[1])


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
        now = app.lists.situation(person, filters)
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
            having = set().union(*map(turn.app.directory.having, wish.value))
            cards = [card for card in cards if card.key in having]
        elif wish.kind == "unlike":
            unwanted = set(search.passing(turn.app.db, as_filters((wish.value,))))
            cards = [card for card in cards if card.key not in unwanted]
        else:
            cards = [card for card in cards if _meets(card, wish)]
    return cards


def _meets(card: Card, wish: Wish) -> bool:
    if wish.kind == "rated":
        return bool(card.crowd_mean and card.crowd_mean >= wish.value)
    if wish.kind == "healthy":
        met, targets = card.facts.scores.who, card.facts.scores.who_out_of
        return bool(met and targets and met >= _HEALTHY_SHARE * targets)
    nutrient, limit = wish.value
    known = amount(card, nutrient)
    return known is not None and bool(known <= limit if wish.kind == "most" else known >= limit)


def _first(turn: Turn, wishes: Wishes, profile: Profile) -> Card | None:
    """A recipe that fits. Foods are left out here, since SQL is slow to on a large cookbook."""
    filters = with_profile(as_filters(wishes), profile)
    found = turn.app.cookbook.search("", turn.user, replace(filters, exclude=()), limit=_SAMPLED)
    for food in filters.exclude:
        if found:
            having = turn.app.directory.having(food)
            found = [card for card in found if card.key not in having]
    return found[0] if found else None


def _why_empty(turn: Turn, wishes: Wishes) -> str:
    first = partial(_first, turn, profile=turn.app.people.profile(turn.user))
    filtering = tuple(wish for wish in wishes if wish.kind not in (*SIFTING, "have"))
    if not filtering and all(wish.kind == "have" for wish in wishes):
        return ""
    nothing = f"Nothing fits: {labels(wishes)}."
    sought = [wish for wish in filtering if wish.kind in ("name", "word", "include")]
    if absent := [wish for wish in sought if not first((wish,), profile=Profile())]:
        return f"The cookbook has no recipe that fits {absent[0].label}. {_advice(absent[:1])}"
    if first(filtering):
        sifting = [wish for wish in wishes if wish.kind in SIFTING]
        if sifting:
            return f"Nothing that suits you fits: {labels(wishes)}. {_advice(sifting)}"
        if values(wishes, "have"):
            return f"{nothing} {_advice(list(filtering))}"
        return f"{nothing} You have rated or set aside every recipe that does."
    if (card := first(filtering, profile=Profile())) and card.conflicts:
        return f"{nothing} Your profile rules out {card.name}: it {listed(card.conflicts)}."
    if not first(()) and first((), profile=Profile()):
        return f"{nothing} Even with no filters, your profile rules out every recipe."
    # Nobody is advised to drop what protects them.
    loose = [wish for wish in filtering if not wish.protects]
    helping = [wish for wish in loose if first(tuple(w for w in filtering if w != wish))]
    return f"{nothing} {_advice(helping)}"


def _advice(helping: list[Wish]) -> str:
    if not helping:
        return 'No one filter is to blame. Drop a few, or say "clear filters".'
    options = [f'"drop {wish.label.strip(chr(34))}"' for wish in helping]
    return f"To relax it, say {listed(options, 'or')}."
