"""Questions about one recipe: the whole of it, its steps, its time and its ratings."""

import re
from collections.abc import Sequence
from datetime import date

from engine.application.views import Card, RecipePage
from engine.conversation.acts import act
from engine.conversation.answers.figures import own_rating
from engine.conversation.reading.patterns import finds, spans
from engine.conversation.reading.tokens import Token, at, has, of_kind
from engine.conversation.reply import Said, lines
from engine.conversation.turn import Turn
from engine.food.words import key_of
from engine.sentences.days import on_day
from engine.sentences.phrases import counted, duration, listed

MOST_SERVINGS = 1000
_A_TIME = re.compile(r"\d\s*(?:min|h|sec)|hour|overnight", re.IGNORECASE)


def subject(turn: Turn, *, foods_are_details: bool = False) -> tuple[Card, list[Token]]:
    """Give the recipe asked about, and the foods that are asked about in it."""
    references, tokens = turn.references(), turn.tokens
    things = [token for token in references if token.kind == "thing"]

    def is_container(thing: Token) -> bool:
        index = next((n for n, token in enumerate(tokens) if token is thing), 0)
        before = [token.word for token in tokens[:index] if token.word not in ("the", "a")][-1:]
        is_first_of_two = len(things) > 1 and thing is things[0] and before in (["is"], ["has"])
        if at(tokens, index + 1).kind in ("allergy", "allergic"):
            return False
        if turn.is_a_detail(thing) and before != ["in"]:
            return False
        return not thing.foods or before in (["in"], ["for"], ["does"]) or is_first_of_two

    pointed = [token for token in references if token.kind in ("it", "place", "chosen")]
    recipes = [thing for thing in things if is_container(thing)]
    if recipes and finds(tokens, "^ does|do|has|is the? <thing> have|got|<contain>"):
        pointed, references = [], things  # In "does the pad thai have nuts in it", "it" is idle.
    if pointed and foods_are_details:
        recipes = []
    details = [thing for thing in things if thing not in recipes[-1:]]
    others = [token for token in references if token.kind != "thing"]
    if pointed and foods_are_details:
        others = pointed
    if details and not (recipes or pointed or foods_are_details):
        # "The salmon" is a dish, unless the recipe under discussion has salmon in it.
        focus = turn.memory.focus or next(iter(turn.memory.listed), None)
        own = turn.app.cookbook.page(focus, turn.user).recipe.ingredients if focus else ()
        is_verb_object = has(tokens, "<technique>", "<method>", "add", "with", "when", "cook")
        is_its_own = is_verb_object and mentioning(turn, own, details[0].foods)
        if not (is_its_own or turn.is_a_detail(details[0])):
            recipes, details = details[:1], details[1:]
    return turn.recipe([*others, *recipes[-1:]]), details


def mentioning(turn: Turn, texts: tuple[str, ...], words: list[str]) -> list[str]:
    knowledge = turn.app.foods.knowledge

    def mentions(text: str, word: str) -> bool:
        return set(key_of(word)) <= set(key_of(text)) or (
            knowledge.food_named(word) in knowledge.foods_in(text)
        )

    return [text for text in texts if any(mentions(text, word) for word in words)]


def warning(turn: Turn, card: Card) -> str:
    conflicts = turn.session.conflicts(card)
    return f"Take care: it {listed(conflicts)}." if conflicts else ""


def ingredient_lines(page: RecipePage) -> str:
    return lines(*(f"- {line}" for line in page.recipe.ingredients))


@act("show")
def show(turn: Turn) -> Said:
    words = turn.reading.words
    counts = [words[span[-1]] for span in spans(words, "for <number>|<servings>")]
    is_counted = bool(counts) and has(turn.references(), "<thing>", "<place>")
    card = (turn.without(counts[0]) if is_counted else turn).recipe()
    if is_counted and (own := turn.app.cookbook.page_of(card).recipe.servings):
        turn.memory.about(card.id).factor = min(max(counts[0].value, 1), MOST_SERVINGS) / own
    page = turn.page(card)
    recipe = page.recipe
    facts = [duration(card.minutes)] if card.minutes else []
    facts += [f"serves {recipe.servings:g}"] if recipe.servings else []
    return Said(
        lines(
            card.name + (f" ({', '.join(facts)})" if facts else ""),
            warning(turn, card),
            recipe.description,
            ingredient_lines(page),
            step_lines(recipe.steps, recipe.steps),
            *recipe.notes,
            page.nutrition_line,
            page.notice,
        )
    )


@act("show")
def naming(turn: Turn) -> Said:
    return Said(f"That is {turn.recipe([]).name}.")


