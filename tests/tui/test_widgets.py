import pytest
from textual.app import App

from tui.dialogs import Options
from tui.widgets.profile_form import TickList


@pytest.mark.parametrize("make", [lambda: Options("a", "b"), lambda: TickList("", ["a", "b"])])
async def test_paging_before_a_list_is_laid_out_is_harmless(make):
    async with App().run_test() as pilot:
        box = make()
        box.display = False  # It has no size yet, as in the moment after its tab's key.
        await pilot.app.mount(box)
        box.highlighted = 1
        for action in ("page_down", "page_up"):
            await box.run_action(action)
        assert box.highlighted == 1
