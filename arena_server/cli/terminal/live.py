"""Following a battle on standard error while it is played."""

import threading
from contextlib import ExitStack
from typing import Final, Self

from rich.console import Console
from rich.live import Live

from arena_core.records.schema import Colour
from arena_core.text import TICKS_PER_SECOND, clock, one_line
from arena_server.cli.terminal.board import board, standing_line, waiting_line
from arena_server.cli.terminal.tables import say
from arena_server.http.local import LocalBattle

REDRAWS_A_SECOND: Final = 4
# Where the output is no terminal: a line each minute of game time, and now and then while a round drags on.
TICKS_A_LINE: Final = 60 * TICKS_PER_SECOND
FIRST_REMINDER_SECONDS: Final = 5


class Scoreboard(ExitStack):
    """A board that redraws itself in a terminal, and plain lines anywhere else.

    A `fogged` one shows nothing but its notes, since a person who plays can see the terminal.
    """

    def __init__(self, battle: LocalBattle, console: Console | None = None, fogged: bool = False) -> None:
        self._fogged = fogged
        self._battle = battle
        self._console = console or Console(stderr=True)
        self._notes: dict[Colour, str | None] = {}
        super().__init__()

    def __enter__(self) -> Self:
        if self._fogged:
            return self
        if self._console.is_interactive:
            ascii_only = self._console.options.ascii_only
            live = Live(
                console=self._console,
                get_renderable=lambda: board(self._battle.state, self._notes, ascii_only),
                refresh_per_second=REDRAWS_A_SECOND,
                redirect_stdout=False,
            )
            self.enter_context(live)
        else:
            done = threading.Event()
            thread = threading.Thread(target=self._write_lines, args=[done], name="scoreboard", daemon=True)
            thread.start()
            self.callback(thread.join)
            self.callback(done.set)
        return self

    def note(self, colour: Colour, doing: str | None) -> None:
        """Say what holds a side up, in place of "thinking"; None takes the note away."""
        self._notes[colour] = doing
        if doing and (self._fogged or not self._console.is_interactive):
            say(self._console, f"{colour}: {one_line(doing)}")

    def _write_lines(self, done: threading.Event) -> None:
        state = self._battle.state
        heard, shown = len(state.radio), state
        round, remind_after = state.round, FIRST_REMINDER_SECONDS
        say(self._console, standing_line(state))
        last = False
        while not last:
            last = done.wait(1 / REDRAWS_A_SECOND)
            state = self._battle.state
            for tick, colour, words in state.radio[heard:]:
                say(self._console, f"{clock(tick)} {colour} radio: {one_line(words)}")
            heard = len(state.radio)
            if state.tick // TICKS_A_LINE > shown.tick // TICKS_A_LINE or (last and state.tick > shown.tick):
                say(self._console, standing_line(state))
                shown = state
            if state.round != round:
                round, remind_after = state.round, FIRST_REMINDER_SECONDS
            if state.waited() >= remind_after:
                remind_after *= 3
                for colour in state.waiting_for():
                    say(self._console, waiting_line(state, colour, self._notes))
