"""Debian's Chromium, with no network, to open exported pages in."""

import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {
    "viewport": {"width": 390, "height": 664},
    "device_scale_factor": 3,
    "is_mobile": True,
    "has_touch": True,
}
_FLAGS = "--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"


@contextmanager
def open_browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium, args=_FLAGS) as browser,
    ):
        yield browser


@contextmanager
def open_page(browser, path, device=LAPTOP, fragment="", *, autoplay=False):
    """A page must raise no error, open no dialog, and ask for nothing but itself."""
    motion = "no-preference" if autoplay else "reduce"
    with browser.new_context(**device, offline=True, reduced_motion=motion) as context:
        page, faults, requests = context.new_page(), [], set()
        for event in ("pageerror", "console", "dialog"):
            page.on(event, lambda fault: faults.append(fault))
        page.on("request", lambda request: requests.add(request.url))
        page.goto(path.as_uri() + fragment)
        page.wait_for_selector("#play")
        yield page
        assert (faults, requests) == ([], {path.as_uri()})
