"""These changes to the cookbook and its model each start with a question."""

from msgspec.structs import replace
from textual.app import SuspendNotSupported
from textual.content import Content

from engine.application.session import with_likes
from engine.application.views import STARTER_SOURCE, Card, UnitSystem
from engine.application.wording import MAIN_MODELS, MODEL_SUMMARIES
from store.errors import WhydishError
from tui.dialogs import Chooser, Prompt
from tui.drawing.layout import MUTED
from tui.visit import Visit


def choose_model(visit: Visit) -> None:
    models = visit.application.models

    def switch(name: str) -> None:
        # It holds nothing that a person entered, so quitting need not wait for it.
        visit.jobs.compute(
            "model",
            lambda: models.switch(name),
            lambda _: visit.confirm(f"The {name} model now makes everyone's lists."),
        )

    choices = {
        name: Content.assemble(f"{name:<10}", (MODEL_SUMMARIES.get(name, ""), MUTED))
        for name in MAIN_MODELS
    }
    visit.open_dialog(Chooser("Model", choices, switch, models.settings().model))


def choose_salt(visit: Visit) -> None:
    def choose(sodium: bool) -> None:
        visit.change_profile(lambda profile: replace(profile, sodium=sodium))

    choices = {False: "Salt, in grams", True: "Sodium, in milligrams"}
    visit.open_dialog(Chooser("Salt or sodium", choices, choose, visit.session.profile().sodium))


def choose_units(visit: Visit) -> None:
    def choose(units: UnitSystem | None) -> None:
        visit.change_profile(lambda profile: replace(profile, units=units))

    choices: dict[UnitSystem | None, str] = {
        None: "As each recipe is written",
        "metric": "Metric: grams, millilitres and °C",
        "us": "US: cups, ounces and °F",
    }
    visit.open_dialog(Chooser("Units", choices, choose, visit.session.profile().units))


def edit_likes(visit: Visit) -> None:
    def save(text: str) -> None:
        likes, foods = [] if text.lower() == "none" else [text], visit.application.foods
        visit.change_profile(lambda profile: with_likes(replace(profile, likes=()), foods, likes))

    question = (
        'What should your lists lean towards? For example: Thai, spicy, less salt; or "none".'
    )
    visit.open_dialog(Prompt("Likes", question, save, ", ".join(visit.session.profile().likes)))


def get_encoder(visit: Visit, *, is_agreed: bool) -> None:
    meaning = visit.application.meaning

    def fetch() -> None:
        meaning.download()
        meaning.index_in_background()

    def start(agreed: bool) -> None:
        if agreed:
            visit.jobs.fetch(fetch, lambda _: visit.confirm("Requests now also match by meaning."))

    if is_agreed or meaning.is_downloaded():
        start(True)
    else:
        choices = {
            True: f"Download it from Hugging Face ({meaning.megabytes} MB)",
            False: "Not now",
        }
        visit.open_dialog(Chooser("A language model, to match by meaning", choices, start))


def switch_starter(visit: Visit) -> None:
    cookbook = visit.application.cookbook
    was_on = cookbook.starter_on()

    def switch(on: bool) -> None:
        if on != was_on:
            said = f"The starter cookbook is {'on' if on else 'off'}. Your ratings are kept."
            visit.write(lambda: cookbook.switch_starter(on), said)

    choices = {True: "On: model-written recipes, not kitchen-tested", False: "Off"}
    visit.open_dialog(Chooser("Starter cookbook", choices, switch, was_on))


def remove(visit: Visit, card: Card) -> None:
    cookbook = visit.application.cookbook
    if card.hidden:
        said = f"Restored {card.name}."
        if card.source == STARTER_SOURCE and not cookbook.starter_on():
            said = f"{card.name} is back once the starter cookbook is switched on."
        visit.write(lambda: cookbook.restore(card.id), said)
        return

    def remove(sure: bool) -> None:
        if sure:
            said = f"Removed {card.name}. Importing it again brings it back."
            visit.write(lambda: cookbook.remove(card.id), said)

    choices = {False: "Keep it", True: "Remove it for everyone (ratings are kept)"}
    visit.open_dialog(Chooser(f"Remove {card.name}?", choices, remove))


def edit(visit: Visit, card: Card) -> None:
    from engine.application.editing import edit_in_editor

    try:
        with visit.screen.app.suspend():
            try:
                edited = edit_in_editor(visit.application.cookbook, card.id)
                visit.confirm(f"Saved {edited.name}." if edited else "Nothing changed.")
            except (WhydishError, OSError) as error:  # inside, or the screen would stay away
                visit.jobs.complain(error)
    except SuspendNotSupported:
        visit.jobs.warn("An editor cannot open here. Use `whydish edit` in a terminal.")
