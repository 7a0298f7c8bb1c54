"""Substitutes for an ingredient, and versions of a recipe for a diet."""

from contextlib import suppress

from engine.application.views import Card, RecipePage
from engine.conversation.acts import act
from engine.conversation.answers.contents import lines_with
from engine.conversation.answers.kitchen import tools
from engine.conversation.answers.lists import refine
from engine.conversation.answers.notes import advice
from engine.conversation.memory import Awaited
from engine.conversation.reading.patterns import finds, spans
from engine.conversation.reading.stances import LEAVING_OUT
from engine.conversation.reading.tokens import Token, Tokens
from engine.conversation.reading.understanding import Setting
from engine.conversation.reply import Said, confirming, lines
from engine.conversation.turn import Turn, UnclearError
from engine.food.words import key_of
from store.errors import NotFoundError

_TOO_WIDE = frozenset({"vegetables", "fruit"})  # Spinach does not stand in for an onion.


@act("substitute")
def substitute(turn: Turn) -> Said:
    """With a recipe in view, the answer is about its own line for the food."""
    words = [t for clause in turn.reading.own for t in clause.tokens] or turn.reading.words
    card = _recipe_in_view(turn)
    page = turn.page(card) if card else None
    lacking = [x.word for p in turn.reading.phrases if p.stance in LEAVING_OUT for x in p.foods]
    foods = _foods_meant(turn, words, page, lacking)
    if page and finds(words, "ready made, shop|store bought, buy the, myself, from scratch"):
        return Said("In general: A bought one will do. Skip the steps for it, and check its label.")
    if not foods and card and finds(words, "<equipment>|<term=equipment>|<method>"):
        return tools(turn)
    if not foods and card and turn.session.conflicts(card):
        return _adapted(turn, card, "")
    if not foods:
        return Said('For which ingredient? Ask as in "what can I use instead of butter?".')
    is_a_turn = finds(words, "^ @filler* what|how about with? <food>+ instead? <stop>? $")
    if is_a_turn and turn.memory.setting is Setting.LIST:
        return refine(turn)
    if page and (said := _in_the_recipe(turn, page, words, foods, lacking)):
        return said
    if is_a_turn:
        return refine(turn)  # It stands in for nothing in the recipe, so another dish is meant.
    old = _replaced(words, foods)
    is_pointed_at = page and (turn.memory.focus or finds(words, "<it>|<place>|the"))
    if page and turn.memory.focus and (lacking or finds(words, "@leaving_out")):
        return Said(f"{page.card.name} lists no {old}, so you need none.")
    absent = f"{page.card.name} lists no {old}. In general:" if page and is_pointed_at else ""
    return Said(lines(absent, turn.session.substitute(_as_asked(words, old)).text))


def _foods_meant(
    turn: Turn, words: Tokens, page: RecipePage | None, lacking: list[str]
) -> list[str]:
    """Return those named, or else the one that was last spoken of."""
    name = page.card.name.lower() if page else ""
    foods = [t.word for t in words if _is_food(t) and not (t.word in name and t.is_dish)]
    foods = [*(food for food in lacking[:1] if food not in foods), *foods]
    foods = foods or [t.word for t in turn.reading.words if _is_food(t)][-1:]
    if not foods and finds(words, "<it>|<them>") and (before := turn.memory.last_reading):
        foods = [x.word for p in before.phrases if p.stance in LEAVING_OUT for x in p.foods][-1:]
    if foods or not page:
        return foods
    main = next((x for x in page.card.facts.foods if set(key_of(x)) & set(key_of(name))), "")
    if cuts := [words[span[-1]].word for span in spans(words, "@cut_of_meat")]:
        cut = turn.app.foods.knowledge.food_named(f"{main.partition(' ')[0]} {cuts[0]}")
        return [f"{main.partition(' ')[0] if cut else 'chicken'} {cuts[0]}"]
    last = turn.memory.about(page.card.id).food
    return list(filter(None, [last or main * finds(words, "@another_form")]))


def _in_the_recipe(
    turn: Turn, page: RecipePage, words: Tokens, foods: list[str], lacking: list[str]
) -> Said | None:
    card, session = page.card, turn.session
    own = [food for food in foods if lines_with(turn, page, food)]
    if len(own) > 1 and set(own) <= set(lacking):
        return Said(lines(*(session.substitute(food, card.id).text for food in own)))
    if own and finds(words, "@replaced_food") and (gone := _replaced(words, foods)) not in own:
        return Said(f"{card.name} lists no {gone}, and has {own[0]} already.")
    is_offered = finds(words, "@offering_a_food") and not finds(words, "@replaced_food")
    old = _replaced(words, own) if own else _akin(turn, page, foods[-1]) * is_offered
    if not old:
        return None
    new = next((food for food in foods if food != old and food not in lacking), "")
    turn.memory.focus, turn.memory.about(card.id).food = card.id, old
    quoted = "; ".join(lines_with(turn, page, old))
    is_a_form = not new and finds(words, "@another_form") and not finds(words, "fresh|dried")
    is_a_stand_in = not own and not finds(words, "@replaced_food, instead")
    if is_a_form or (is_a_stand_in and advice(turn, "forms")):
        return _on_another_kind(turn, quoted)
    is_in_hand = finds(words, "@food_in_hand") and not (lacking or finds(words, "@replaced_food"))
    if not new and is_in_hand and not finds(words, "instead, fresh|dried, @leaving_out, what"):
        return Said(f"Yes: the recipe asks for {quoted}.")
    has_a_kind = finds(words, "only|just have|got !@determiner <food>") or advice(turn, "forms")
    if not new and not lacking and has_a_kind and not finds(words, "@replaced_food, what"):
        return _on_another_kind(turn, quoted)
    if not new and finds(words, "@leaving_out"):
        return _adapted(turn, card, f"without {old}")
    if new and _is_the_same_food(turn, old, new):
        return Said(f"The recipe asks for {quoted}. With {new}, the time may differ a little.")
    if new:
        return _adapted(turn, card, f"{new} instead of {old}")
    return Said(session.substitute(old, card.id).text)


