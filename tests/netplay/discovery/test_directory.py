"""A party's directory."""

import pytest

import netplay
from netplay import Free, Trouble
from tests.netplay.tables import ANN, CODE, plan, trouble_of


async def test_a_partys_address_and_code_list_its_tables(party):
    host = await party.host(plan(ANN, Free(), Free()))
    directory = await netplay.Directory.open("127.0.0.1:0", CODE, lambda: [host.listing])
    try:
        assert await trouble_of(party.join(directory, code="WRONGCODE")) is Trouble.CODE
        with pytest.raises(netplay.Party) as caught:
            await party.join(directory)
    finally:
        directory.close()
    (table,) = caught.value.tables
    assert (table.game, table.opener, table.free, table.started) == ("trivia", "Ann", 2, False)
    assert (await party.join(table)).view.seats == (1,)
