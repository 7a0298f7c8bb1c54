"""The recommendations, with the health dial, the black box and the filters in force."""

import math
from typing import ClassVar

from msgspec.structs import replace
from textual.binding import Binding
from textual.content import Content

from engine.application.views import BuildSettings, Card, Filters, Profile, Suggestions
from tui.dialogs import Chooser
from tui.drawing.cards import Row
from tui.drawing.layout import KEY, MUTED, Lines, clickable, flowed, hint, wrapped
from tui.panes.listing import ListPane
from tui.visit import Visit

_DIAL_STEPS = 10
_PAGE = 10
_UNIDENTIFIED = Filters(only_unidentified=True)
_HELD_BACK = "To be safe, recipes with an ingredient that whydish cannot identify are left out."


class ForYou(ListPane):
    PREVIEW_NEEDS_MODEL = True
    BINDINGS: ClassVar = [
        Binding("minus", "turn_dial(-1)", show=False),
        Binding("plus,equals_sign", "turn_dial(1)", show=False),
        Binding("d", "drop_filter(-1)", show=False),
        Binding("D", "choose_filter", show=False),
        Binding("n", "lengthen", show=False),
    ]

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._request, self._count = self.session.request, _PAGE
        self._weight: float | None = None  # None while the paper's re-ranking is in force
        self._model = self._notice = ""
        self._profile = Profile()
        self._parts: dict[str, list[str]] = {}
        self._held_back = False  # whether unknown ingredients may be why the list is short

    def on_mount(self) -> None:
        self.recipes.show([], "", "Your list will appear here. Meanwhile, press / to search.")

    @property
    def _notch(self) -> int | None:
        return None if self._weight is None else round(self._weight * _DIAL_STEPS)

    def reload(self) -> None:
        if self._request != self.session.request:  # A new request starts on its first page.
            self._request, self._count = self.session.request, _PAGE
        advisor, visit, count = self.application.advisor, self.visit, self._count

        def advise() -> tuple[Suggestions, BuildSettings, Profile, bool]:
            found = self.session.recommend(count)
            profile = self.application.people.profile(self.session.eaters)
            held_back = bool(
                len(found.items) < count
                and (profile.allergens or profile.diets)
                and self.application.cookbook.search(filters=_UNIDENTIFIED, limit=1)
            )
            return found, advisor.settings(visit.user), self.session.profile(), held_back

        visit.jobs.compute(self, advise, lambda found: self._show(*found))

    def lead(self, card: Card) -> str:
        return self.session.why(card.id).lead

    def back(self) -> bool:
        """Escape never lifts what may be an allergy, and never sends anyone from the table."""
        asked = [part.label for part in self.session.request.parts]
        loose = [label for label in asked if not self.session.is_protection(label)]
        if loose:
            self.visit.drop(loose[-1])
        return bool(loose)

    def action_lengthen(self) -> None:
        self._count += _PAGE
        self.reload()

    def action_turn_dial(self, notches: int) -> None:
        at = round((self._weight or 0) * _DIAL_STEPS, 6)  # it may lie between two notches
        self.action_set_dial((math.floor(at) if notches > 0 else math.ceil(at)) + notches)

    def action_set_dial(self, notch: int) -> None:
        weight = max(0, min(notch, _DIAL_STEPS)) / _DIAL_STEPS
        if weight == self._weight or not self._model:
            return
        self._weight = weight
        self.toolbar.draw(self._toolbar)
        self.visit.change_profile(lambda profile: replace(profile, health=weight))

    def action_drop_filter(self, place: int) -> None:
        if labels := self._labels:
            self.visit.drop(labels[min(place, len(labels) - 1)])

    def action_choose_filter(self) -> None:
        if labels := self._labels:
            choices = {label: label for label in labels}
            self.visit.open_dialog(Chooser("Drop which?", choices, self.visit.drop))

    def _show(
        self, found: Suggestions, settings: BuildSettings, profile: Profile, held_back: bool
    ) -> None:
        if not (self.visit.saving_profile and self._model):
            self._weight = None if settings.rerank else settings.health
        self._model, self._profile, self._held_back = settings.model, profile, held_back
        self._parts = {"Limits": self.session.limit_labels, "Wishes": self.session.wish_labels}
        self._notice = found.notice if found.items else ""
        self.toolbar.draw(self._toolbar)
        rows = [Row(item.card, item.headline, item.rank) for item in found.items]
        title = f"Your top {len(rows)}" + " (n shows more)" * (len(rows) == self._count)
        self.recipes.show(rows, title, found.notice, follow=False)

    def _toolbar(self, width: int) -> Lines:
        profile = self._profile
        kept_to = [*profile.diets, *(f"no {x}" for x in (*profile.allergens, *profile.dislikes))]
        diet = ", ".join(kept_to) or "anything"
        settings = [
            self._dial(),
            hint("W", "Eating", "choose_eaters", ", ".join(self.session.eaters)).truncate(
                width, ellipsis=True
            ),
            hint("m", "Model", "choose_model", self._model),
        ]
        if kept_to or len(self.session.eaters) == 1:  # The others' limits have their own chips.
            settings.append(hint("t", "Diet", "tab('taste')", diet).truncate(width, ellipsis=True))
        notice = wrapped(self._notice, width, "$text-warning")
        if self._held_back:
            teach = hint("U", "", "list_unidentified", "List them, and teach it the words")
            notice += [*wrapped(_HELD_BACK, width, "$text-warning"), teach]
        return [*flowed(settings, width, "   "), *self._reading(width), *notice]

    def _reading(self, width: int) -> Lines:
        """Show how the request was read. A click on any part drops it."""
        chips: list[Content] = []
        for heading, labels in self._parts.items():
            chips += [Content.styled(heading, MUTED)] * bool(labels)
            for label in labels:
                chip = Content.styled(f" {label} ✕ ", "reverse").truncate(width, ellipsis=True)
                chips.append(clickable(chip, f"drop_filter({self._labels.index(label)})"))
        if chips:
            chips.append(hint("d", "Drop last", "drop_filter(-1)"))
            chips.append(hint("D", "Drop…", "choose_filter"))
        unused = ", ".join(self.visit.unheeded)
        return [
            *flowed(chips, width, " "),
            *wrapped(unused and f"Not used: {unused}", width, MUTED),
        ]

    @property
    def _labels(self) -> list[str]:
        return [label for labels in self._parts.values() for label in labels]

    def _dial(self) -> Content:
        notches = (
            clickable(
                Content.styled(*(("●", KEY) if notch == self._notch else ("─", MUTED))),
                f"set_dial({notch})",
            )
            for notch in range(_DIAL_STEPS + 1)
        )
        weight = "re-ranked" if self._weight is None else f"{self._weight:.0%}"
        return Content.assemble(
            hint("-", "Taste ", "turn_dial(-1)"),
            *notches,
            clickable(Content.assemble((" Health ", MUTED), ("+", KEY)), "turn_dial(1)"),
            f" {weight}",
        )