def _on_another_kind(turn: Turn, quoted: str) -> Said:
    note = advice(turn, "forms") or "It does not say whether another kind will do."
    return Said(f"The recipe asks for {quoted}. {note}")


def _akin(turn: Turn, page: RecipePage, food: str) -> str:
    """Return the recipe's food that this one would stand in for: milk, for "oat milk"."""
    parse = turn.app.foods.knowledge.parse

    def marks(name: str) -> set[str]:
        return {*parse(name).identity.families, *key_of(name)[-1:]} - _TOO_WIDE

    shared = {own: len(marks(own) & marks(food)) for own in page.card.facts.foods}
    best = max(shared, key=shared.__getitem__, default="")
    if shared.get(best):
        return best
    if compound := next((own for own in shared if own.endswith(food.split()[-1])), ""):
        return compound  # Buttermilk is a milk.
    with suppress(NotFoundError):  # What stands in for it, it stands in for.
        options = (parse(x.lines[0]).name for x in turn.session.substitute(food).options if x.lines)
        return next((own for x in options for own in shared if x and x.endswith(own)), "")
    return ""


def _is_the_same_food(turn: Turn, old: str, new: str) -> bool:
    return turn.app.foods.knowledge.food_named(old) == turn.app.foods.knowledge.food_named(new)


def _as_asked(words: Tokens, food: str) -> str:
    """Return the food with its amount and form: "1 cup heavy cream", "fresh basil"."""
    for span in spans(words, "instead|rather|place of|than fresh|dried $"):
        return f"{words[span[-1]].word} {food.split()[-1]}"
    for span in spans(
        words, "<grams>|<number> <measure>? of? fresh|dried? <food>, fresh|dried <food>"
    ):
        *lead, last = words[span.start : span.stop]
        if last.word == food:
            amount = (f"{t.value:g} g" if t.kind == "grams" else t.word for t in lead)
            return " ".join([*amount, food])
    return food


def _is_food(token: Token) -> bool:
    return token.kind == "food" or token.word in ("salt", "sugar")


def _replaced(words: Tokens, foods: list[str]) -> str:
    """Return the food that is to go: the butter of "oil instead of butter"."""
    after = [words[span[-1]].word for span in spans(words, "@replaced_food")]
    return next((food for food in after if food in foods), foods[0])


def _recipe_in_view(turn: Turn) -> Card | None:
    named = [t for t in turn.references() if t.kind == "place" or (t.parts and t.parts[-1].is_dish)]
    if named and finds(
        turn.reading.words, "in|make|do|cook the? @name <stop>|without, in|make the? <place>|<dish>"
    ):
        with suppress(NotFoundError, UnclearError):
            return turn.recipe(named[-1:])
    in_view = turn.memory.focus or next(iter(turn.memory.listed), None)
    return turn.card(in_view) if in_view else None


@act("adapt")
def adapt(turn: Turn) -> Said:
    words = [t for clause in turn.reading.own for t in clause.tokens] or turn.reading.words
    asked = [words[span.start : span.stop] for span in spans(words, "@adaptation")]
    changed = [token for change in asked for token in change]
    named = [t for t in turn.references() if not any(part in changed for part in t.parts)]
    changes = ", ".join(" ".join(token.word for token in change) for change in asked)
    changes = changes or ", ".join(f"less {t.word}" for t in words if t.kind == "nutrient")
    if "carb" in changes:
        return Said('I can\'t take carbohydrate out of a recipe. For other dishes, say "low carb".')
    return _adapted(
        turn, turn.recipe(named[:1]), "vegan" if finds(words, "veganise|veganize") else changes
    )


def _adapted(turn: Turn, card: Card, changes: str) -> Said:
    adaptation = turn.session.adapt(card.id, changes)
    if adaptation.recipe is None:
        return Said(adaptation.text)

    def save() -> Said:
        change = turn.session.save_adapted(adaptation)
        turn.memory.focus = change.recipe
        return confirming(change)

    turn.memory.awaited = Awaited("yes", turn.reading, save, is_offer=True)
    return Said(lines(adaptation.text, 'To keep this version as your own recipe, say "yes".'))
