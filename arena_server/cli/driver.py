"""What the commands that play need done for model seats. The llm plugin brings a driver that can do it."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from arena_core.contests.forecast import Estimate, Forecast
from arena_core.errors import BadInput
from arena_core.records.schema import Colour, Record, SeatInfo, Spend
from arena_core.records.store import RecordFile
from arena_server.cli.options import Decorator, command_line, gathered, seat_without_model
from arena_server.cli.terminal.forecast import show_battle_forecast

if TYPE_CHECKING:  # One battle between commanders needs none of these, and they are slow to import.
    from arena_core.contests.cap import Cap
    from arena_core.contests.runner import ModelRunner
    from arena_server.cli.contest_options import ContestFlags
    from arena_server.http.served import ServedBattle

Note = Callable[[Colour, str | None], None]  # shows what a seat is doing, or clears that


class Driver:
    """The driver of `arena`, which has no models and refuses them."""

    DEFAULT_BLUE = "ai:balanced:normal"
    SEAT_HELP = (
        "A SEAT is ai:PERSONALITY:DIFFICULTY, scripted, scripted:FILE, bot:FILE, py:FILE.py:NAME (your own "
        "Python), human (a person, in the browser) or seat (an outside player)."
    )

    @classmethod
    def flags(cls, name: str) -> Decorator:
        """The flags that it adds to the command of this name, which gets a driver as `driver`."""
        return gathered("driver", lambda given: cls())

    def read_seat(self, spec: str, name: str = "") -> SeatInfo:
        """The player for a seat. `name` is the flag that gave it: blue, red, a or b."""
        return seat_without_model(spec)

    def estimate(self, seat: SeatInfo, turns: int) -> Estimate:
        """What a player's mean turn is likely to take, in a battle that has so many."""
        return Estimate(basis="apart from what it spends itself" if seat.kind in ("seat", "py") else "")

    def show_plan(self, record: Record, dry_run: bool = False, as_json: bool = False) -> None:
        """What the rest of a battle is likely to take."""
        show_battle_forecast(Forecast.of_battle(record, self.estimate), dry_run, as_json)

    def take_over(self, record: Record, path: Path) -> None:
        """Make ready to go on with an unfinished battle, or refuse it."""
        if record.has("model"):
            command = command_line("resume", path, with_models=True)
            raise BadInput(f"A model plays in this battle; use `{command}`.")

    def prepare(self, record: Record) -> list[str]:
        """A battle is about to be played. Returns the flags that `resume` should be given again."""
        return []

    def insist_on_cap(self, record: Record) -> None:
        """Refuse a battle in which a model could spend without limit."""

    def play(self, battle: "ServedBattle", file: RecordFile, note: Note) -> None:
        """Play the battle's model seats until it is over."""
        battle.wait()

    def for_contest(self, players: Sequence[SeatInfo], flags: "ContestFlags") -> "ModelRunner | None":
        """What plays these players' battles, or None if no model is among them."""
        return None

    def caps(self) -> "list[Cap]":
        """The limits on money and tokens that the command was given."""
        return []

    def dearest(self, seat: SeatInfo, turns: int) -> Spend:
        """The worst case of one request, in a battle that has so many turns."""
        return Spend()

    def for_bench(
        self, player: SeatInfo, flags: "ContestFlags", caps: "Sequence[Cap]"
    ) -> "ModelRunner | None":
        """As `for_contest`, within these caps. It starts all that it is given: a bench plans its money."""
        return None
