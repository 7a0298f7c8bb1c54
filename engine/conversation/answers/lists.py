"""Requests for a list, and changes to the filters that narrow it."""

from statistics import median

from engine.application.cookbook import with_profile
from engine.application.wishes import Wish, Wishes, added, as_filters, labels
from engine.conversation.answers.listing import list_for
from engine.conversation.reading.requests import wishes_in
from engine.conversation.reading.tokens import Token, at, has
from engine.conversation.reply import Said, lines
from engine.conversation.turn import Turn
from store.text import fold

_PAGE = 10
_MOST_AT_ONCE = 30
_KINDS_NAMED = {
    "time": "minutes", "long": "minutes", "minutes": "minutes", "calories": "kcal",
    "cuisine": "word", "diet": "diet", "course": "course", "allergens": "allergen",
}  # fmt: skip


def recommend(turn: Turn) -> Said:
    """A new request starts afresh, but for what was ruled out."""
    memory, act = turn.memory, turn.reading.act
    wishes = _wishes(turn, at_hand=act == "pantry")
    if act == "pantry" and not has(turn.tokens, "<thing>", "<other>") and not wishes:
        return Said('Tell me what you have, as in "I have eggs, spinach and feta".')
    if act == "pantry" and has(turn.tokens, "also", "too"):
        return show(turn, added(turn.session.wishes, wishes))
    memory.by_name = act == "search" and any(wish.kind == "name" for wish in wishes)
    kept = tuple(wish for wish in turn.session.wishes if wish.rules_out)
    every = added(kept, wishes)
    loose = [wish for wish in kept if not wish.protects and wish not in wishes]
    said = show(turn, every, _count(turn))
    if loose and wishes and not said.recipes:  # "beef", after "vegan"
        freer = show(turn, tuple(wish for wish in every if wish not in loose), _count(turn))
        if freer.recipes:
            return freer.within(f"Dropped, since nothing fitted: {labels(loose)}.")
        turn.session.wishes = every
    return said


def refine(turn: Turn) -> Said:
    tokens = turn.tokens
    at_hand = any(wish.kind == "have" for wish in turn.session.wishes)
    wishes = _wishes(turn, at_hand=at_hand)
    if has(tokens, "<remove>", "forget") and _named_wishes(turn, positive=True):
        return relax(turn)
    if has(tokens, "<quicker>", "long", "slow", "time") and not has(tokens, "<minutes>"):
        wishes = [*(wish for wish in wishes if wish.kind != "minutes"), _quicker(turn)]
    if not wishes:
        return Said(
            "I can't filter by that. I can by food, diet, allergen, course, cuisine, time or "
            'nutrient, as in "no mushrooms" or "under 30 minutes".'
        )
    kinds = {wish.kind for wish in wishes} if has(tokens, "instead") else set()
    replaced = kinds & {wish.kind for wish in wishes if not wish.rules_out}
    said = narrow(
        turn, added(tuple(w for w in turn.session.wishes if w.kind not in replaced), wishes)
    )
    if has(tokens, "<others>"):
        note = "That is a filter for now. Your own profile is unchanged."
        return said.within(note)
    return said


def relax(turn: Turn) -> Said:
    wishes, tokens = turn.session.wishes, turn.tokens
    dropped = _named_wishes(turn)
    if not dropped and has(tokens, "last", "<place>", "<it>") and has(tokens, "filter"):
        dropped = wishes[-1:]
    elif not dropped and not _wishes(turn) and not has(tokens, *_KINDS_NAMED):
        dropped = wishes
    elif not dropped:
        return Said(f"That is not among your filters. {filters(turn).text}")
    said = narrow(turn, tuple(wish for wish in wishes if wish not in dropped))
    heading = f"Dropped: {labels(dropped)}." if dropped else "There were no filters to drop."
    return said.within(heading)


