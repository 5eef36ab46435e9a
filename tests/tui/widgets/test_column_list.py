from contextlib import asynccontextmanager

from textual.app import App

from tests.tui.screens.piloting import see, shown, until
from tui.widgets.column_list import ROWS_AHEAD, Column, ColumnList


class Listing(App):
    def compose(self):
        columns = Column("Name", 8, share=1), Column("Size", 4, right=True)
        self.list, self.selected = ColumnList(columns, lambda n: (f"[b]{n}", str(n))), []
        yield self.list

    def on_data_table_row_selected(self):
        self.selected.append(self.list.current)


@asynccontextmanager
async def listing(count):
    async with Listing().run_test(size=(40, 10)) as pilot:
        pilot.app.list.fill(list(range(count)), "Nothing yet.")
        await see(pilot, "[b]0" if count else "Nothing yet.")
        yield pilot, pilot.app.list


async def test_the_cursor_follows_its_item_and_stays_in_view():
    async with listing(100) as (pilot, rows):
        await pilot.press("end", "k", "k", "j")
        rows.fill(list(range(50, 200)), "")
        await see(pilot, "[b]98")
        assert rows.current == 98
        rows.fill([1, 2], "")
        await see(pilot, "[b]1", "[b]2")
        assert rows.current == 2
        rows.fill([2, 7], "")
        await see(pilot, "[b]7")
        assert (rows.current, rows.cursor_row) == (2, 0)


async def test_a_second_click_anywhere_on_a_row_selects_it():
    async with listing(5) as (pilot, rows):
        await pilot.click(rows, (2, 3))
        assert (rows.current, pilot.app.selected) == (2, [])
        await pilot.click(rows, (36, 3))
        await until(pilot, lambda: pilot.app.selected == [2])


async def test_columns_share_the_width_after_a_resize():
    async with listing(5) as (pilot, _):
        await pilot.resize_terminal(60, 10)
        await until(pilot, lambda: shown(pilot.app).index("Size") == 54)


async def test_an_empty_list_says_so_and_takes_keys():
    async with listing(0) as (pilot, rows):
        await pilot.press("j", "end", "pagedown", "pageup", "home")
        assert rows.current is None


async def test_a_long_list_makes_its_rows_as_they_are_reached():
    rows = ColumnList([Column("n", 6)], lambda n: [f"<{n}>"])
    app = App()
    async with app.run_test(size=(20, 50)) as pilot:
        await app.mount(rows)
        rows.fill(range(1000), "")
        rows.focus()
        await pilot.pause()
        assert rows.row_count == ROWS_AHEAD
        await pilot.press(*["pagedown"] * 6)
        assert rows.current > ROWS_AHEAD + 100
        await pilot.press("end")
        await see(pilot, "<999>")
        assert rows.current == 999
