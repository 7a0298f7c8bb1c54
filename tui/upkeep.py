"""Changes to the cookbook and its model, each of which starts with a question."""

from functools import partial

from textual.app import SuspendNotSupported
from textual.content import Content

from engine.recommenders.registry import MAIN_MODELS
from engine.sentences.labels import MODEL_SUMMARIES
from store.errors import WhydishError
from store.records import STARTER_SOURCE
from tui.dialogs import Chooser, Prompt
from tui.drawing.layout import MUTED
from tui.navigation import PaneScreen


class UpkeepScreen(PaneScreen):
    def action_choose_model(self) -> None:
        visit, models = self.visit, self.visit.application.models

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
        self.app.push_screen(Chooser("Model", choices, switch, models.settings().model))

    def action_switch_starter(self) -> None:
        cookbook = self.visit.application.cookbook
        was_on = cookbook.starter_on()

        def switch(on: bool) -> None:
            if on != was_on:
                said = f"The starter cookbook is {'on' if on else 'off'}. Your ratings are kept."
                self.visit.write(lambda: cookbook.switch_starter(on), said)

        choices = {True: "On: model-written recipes, not kitchen-tested", False: "Off"}
        self.app.push_screen(Chooser("Starter cookbook", choices, switch, was_on))

    def action_remove(self) -> None:
        if not (card := self.card):
            return
        cookbook = self.visit.application.cookbook
        if card.hidden:
            said = f"Restored {card.name}."
            if card.source == STARTER_SOURCE and not cookbook.starter_on():
                said = f"{card.name} is back once the starter cookbook is switched on."
            self.visit.write(lambda: cookbook.restore(card.id), said)
            return

        def remove(sure: bool) -> None:
            if sure:
                said = f"Removed {card.name}. Importing it again brings it back."
                self.visit.write(lambda: cookbook.remove(card.id), said)

        choices = {False: "Keep it", True: "Remove it for everyone (ratings are kept)"}
        self.app.push_screen(Chooser(f"Remove {card.name}?", choices, remove))

    def action_edit(self) -> None:
        from engine.application.editing import edit_in_editor

        if not (card := self.card):
            return
        try:
            with self.app.suspend():
                try:
                    edited = edit_in_editor(self.visit.application.cookbook, card.id)
                    self.visit.confirm(f"Saved {edited.name}." if edited else "Nothing changed.")
                except (WhydishError, OSError) as error:  # inside, or the screen would stay away
                    self.visit.jobs.complain(error)
        except SuspendNotSupported:
            self.visit.jobs.warn("An editor cannot open here. Use `whydish edit` in a terminal.")

    def action_teach(self) -> None:
        from engine.food.knowledge import NO_INGREDIENTS

        if not (card := self.card):
            return
        lines, ask = card.facts.unidentified, partial(self._ask_words, card.id)
        if not lines:
            self.visit.jobs.warn("Every ingredient of this recipe was identified.")
        elif lines == (NO_INGREDIENTS,):
            self.visit.jobs.warn("It lists no ingredients. Add them with E.")
        elif len(lines) == 1:
            ask(lines[0])
        else:
            self.app.push_screen(Chooser("Teach which ingredient?", {x: x for x in lines}, ask))

    def _ask_words(self, recipe: str, line: str) -> None:
        """All but the amount is offered, since any word that stays unknown could be an allergen."""
        from engine.food.lines import read_line

        question = f'Which words of "{line}" name the food?'
        then = partial(self._ask_meaning, recipe, line)
        self.app.push_screen(Prompt("Teach a word", question, then, read_line(line).text))

    def _ask_meaning(self, recipe: str, line: str, words: str) -> None:
        visit, application = self.visit, self.visit.application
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
            lambda names: self.app.push_screen(Prompt("Teach a word", question, chosen, "", names)),
        )

    def action_forget_word(self) -> None:
        foods = self.visit.application.foods

        def forget(word: str) -> None:
            self.visit.write(lambda: foods.forget(word), f'"{word}" is unknown again.')

        if taught := {word: f"{word}: {food}" for word, food in foods.taught().items()}:
            self.app.push_screen(Chooser("Forget which word?", taught, forget))
        else:
            self.visit.jobs.warn("No word has been taught.")
