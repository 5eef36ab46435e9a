"""On a clock of the test's own, which moves only when everyone is waiting."""

import asyncio
import selectors

import pytest

from tui.server.throttle import FORGET_AFTER_S, LoginThrottle


class Hurried(selectors.SelectSelector):
    now = 0.0

    def select(self, timeout=None):
        self.now += timeout or 0
        return super().select(0)


@pytest.fixture
def checked_at():
    """When each of some guesses, all made at once, is checked: seconds from their making."""
    selector, guesses = Hurried(), LoginThrottle()
    loop = asyncio.SelectorEventLoop(selector)
    loop.time = lambda: selector.now

    async def guess_all(addresses, right, after, patience):
        await asyncio.sleep(after)
        start, times = loop.time(), []

        def check():
            times.append(round(loop.time() - start, 2))
            return right

        checking = [asyncio.wait_for(guesses.check(one, check), patience) for one in addresses]
        await asyncio.gather(*checking, return_exceptions=True)
        return times

    def run(addresses, *, right=False, after=0, patience=None):
        return loop.run_until_complete(guess_all(addresses, right, after, patience))

    yield run
    loop.close()


def test_each_wrong_guess_doubles_the_wait_however_many_connections_make_them(checked_at):
    assert checked_at("a" * 8) == [0, 0.5, 1.5, 3.5, 7.5, 15.5, 30.5, 45.5]


def test_many_addresses_share_four_wrong_guesses_a_second(checked_at):
    assert checked_at("abcde") == [0, 0.25, 0.5, 0.75, 1]


def test_right_answers_never_wait_for_one_another(checked_at):
    assert checked_at("aaab", right=True) == [0, 0, 0, 0]


def test_hanging_up_does_not_escape_the_wait(checked_at):
    checked_at("a", patience=0.1)
    assert checked_at("a", right=True) == [0.4]


def test_only_time_resets_the_wait(checked_at):
    checked_at("aa")
    checked_at("a", right=True)
    assert checked_at("aa") == [0, 2]
    assert checked_at("aa", after=FORGET_AFTER_S + 1) == [0, 0.5]
