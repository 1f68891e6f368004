"""What a person is told of the rounds just played, and what should stop rounds from running on unattended."""

from collections import deque
from typing import Final

from arena_core.prompts.news import news_lines
from arena_core.prompts.waking import WakeCheck, since_last_turn
from arena_core.sim.events import Event
from arena_core.view.model import Observation

LINES_KEPT: Final = 40


class NewsFeed:
    """`alerts` are what would have woken a `wait` that began with the last round which the person ended."""

    def __init__(self, observation: Observation) -> None:
        self.lines: deque[tuple[int, str]] = deque(maxlen=LINES_KEPT)  # each with its tick
        self.alerts: list[str] = []
        self._check = WakeCheck()
        self._view = observation.view
        self.attend()
        self.add(observation)

    def attend(self) -> None:
        """The person has looked at this round."""
        self._before = self._view
        self._least_scrap = self._view.scrap
        self._since: list[Event] = []

    def add(self, observation: Observation) -> None:
        view = self._view = observation.view
        self.lines += [(view.tick, line) for line in reversed(news_lines(observation.news))]
        self._since += observation.news
        self._least_scrap = min(self._least_scrap, view.scrap)
        self.alerts = self._check.news(view, observation.news)
        self.alerts += since_last_turn(view, self._since, self._before, self._least_scrap)
