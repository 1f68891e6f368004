import re
import shutil

import pytest
from playwright.sync_api import expect

from arena_server.viewer.chromium import chromium, find_chromium
from arena_server.viewer.pages import BUNDLE
from support.needs import require
from support.watching import saved, shelved, skirmish

PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"browser", "with_video_tools"} & set(item.fixturenames):
            item.add_marker(pytest.mark.slow)


@pytest.fixture
def with_bundle():
    require(BUNDLE.exists(), "the three.js bundle: npm install && npm run build")


@pytest.fixture
def with_video_tools():
    require(find_chromium() and shutil.which("ffmpeg"), "Chromium and ffmpeg")


@pytest.fixture(params=["3d", "2d"])
def mode(request):
    if request.param == "3d":
        request.getfixturevalue("with_bundle")
    return request.param


# For this folder only: while Playwright runs, nothing else in the thread can use asyncio.
@pytest.fixture(scope="package")
def browser():
    require(find_chromium(), "Chromium on the PATH")
    with chromium() as browser:
        yield browser


@pytest.fixture
def errors():
    """What the page logged or threw. A test that expects some must take them out."""
    errors = []
    yield errors
    assert errors == []


@pytest.fixture
def page(browser, errors):
    """It can reach loopback and its own files only. Few pixels, since each is drawn in software."""
    context = browser.new_context(
        viewport={"width": 1000, "height": 560}, device_scale_factor=0.5, ignore_https_errors=True
    )

    def refuse(route):
        errors.append(f"asked for {route.request.url}")
        route.abort()

    context.route(re.compile(r"^https?://(?!127\.0\.0\.1:)"), refuse)
    page = context.new_page()
    page.set_default_timeout(PATIENCE_MS)
    page.on("console", lambda message: errors.append(message.text) if message.type == "error" else None)
    page.on("pageerror", lambda error: errors.append(error.stack or error.message))
    yield page
    context.close()


@pytest.fixture
def record(tmp_path):
    return saved(skirmish(), tmp_path / "battles" / "skirmish.json")


@pytest.fixture
def url_of(record, tmp_path, request):
    page = "page" in request.fixturenames and request.getfixturevalue("page")
    with shelved(record.parent, tmp_path) as url_of:
        yield url_of
        if page:
            page.close()  # First, or it would log the loss of its server.


@pytest.fixture(scope="package")
def skirmish_url(tmp_path_factory):
    """The skirmish on a server that outlives each test, so that its film is made once. Do not change it."""
    folder = tmp_path_factory.mktemp("skirmish")
    with shelved(folder, folder) as url_of:
        yield url_of(saved(skirmish(), folder / "skirmish.json"))