@act("steps")
def steps(turn: Turn) -> Said:
    for index, token in enumerate(turn.tokens):  # "what do I do first?" means a step
        if token.word == "first" and at(turn.tokens, index - 1).word != "the":
            turn = turn.saying([*turn.without(token).tokens, Token("step", "step", 1)])
            break
    card, details = subject(turn)
    page = turn.page(card)
    if not (own := page.recipe.steps):
        return Said(f"The cookbook has no steps for {card.name}.")
    if place := _step_asked(turn, card, len(own)):
        return read_step(turn, page, place)
    about = mentioning(turn, own, [food for thing in details for food in thing.foods])
    return Said(lines(f"{card.name}:", warning(turn, card), step_lines(own, tuple(about) or own)))


def read_step(turn: Turn, page: RecipePage, place: int) -> Said:
    """Read out one step. From now on, the person is taken to be cooking."""
    own, name, thread = page.recipe.steps, page.card.name, turn.memory.about(page.card.id)
    if place > len(own) and thread.step == len(own):
        return Said(f"That was the last step of {name}. When you have eaten it, give it stars.")
    if place > len(own):
        return Said(f"{name} has only {counted(len(own), 'step')}.")
    care = "" if turn.memory.is_cooking else warning(turn, page.card)
    is_scaled = thread.factor != 1 and not turn.memory.is_cooking
    scaled = "Any amounts in the steps are for the whole recipe." if is_scaled else ""
    thread.step, turn.memory.is_cooking, turn.memory.focus = place, True, page.card.id
    return Said(lines(care, f"{name}, step {place} of {len(own)}: {own[place - 1]}", scaled))


def _step_asked(turn: Turn, card: Card, count: int) -> int | None:
    tokens, last = turn.tokens, turn.memory.about(card.id).step
    if numbers := [int(token.value) for token in of_kind(tokens, "step")]:
        return count if numbers[0] < 0 else max(numbers[0], 1)
    if has(tokens, "next", "after") or (has(tokens, "then", "now") and len(tokens) < 5):
        return last + 1
    if has(tokens, "step") and has(tokens, "previous", "last", "final"):
        return max(last - 1, 1) if has(tokens, "previous") else count
    return 1 if finds(tokens, "@from_the_start") else None


def step_lines(every: tuple[str, ...], shown: Sequence[str]) -> str:
    """These are no numbered list, which "the second one" would refer to."""
    return lines(*(f"Step {n}: {step}" for n, step in enumerate(every, start=1) if step in shown))


def timed_words(turn: Turn, things: Sequence[Token]) -> list[str]:
    """Return what a "how long?" asks about. Steps say "bake" where people say "in the oven"."""
    words = [food for thing in things for food in thing.foods]
    words += [token.word for token in of_kind(turn.tokens, "technique", "method")]
    words += ["oven"] * finds(turn.tokens, "go|goes|stay|stays in for? <stop>? $")
    resting = ["rest", "stand", "cool"] * has(turn.tokens, "sit", "stand", "rest", "wait", "cool")
    return words + ["bake", "roast"] * ("oven" in words) + ["doubled"] * ("rise" in words) + resting


@act("time")
def time(turn: Turn) -> Said:
    card, details = subject(turn)
    own = turn.app.cookbook.page_of(card).recipe.steps
    timed = [x for x in mentioning(turn, own, timed_words(turn, details)) if _A_TIME.search(x)]
    if not timed and (verbs := of_kind(turn.tokens, "technique")):
        return Said(f"The recipe for {card.name} does not say how long to {verbs[0].word}.")
    if not timed and (
        details or finds(turn.tokens, "cook|cooking|prep|active|waiting|each|why|set")
    ):
        timed = [step for step in own if _A_TIME.search(step)]
    if not card.minutes:
        return Said(lines(f"{card.name} gives no total time.", step_lines(own, timed)))
    said = f"{card.name} takes {duration(card.minutes)} in all"
    if limits := of_kind(turn.tokens, "minutes"):
        side = "within" if card.minutes <= limits[0].value else "more than"
        said += f", which is {side} {duration(round(limits[0].value))}"
    return Said(lines(f"{said}.", step_lines(own, timed)))


@act("show")
def standing(turn: Turn) -> Said:
    card = turn.recipe()
    own = f"{own_rating(card).capitalize()}." if card.rating else "You haven't rated it."
    saved = " You saved it for later." * (card.mark == "saved")
    if card.last_eaten:
        saved += f" You last had it {on_day(card.last_eaten, date.today())}."
    elif not card.rating and finds(turn.tokens, "i|we ever? <cooked>|had|make|cook"):
        return Said(f"You have no meal or rating of {card.name} on record.")
    if card.crowd_mean is None:
        return Said(f"Nobody else has rated {card.name}. {own}{saved}")
    raters = counted(card.crowd_count, "simulated rater" if card.crowd_simulated else "rater")
    return Said(f"{card.name} averages {card.crowd_mean:.1f} stars from {raters}. {own}{saved}")
