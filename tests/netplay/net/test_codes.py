"""Join codes."""

from netplay import Free
from netplay.net.codes import ALPHABET, new_code, read_code
from tests.netplay.tables import ANN, plan, started


def test_a_new_code_has_forty_bits_and_reads_as_itself():
    code = new_code()
    assert len(ALPHABET) ** len(code) == 2**40
    assert read_code(code) == code


async def test_a_code_forgives_case_dashes_and_look_alikes(party):
    host = await party.host(plan(ANN, Free()), code="10AB01CD")
    await started(await party.join(host, code="loab-oIcd"))
