"""What a command does for people who play: it opens a browser, tells of delays, and makes the review."""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from arena_core.contests.workers import Workers
from arena_core.errors import BadInput, Paused
from arena_core.records.schema import Colour
from arena_server.cli.driver import Note
from arena_server.cli.options import warn
from arena_server.cli.terminal.live import Scoreboard
from arena_server.http.host import Host
from arena_server.http.served import ServedBattle
from arena_server.viewer.live import RETURN_SECONDS, open_browser

TELLING_SECONDS: Final = 1  # for which the server outlives a pause, so that the pages hear its cause


@contextmanager
def attended(host: Host, battle: ServedBattle, board: Scoreboard, opens: bool) -> Iterator[Note]:
    """Yields the `note` for the driver. The first person gets a browser, unless an old page comes back."""

    def note(colour: Colour, doing: str | None) -> None:
        board.note(colour, doing)
        battle.notes[colour] = doing
        host.announce(battle)

    def open_page() -> None:
        colour, human = next(iter(battle.humans.items()))
        if not human.visited:
            open_browser(battle.urls.play[colour])

    opener = threading.Timer(RETURN_SECONDS if battle.state.round else 0, open_page)
    if opens and battle.humans:
        opener.start()
    try:
        yield note
    except Paused as pause:
        battle.pause = pause
        host.announce(battle)
        time.sleep(TELLING_SECONDS if battle.humans else 0)
        raise
    finally:
        opener.cancel()


def review_for_people(battle: ServedBattle) -> None:
    """Review a battle that is over, on half of the cores: the others are drawing its replay."""
    from arena_server.cli.reviewing import review_with

    try:
        with Workers(max(1, (os.cpu_count() or 1) // 2)) as workers:
            review_with(workers, battle.path)
        outcome = "The review is ready, in the replay's report."
    except BadInput as error:
        outcome = f"There is no review: {error}"
    battle.reviewing = False
    warn(outcome)
