"""These dialogs teach whydish the words that it does not know."""

from functools import partial

from textual.content import Content

from engine.application.views import Card, UnknownWord
from engine.application.wording import counted
from tui.dialogs import Chooser, Prompt
from tui.drawing.layout import MUTED
from tui.visit import Visit


def review_words(visit: Visit) -> None:
    """The list comes back after each lesson, so that many words take a key or two each."""

    def show(words: list[UnknownWord]) -> None:
        if not words:
            visit.confirm("No word is unknown.")
            return
        choices = {
            word: Content.assemble(
                word.word,
                (f"  {counted(word.recipes, 'recipe')}", MUTED),
                f"  {word.guess_text}?" if word.guess else "",
            )
            for word in words
        }
        visit.open_dialog(Chooser("Teach which word?", choices, partial(_confirm_guess, visit)))

    visit.jobs.read("unknown words", visit.application.cookbook.unknown_words, show)


def _confirm_guess(visit: Visit, unknown: UnknownWord) -> None:
    foods = visit.application.foods
    guess = f" Enter confirms {unknown.guess_text}." if unknown.guess else ""
    question = f'What is "{unknown.word}" in "{unknown.example}"? Give a food, or "no food".{guess}'

    def taught(food: str) -> None:
        visit.confirm(f'From now on, "{unknown.word}" means {food}.')
        review_words(visit)

    def chosen(food: str) -> None:
        visit.jobs.write(partial(foods.teach, unknown.word, food), taught)

    names = sorted(foods.knowledge.names(), key=len)
    visit.open_dialog(Prompt("Teach a word", question, chosen, unknown.guess or "", names))


def teach(visit: Visit, card: Card) -> None:
    lines, ask = card.facts.unidentified, partial(_ask_words, visit, card.id)
    if not lines:
        visit.jobs.warn("Every ingredient of this recipe was identified.")
    elif not visit.application.cookbook.page_of(card).recipe.ingredients:
        visit.jobs.warn("It lists no ingredients. Add them with E.")
    elif len(lines) == 1:
        ask(lines[0])
    else:
        visit.open_dialog(Chooser("Teach which ingredient?", {x: x for x in lines}, ask))


def _ask_words(visit: Visit, recipe: str, line: str) -> None:
    """All but the amount is offered, since any word that stays unknown could be an allergen."""
    question = f'Which words of "{line}" name the food?'
    then = partial(_ask_meaning, visit, recipe, line)
    words = visit.application.foods.without_amount(line)
    visit.open_dialog(Prompt("Teach a word", question, then, words))


def _ask_meaning(visit: Visit, recipe: str, line: str, words: str) -> None:
    application = visit.application
    question = f'What is "{words}" in plain English? Its allergens are taken from that food.'

    def teach(food: str) -> str:
        taught = f'From now on, "{words}" means {application.foods.teach(words, food)}.'
        left = application.cookbook.card(recipe).facts.unidentified
        if line in left:
            return f'{taught} "{line}" still has an unknown word: T teaches it whole.'
        return taught + f" This recipe has {len(left)} more: press T." * bool(left)

    def chosen(food: str) -> None:
        visit.jobs.write(partial(teach, food), visit.confirm)

    visit.jobs.read(
        "foods",
        lambda: sorted(application.foods.knowledge.names(), key=len),
        lambda names: visit.open_dialog(Prompt("Teach a word", question, chosen, "", names)),
    )


def forget_word(visit: Visit) -> None:
    foods = visit.application.foods

    def forget(word: str) -> None:
        visit.write(lambda: foods.forget(word), f'"{word}" is unknown again.')

    if taught := {word: f"{word}: {food}" for word, food in foods.taught().items()}:
        visit.open_dialog(Chooser("Forget which word?", taught, forget))
    else:
        visit.jobs.warn("No word has been taught.")
