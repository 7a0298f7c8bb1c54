"""This module shows the person's diet, what their ratings say of them, and the settings."""

from collections.abc import Mapping
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.message import Message
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from engine.application.views import Leaning, Profile
from tui.dialogs import Options
from tui.drawing.layout import MUTED
from tui.panes.base import Pane
from tui.visit import Visit
from tui.widgets.profile_form import ProfileForm
from tui.widgets.text import run_nearest


class ShowList(Message):
    def __init__(self, title: str, recipes: Mapping[str, str]) -> None:
        """`recipes` has a remark, or a blank, for each id."""
        super().__init__()
        self.title, self.recipes = title, recipes


class ProfilePane(Pane):
    BINDINGS: ClassVar = [Binding("tab", "screen.next_box(1)", "Next box")]

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.form = ProfileForm(visit.change_profile)

    @property
    def at_first_box(self) -> bool:
        return self.screen.focused is self.form.children[0]

    def reload(self) -> None:
        people, user = self.application.people, self.visit.user
        self.visit.jobs.read(self.form, lambda: people.profile(user), self._show_profile)

    def _show_profile(self, profile: Profile) -> None:
        if not self.visit.saving_profile:
            self.form.show(profile)


class TastePane(ProfilePane):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._leanings: list[Leaning] = []
        self._tastes = Options(id="tastes")
        self._tastes.border_title = "What your ratings say"
        self._settings = Options(id="settings")
        self._settings.border_title = "Settings"

    def compose(self) -> ComposeResult:
        with Horizontal():
            yield self.form
            with Vertical():
                yield self._tastes
                yield self._settings

    def reload(self) -> None:
        super().reload()
        application, user = self.application, self.visit.user

        def read() -> tuple[list[Leaning], dict[str, tuple[str, str]]]:
            starter = "on" if application.cookbook.starter_on() else "off"
            units = application.people.profile(user).units
            return application.questions.leanings(user), {
                "choose_person": ("Person", user),
                "edit_likes": ("Likes", ", ".join(application.people.profile(user).likes)),
                "choose_model": ("Model", application.models.settings().model),
                "switch_starter": ("Starter cookbook", starter),
                "list_unidentified": ("Unidentified ingredients", ""),
                "review_words": ("Teach unknown words", ""),
                "choose_units": (
                    "Units",
                    {"metric": "metric", "us": "US", None: "as written"}[units],
                ),
                "forget_word": ("Forget a taught word", ""),
                "change_theme": ("Theme", ""),
            }

        self.visit.jobs.read(self, read, lambda found: self._show(*found))

    def _show(self, leanings: list[Leaning], settings: dict[str, tuple[str, str]]) -> None:
        self._leanings = leanings
        tastes = [
            Option(Content(each.text).stylize("bold", 0, len(each.subject))) for each in leanings
        ]
        nothing = "Nothing yet. A taste shows here once two of your ratings agree on it."
        self._tastes.fill(tastes or [Option(Content(nothing), disabled=True)])
        self._tastes.can_focus = bool(tastes)
        self._tastes.border_subtitle = "Enter to correct one" if tastes else ""
        self._settings.fill(
            Option(Content.assemble(name, (f"  {value or '…'}", MUTED)), id=action)
            for action, (name, value) in settings.items()
        )

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option_id:
            run_nearest(self, event.option_id)
        else:
            leaning = self._leanings[event.option_index]
            self.post_message(
                ShowList(f"Your ratings of {leaning.subject}", dict.fromkeys(leaning.recipes, ""))
            )