def narrow(turn: Turn, wishes: Wishes) -> Said:
    """Change the filters in a way that "undo" takes back."""
    turn.session.narrow(wishes)
    return show(turn, wishes)


def more(turn: Turn) -> Said:
    memory = turn.memory
    if _wishes(turn):
        return refine(turn)
    memory.skipped += min(len(turn.listed()), _MOST_AT_ONCE)
    return list_for(turn, turn.session.wishes, _PAGE, memory.skipped)


def filters(turn: Turn) -> Said:
    wishes = turn.session.wishes
    always = with_profile(as_filters(()), turn.app.people.profile(turn.user))
    own = ", ".join([*always.diets, *(f"no {x}" for x in (*always.allergens, *always.exclude))])
    now = f'Filters: {labels(wishes)}. Say "clear filters" to drop them all.'
    return Said(
        lines(now if wishes else "No filters are on.", own and f"From your profile: {own}.")
    )


def show(turn: Turn, wishes: Wishes, count: int = _PAGE) -> Said:
    memory = turn.memory
    turn.session.wishes, memory.skipped = wishes, 0
    return list_for(turn, wishes, count)


def _wishes(turn: Turn, *, at_hand: bool = False) -> list[Wish]:
    """With names in the cookbook's own spelling, and without words that it never uses."""
    tokens = list(turn.tokens)
    for index, token in enumerate(tokens):
        before, after = at(tokens, index - 1), at(tokens, index + 1)
        is_sought = has([before], "with", "no", "<without>", "<find>", "have", "using") or (
            before.word == "for" and at(tokens, index - 2).kind in ("recipe", "recipes")
        )
        is_all = turn.reading.act == "search" and (after.word in ("recipe", "recipes", "", "?"))
        if token.kind == "other" and (is_sought or is_all):
            tokens[index] = Token(token.word, "thing", typed=token.typed, parts=token.parts)
    wishes = []
    for wish in wishes_in(tokens, at_hand=at_hand):
        if wish.kind == "name":
            wish = Wish("name", turn.names.respelled(wish.value))
        if wish != Wish("word", "comfort") or turn.app.cookbook.has_match("comfort"):
            wishes.append(wish)
    return wishes


def _named_wishes(turn: Turn, *, positive: bool = False) -> Wishes:
    words = {word for token in turn.tokens for word in token.word.split()}
    asked = {wish.value for wish in _wishes(turn)}
    asked |= {t.value for t in turn.tokens if t.kind in ("diet", "course", "cuisine", "nutrient")}
    asked |= {wish.value for wish in wishes_in([Token("no"), *turn.tokens])}
    kinds = {_KINDS_NAMED.get(str(word)) for word in (*words, *asked)}
    kinds |= {wish.kind for wish in _wishes(turn) if wish.kind in ("minutes", "kcal")}
    return tuple(
        wish
        for wish in turn.session.wishes
        if (not positive or not wish.rules_out or has(turn.tokens, "no", "<diet>", "<free>"))
        and (
            (wish.bound[0] if wish.bound else wish.kind) in kinds
            or wish.value in asked
            or fold(wish.label).split()[-1] in words | asked
        )
    )


def _quicker(turn: Turn) -> Wish:
    """Quicker than the recipe under discussion, or than most of the list."""
    ids = [turn.memory.focus] if turn.memory.focus else turn.listed()[:_PAGE]
    times = [minutes for id_ in ids if (minutes := turn.card(id_).minutes)]
    return Wish("minutes", max(5, int(0.8 * median(times)) // 5 * 5) if times else 30)


def _count(turn: Turn) -> int:
    for index, token in enumerate(turn.tokens):
        after = turn.tokens[index + 1 : index + 3]
        is_count = at(turn.tokens, index - 1).word == "top" or has(after, "<recipes>")
        if token.kind == "number" and is_count and token.value >= 1:
            return min(int(token.value), _MOST_AT_ONCE)
    return _PAGE
