"""A person's seat: the orders that are not yet final, and all that the page is shown."""

from contextlib import suppress
from typing import Any

from pydantic import BaseModel, ValidationError

from arena_core import files
from arena_core.battle.draft import Draft, GivenOrder
from arena_core.battle.seat import EngineSeat
from arena_core.prompts.drill import drill_result
from arena_core.prompts.endings import why
from arena_core.records.schema import COLOURS
from arena_core.records.store import RecordFile
from arena_server.viewer.player.film import SideFilm
from arena_server.viewer.player.news import NewsFeed
from arena_server.viewer.player.setup import setup
from arena_server.viewer.player.turn import turn_data


class KeptDraft(BaseModel):
    """A round's orders, beside the record until that round is played, so that `resume` has them."""

    round: int
    given: dict[str, GivenOrder]
    ended: bool = False
    radio: str = ""


class HumanSeat:
    """It is used only between rounds. Every change names its round, so a late one changes nothing."""

    def __init__(self, file: RecordFile, seat: EngineSeat, film: SideFilm) -> None:
        self.film = film
        self.visited = False  # a page has asked for its state
        self._record = file.record
        self._seat = seat
        self._kept = file.beside(f".{seat.colour}.orders")
        self._news = NewsFeed(seat.turn.observation)
        self.draft = Draft(seat.turn)
        self._turn: dict[str, Any] | None = None
        with suppress(OSError, ValidationError):
            kept = KeptDraft.model_validate_json(self._kept.read_bytes())
            if self.is_open(kept.round):
                self.draft.restore(kept.given)
                if kept.ended:
                    self._end(kept.radio)

    def is_open(self, round: int) -> bool:
        return self._seat.open and self._seat.round == round

    def give(self, orders: dict[str, GivenOrder]) -> list[str]:
        """Returns why any were refused."""
        results = [self.draft.add(name, order) for name, order in orders.items()]
        self._changed()
        return [result.message for result in results if not result.ok]

    def take_back(self, names: list[str]) -> None:
        for name in names:
            self.draft.remove(name)
        self._changed()

    def end(self, radio: str, unattended: bool, others_ready: bool) -> None:
        if not unattended:
            self._news.attend()
        if not others_ready:  # Otherwise the record is about to be saved.
            self._keep(ended=True, radio=radio)
        self._end(radio)

    def close_round(self) -> None:
        """When the clock closes a round, the orders so far count."""
        if self._seat.open:
            self._end("")

    def open_round(self) -> None:
        with suppress(OSError):
            self._kept.unlink()
        if not self._seat.over:
            self._news.add(self._seat.turn.observation)
            self.draft, self._turn = Draft(self._seat.turn), None

    def setup(self) -> dict[str, Any]:
        return setup(self._record, self._seat.colour, self.draft.ledger.view)

    def state(self) -> dict[str, Any]:
        seat, end = self._seat, self._record.end
        self._turn = self._turn or turn_data(self.draft)
        return self._turn | {
            "round": seat.round,
            "open": seat.open,
            "news": list(self._news.lines),
            "alerts": self._news.alerts,
            "heard": seat.turn.observation.heard,
            "result": drill_result(self._record.drill) if end and self._record.drill else None,
            "score": self._record.score,
            "end": end
            and {
                "winner": end.winner and COLOURS.index(end.winner),
                "why": why(end.reason, end.loser, bool(self._record.rules.start.buildings)),
            },
        }

    def _end(self, radio: str) -> None:
        seat = self._seat
        seat.turn.seen = True
        seat.call("end_round", {"orders": self.draft.accepted(), "radio": radio, "round": seat.round})

    def _changed(self) -> None:
        self._turn = None
        self._keep()

    def _keep(self, ended: bool = False, radio: str = "") -> None:
        kept = KeptDraft(round=self._seat.round, given=self.draft.given, ended=ended, radio=radio)
        with suppress(OSError):  # The record's own save will pause the battle, and say why.
            files.replace(self._kept, kept.model_dump_json().encode())
