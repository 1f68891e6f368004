"""A headless browser, for videos, tests and the benchmark."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Final

from arena_core.build import install_command
from arena_core.errors import BadInput

if TYPE_CHECKING:
    from playwright.sync_api import Browser

NAMES: Final = ("chromium", "chromium-browser", "google-chrome", "chrome")
FLAGS: Final = [
    "--use-angle=swiftshader",  # WebGL without a graphics card
    "--enable-unsafe-swiftshader",
    # The page itself is drawn several times quicker without a pretended card.
    "--disable-gpu-compositing",
    "--disable-accelerated-2d-canvas",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]


def find_chromium() -> str | None:
    return os.environ.get("BATTLEDRONES_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)


@contextmanager
def chromium() -> Iterator["Browser"]:
    """The system's Chromium, or else Playwright's own."""
    try:
        from playwright.sync_api import Error, sync_playwright
    except ImportError:
        raise BadInput(f"Videos need Playwright; install it with `{install_command('video')}`.") from None
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(
                executable_path=find_chromium(), args=FLAGS, handle_sigint=False
            )
        except Error:
            raise BadInput(
                "Chromium did not start; install it with `apt install chromium` or "
                "`playwright install chromium`, or set BATTLEDRONES_CHROMIUM to its path."
            ) from None
        yield browser  # Playwright ends its browsers as it stops.
