"""Answers any other question about a recipe with the lines and steps that speak of its words."""

import re

from engine.application.views import RecipePage
from engine.conversation.acts import act
from engine.conversation.answers.contents import lines_with
from engine.conversation.answers.cooking import page_in_view
from engine.conversation.answers.notes import advice
from engine.conversation.answers.recipe import mentioning, read_step, step_lines, timed_words
from engine.conversation.reading.patterns import finds
from engine.conversation.reading.tokens import of_kind
from engine.conversation.reading.understanding import Setting
from engine.conversation.reply import Said, lines
from engine.conversation.turn import Turn
from engine.sentences.phrases import listed

_ENDING = re.compile(r"(?<=\w{3})(?:(?<=[rp])[rp])?(?:ing|ed)$")


@act("steps")
def look_up(turn: Turn) -> Said:
    memory, words = turn.memory, turn.reading.words
    pointed = [token for token in turn.references() if token.kind in ("place", "chosen")]
    if memory.setting is Setting.LIST:
        things = of_kind(turn.references(), "thing")
        pointed += [x for x in things if x.parts[-1].is_dish and turn.names.exactly(x)][:1]
    page = page_in_view(turn) if memory.is_cooking else turn.page(turn.recipe(pointed))
    steps, place = page.recipe.steps, memory.about(page.card.id).step
    title = [part for token in pointed for part in token.parts]
    foods = [t.word for t in words if (t.kind == "food" or t.foods) and t not in title]
    absent = [food for food in foods if not lines_with(turn, page, food)]
    if absent and finds(words, "@adding"):
        return Said(_on_adding(page, absent))
    verbs = [token.word for token in of_kind(words, "technique", "method", "equipment", "other")]
    current = steps[place - 1 : place] if memory.is_cooking else ()
    verbs += [word for word in timed_words(turn, []) if word not in verbs]
    verbs += ["doubled"] * ("rise" in verbs) + ["lid"] * ("cover" in verbs)
    verbs += [stem for verb in verbs if (stem := _ENDING.sub("", verb)) != verb]
    if not foods and finds(
        words, "^ @filler* where|when? is|are <it>|they"
    ):  # "Is that chopped or sliced?"
        foods = list(filter(None, [memory.thread.food]))
    # A step may have "the cooking water" where the person says "pasta water".
    named = foods if mentioning(turn, steps, foods) else [food.split()[-1] for food in foods]
    found = _best_steps(turn, steps, current, [*named, *verbs])
    if found and finds(words, "what ... after the|i|adding? @making|add? the? <food>|<technique>"):
        return read_step(turn, page, min(steps.index(found[0]) + 2, len(steps)))
    if note := advice(turn, "troubles", page.card.name):
        return Said(lines(note, step_lines(steps, found[-1:] * bool(foods))))
    own = [line for food in foods for line in lines_with(turn, page, food)]
    done = [form for t in of_kind(words, "technique") for form in (f"{t.word}d", f"{t.word}ed")]
    own = own or mentioning(turn, page.recipe.ingredients, done)  # "2 onions, peeled" answers too.
    quoted = dict.fromkeys(f"- {line}" for line in own)
    if found or quoted:
        return Said(lines(_lead(turn, page), *quoted, step_lines(steps, found)))
    if absent:
        return Said(f"{page.card.name} lists no {listed(absent, 'or')}.")
    if current:
        return Said(lines("The recipe does not say. You are at:", step_lines(steps, current)))
    if finds(words, "tip|tips|advice|tricks|watch|serve|plate|garnish") and steps:
        told = page.recipe.notes or [step_lines(steps, steps[-1:])]
        return Said(lines(f"{page.card.name} says only this:", *told))
    return Said(f'The recipe for {page.card.name} does not say. "Steps" shows all that it does.')


def _best_steps(
    turn: Turn, steps: tuple[str, ...], current: tuple[str, ...], words: list[str]
) -> list[str]:
    """Return those with the most and rarest of the words. The current step wins a tie."""
    having = [mentioning(turn, steps, [word]) for word in words]
    counts = {step: sum(1 / len(each) for each in having if step in each) for step in steps}
    best = [step for step in steps if counts[step] == max(counts.values()) > 0]
    return [step for step in current if step in best] or best


def _lead(turn: Turn, page: RecipePage) -> str:
    """That a recipe never says "peel" is most of the answer to "do I peel them?"."""
    texts = " ".join([*page.recipe.ingredients, *page.recipe.steps]).lower()
    for verb in of_kind(turn.reading.words, "technique")[:1]:
        if verb.word[:4] not in texts and finds(turn.reading.words, "^ @filler* do|should|must i"):
            return f"The recipe does not say to {verb.word} anything. It has:"
    return "The recipe says:"


def _on_adding(page: RecipePage, foods: list[str]) -> str:
    return (
        f"{page.card.name} has no {listed(foods, 'or')}, so I can't say how that would turn out. "
        f'For dishes that do have some, say "with {foods[0]}".'
    )
