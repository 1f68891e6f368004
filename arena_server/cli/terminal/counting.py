"""Progress through a known number of things, on standard error."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from rich.progress import track

from arena_core.text import counted
from arena_server.cli.terminal.tables import console, say

Item = TypeVar("Item")


def counting(items: Iterable[Item], total: int, noun: str) -> Iterator[Item]:
    """The items, with a bar in a terminal, and elsewhere a line for each tenth of them."""
    screen = console(stderr=True)
    hidden = not (screen.is_interactive and total)
    shown = track(items, counted(total, noun), total, console=screen, transient=True, disable=hidden)
    for number, item in enumerate(shown, 1):
        yield item
        if hidden and number % max(20, total // 10) == 0:
            say(screen, f"{number} of {counted(total, noun)}")
