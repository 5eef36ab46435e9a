from textual.app import App

from tests.tui.screens.piloting import see
from tui.widgets.form import Form, Row

NAME = "Wilhelmina Featherstone"


async def test_a_label_is_cut_only_where_there_is_no_room():
    app, form = App(), Form("seats", label_width=10)
    async with app.run_test(size=(60, 5)) as pilot:
        await app.mount(form)
        form.fill([Row("1", NAME, "here", turns=True)])
        await see(pilot, f"{NAME} ‹ here ›")
        await pilot.resize_terminal(28, 5)
        await see(pilot, "… ‹ here ›")
