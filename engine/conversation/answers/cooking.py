"""Answers while cooking. Each comes from the recipe's own steps, or says that they don't tell."""

import re

from engine.application.views import RecipePage
from engine.conversation.acts import act
from engine.conversation.answers.recipe import (
    mentioning,
    read_step,
    step_lines,
    subject,
    timed_words,
)
from engine.conversation.reading.patterns import finds
from engine.conversation.reading.tokens import of_kind
from engine.conversation.reply import Said, lines
from engine.conversation.turn import Turn
from engine.sentences.phrases import counted

_DURATION = re.compile(
    r"(?i)(?:\d|\ban?\b|few|one|two|five|ten)\s*(?:more )?(?:min|h\b|hour|hr|sec)"
    r"|overnight|\buntil\b"
)
_SIGN = re.compile(r"(?i)\b(?:until|till|should (?:be|look|feel)|ready when|done when)\b")


def page_in_view(turn: Turn) -> RecipePage:
    card = (
        turn.card(turn.memory.thread.recipe)
        if turn.memory.is_cooking
        else subject(turn, foods_are_details=True)[0]
    )
    return turn.page(card)


@act("steps")
def next_step(turn: Turn) -> Said:
    return read_step(turn, page_in_view(turn), turn.memory.thread.step + 1)


@act("steps")
def previous_step(turn: Turn) -> Said:
    return read_step(turn, page_in_view(turn), max(1, turn.memory.thread.step - 1))


@act("steps")
def same_step(turn: Turn) -> Said:
    return read_step(turn, page_in_view(turn), turn.memory.thread.step)


@act("steps")
def finished(turn: Turn) -> Said:
    page, place = page_in_view(turn), turn.memory.thread.step
    if place >= len(page.recipe.steps):
        return Said(f"That was the last step: {page.recipe.steps[-1]}")
    return read_step(turn, page, place + 1).within("There is more to do.")


@act("steps")
def progress(turn: Turn) -> Said:
    page, place = page_in_view(turn), turn.memory.thread.step
    count = len(page.recipe.steps)
    if not place:
        return Said(f"{page.card.name} has {counted(count, 'step')}.")
    return Said(f"You are at step {place} of {count}, with {count - place or 'none'} to go.")


@act("time")
def doneness(turn: Turn) -> Said:
    """The current step's own sign comes first, and then that of the finished dish."""
    page, place = page_in_view(turn), turn.memory.thread.step
    steps = page.recipe.steps
    foods = [token.word for token in of_kind(turn.reading.words, "food")]
    ordered = (*steps[place - 1 : place], *mentioning(turn, steps[::-1], foods), *steps[::-1])
    signs = (step for pattern in (_SIGN, _DURATION) for step in ordered if pattern.search(step))
    if (found := next(signs, None)) is None:
        return Said(f"The steps of {page.card.name} give no time, and no sign to go by.")
    return Said(step_lines(steps, [found]))


@act("steps")
def meanwhile(turn: Turn) -> Said:
    page, place = page_in_view(turn), turn.memory.thread.step
    steps = page.recipe.steps
    if place >= len(steps):
        return Said("No, this is the last step.")
    if re.match(r"meanwhile|while|in the meantime", steps[place], re.IGNORECASE):
        return read_step(turn, page, place + 1)
    coming = step_lines(steps, steps[place : place + 1])
    return Said(
        lines("The recipe names nothing for the meantime. You could get ready for:", coming)
    )


@act("time")
def step_time(turn: Turn) -> Said:
    page, place = page_in_view(turn), turn.memory.thread.step
    steps = page.recipe.steps
    if finds(turn.reading.words, "in all|total, altogether, whole, overall") and page.card.minutes:
        return Said(f"{page.card.name} takes {page.card.minutes} min in all.")
    later = mentioning(turn, steps[place - 1 :], timed_words(turn, of_kind(turn.tokens, "thing")))
    about = [step for step in later if _DURATION.search(step)]
    step = about[0] if about else steps[place - 1]
    lead = "" if _DURATION.search(step) else "This step gives no time."
    return Said(lines(lead, step_lines(steps, [step])))
