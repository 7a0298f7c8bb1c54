"""Builds the page for a step.

Pages have no crowd averages, and no nutrition unless the condition asks for it.
"""

from engine.application.views import RecipePage
from engine.sentences.badges import CHECK_LABELS
from engine.sentences.phrases import counted, duration
from engine.study import script
from engine.study.history import ParticipantHistory
from engine.study.pages import ItemList, Page, StudyPassage
from engine.study.script import Step
from engine.study.study import Study
from store.studies.records import Trial

_SPEAKERS = ("You", "Recommender")


def page_for(study: Study, history: ParticipantHistory, step: Step) -> Page:
    introduction = [StudyPassage(step.introduction)] if step.introduction else []
    return Page(
        step.heading,
        introduction + _passages(study, history, step),
        step.question,
        step.id,
        number=len(history.answers) + 1,
        progress=history.share_done(),
        can_withdraw=True,
        cards=[_card(study, trial) for trial in step.trials if step.offers_its_trials],
        draft=script.avoided_text(history.answers) if step.question is script.AVOIDED else "",
    )


def _passages(study: Study, history: ParticipantHistory, step: Step) -> list[StudyPassage]:
    if step.question is script.UNDERSTOOD:
        from engine.study import diets  # It loads the conversation's reader.

        return [StudyPassage(text) for text in diets.what_was_understood(study, history.answers)]
    if step.dish:
        page = study.recipe(step.dish)
        return [StudyPassage(_made_with(page), page.card.name, photo=_photo(page))]
    if step.question is script.AFTER:
        return _whole_recipe(study.recipe(step.trials[0].recipe_key))
    if step.block and step.phase == "conversation":
        replies = [turn.reply for turn in history.turns if turn.block == step.block]
        return [
            StudyPassage(text, speaker=speaker)
            for pair in zip(history.messages(step.block), replies, strict=True)
            for speaker, text in zip(_SPEAKERS, pair, strict=True)
        ]
    return [_suggestion(study, trial) for trial in step.trials if not step.offers_its_trials]


def _card(study: Study, trial: Trial) -> StudyPassage:
    page = study.recipe(trial.recipe_key)
    text = "\n".join(filter(None, [_made_with(page), trial.explanation]))
    return StudyPassage(text, trial.recipe_name, photo=_photo(page))


def _made_with(page: RecipePage) -> str:
    return f"Made with {', '.join(page.card.facts.foods or page.recipe.ingredients)}."


def _suggestion(study: Study, trial: Trial) -> StudyPassage:
    text = "\n".join(filter(None, ["Suggested for you.", trial.explanation]))
    if not study.protocol.show_names:
        return StudyPassage(text, f"Recipe {trial.trial}")
    return StudyPassage(text, trial.recipe_name, photo=_photo(study.recipe(trial.recipe_key)))


def _whole_recipe(page: RecipePage) -> list[StudyPassage]:
    recipe = page.recipe
    facts = [
        counted(recipe.servings, "serving") if recipe.servings else "",
        duration(recipe.minutes) if recipe.minutes else "",
    ]
    lists = [ItemList("Ingredients", recipe.ingredients), ItemList("Steps", recipe.steps, True)]
    lists.append(ItemList("Notes", recipe.notes))
    return [
        StudyPassage(
            " · ".join(filter(None, facts)),
            page.card.name,
            [each for each in lists if each.items],
            _photo(page),
        ),
        StudyPassage(f"{page.notice} {CHECK_LABELS}".strip()),
    ]


def _photo(page: RecipePage) -> int | None:
    return page.card.key if page.recipe.photo else None
