"""Textual's lists raise a KeyError when they are paged before their first layout."""

from textual.widgets import OptionList


class PatientPaging(OptionList):
    """A list that has no size yet ignores PageUp and PageDown."""

    def action_page_up(self) -> None:
        if self.scrollable_content_region:
            super().action_page_up()  # type: ignore[no-untyped-call]

    def action_page_down(self) -> None:
        if self.scrollable_content_region:
            super().action_page_down()  # type: ignore[no-untyped-call]
