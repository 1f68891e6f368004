"""Following a series or a tournament on standard error while it is played."""

import time
from collections.abc import Callable
from contextlib import ExitStack
from datetime import timedelta
from pathlib import Path
from typing import Final, Self

from rich.console import Group, RenderableType
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from arena_core.contests.plan import PairedBattle, Plan
from arena_core.contests.runner import Outcome
from arena_core.errors import BadInput, Paused
from arena_core.prompts.endings import how
from arena_core.records.identity import Identity
from arena_core.records.schema import other
from arena_core.text import clock, counted, one_line
from arena_server.cli.terminal.tables import console, say

REDRAWS_A_SECOND: Final = 2


class Progress(ExitStack):
    """A line for each battle as it ends, and in a terminal a table under them that redraws itself."""

    def __init__(self, plan: Plan, total: int, under_way: Callable[[], list[str]], done: int = 0) -> None:
        self.screen = console(stderr=True)
        self.standing: RenderableType = Text()
        self._plan = plan
        self._total = total
        self._under_way = under_way
        self._done = done
        self._found = 0  # from an earlier command, and not yet mentioned
        self._started = time.monotonic()
        super().__init__()

    def __enter__(self) -> Self:
        self.callback(self._mention_found)
        if self.screen.is_interactive:
            live = Live(
                console=self.screen,
                get_renderable=self._draw,
                refresh_per_second=REDRAWS_A_SECOND,
                redirect_stdout=False,
                transient=True,
            )
            self.enter_context(live)
        return self

    def tell(self, outcome: Outcome) -> None:
        self._done += bool(outcome.battle)
        if not outcome.fresh:
            self._found += 1
            return
        self._mention_found()
        count = f"{self._done}/{self._total}" if outcome.battle else "-"
        line = f"{count:>{2 * len(str(self._total)) + 1}}  {self._where(outcome.planned)}: {_story(outcome)}"
        say(self.screen, line, "" if outcome.battle else "yellow")

    def wait_for(self, planned: PairedBattle) -> None:
        say(
            self.screen,
            f"Waiting for another command, which is playing one on {self._where(planned)}.",
            "dim",
        )

    def _where(self, planned: PairedBattle) -> str:
        map, seed = self._plan.place(planned.pair)
        return one_line(f"{Path(map).stem}, seed {seed}")

    def _mention_found(self) -> None:
        if self._found:
            say(self.screen, f"Found {counted(self._found, 'battle')} already played.", "dim")
            self._found = 0

    def _draw(self) -> RenderableType:
        top = Table.grid(padding=(0, 2))
        elapsed = timedelta(seconds=int(time.monotonic() - self._started))
        top.add_row(
            ProgressBar(self._total, self._done, width=30), f"{self._done}/{self._total}", str(elapsed)
        )
        lines = [Text(line, "dim", no_wrap=True, overflow="ellipsis") for line in self._under_way()]
        return Group(Text(), top, *lines, Text(), self.standing)


def _story(outcome: Outcome) -> str:
    names = {colour: Identity.of(seat).name for colour, seat in outcome.planned.seats.items()}
    end = outcome.battle and outcome.battle.end
    if not end:
        stopped = "paused" if isinstance(outcome.problem, Paused) else "failed"
        return f"{names['blue']} against {names['red']} {stopped}: {cause(outcome)}"
    if outcome.battle and outcome.battle.score is not None:
        return f"{names['blue']} scored {outcome.battle.score:.0f}"
    if end.reason == "stopped":
        return f"{names['blue']} against {names['red']} was stopped at {clock(end.tick)}"
    way = "" if end.reason == "hq" else f" {how(end.reason)}"
    if end.winner is None:
        return f"{names['blue']} drew with {names['red']} at {clock(end.tick)}"
    return f"{names[end.winner]} beat {names[other(end.winner)]}{way} at {clock(end.tick)}"


def cause(outcome: Outcome) -> str:
    """Why a battle stopped short, as a sentence."""
    problem = outcome.problem
    words = str(problem) if isinstance(problem, Paused | BadInput) else f"{type(problem).__name__}: {problem}"
    return one_line(words).rstrip(".") + "."
