"""What gives `run`, `resume`, `series` and `tournament` their model seats."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Final

import click

from arena_core.contests.cap import Cap
from arena_core.contests.forecast import Estimate
from arena_core.contests.runner import ModelRunner
from arena_core.errors import BadInput
from arena_core.records.schema import Record, SeatInfo, Spend
from arena_core.records.store import RecordFile
from arena_core.records.versions import describe
from arena_server import interrupts
from arena_server.cli.contest_options import ContestFlags
from arena_server.cli.driver import Driver, Note
from arena_server.cli.options import Decorator, gathered, take, warn
from arena_server.http.served import ServedBattle
from llm_tools_battledrones.driver.battle import play
from llm_tools_battledrones.driver.budget import Budget
from llm_tools_battledrones.driver.contest import ModelBattles
from llm_tools_battledrones.driver.estimates import dearest_turn, estimate_turn
from llm_tools_battledrones.driver.flags import (
    ModelSettings,
    budget_flags,
    checked,
    limits_flags,
    seat_option,
    settings_flags,
)
from llm_tools_battledrones.driver.pricing import priced_seat, set_price, split_prices
from llm_tools_battledrones.driver.resuming import change_settings, keep_limits, resumed_limits
from llm_tools_battledrones.driver.specs import PLAYBOOK, with_playbook

_PLAYBOOK_FLAG: Final = click.option(
    "--playbook",
    type=click.Choice(["a", "b", "both"], case_sensitive=False),
    is_flag=False,
    flag_value="both",
    help="After each battle, let the models (or just one) rewrite a playbook that they get in the next.",
)
_FLAGS: Final[dict[str, list[Decorator]]] = {
    "run": [seat_option("blue"), seat_option("red"), settings_flags],
    "play": [seat_option("blue"), seat_option("red"), settings_flags],
    "resume": [seat_option("blue"), seat_option("red"), settings_flags],
    "series": [seat_option("a"), seat_option("b"), _PLAYBOOK_FLAG, settings_flags],
    "tournament": [settings_flags],
    "drills": [settings_flags],
    "bench": [settings_flags],
}


class ModelDriver(Driver):
    DEFAULT_BLUE = "cadet"
    SEAT_HELP = (
        f"{Driver.SEAT_HELP} It may also be a model that llm knows, with any settings after commas "
        "(gpt-6-sol,context=last:3)."
    )

    def __init__(self, given: dict[str, Any]) -> None:
        """Takes out the values of its own flags."""
        typed = take(given, ModelSettings.model_fields)
        self._typed = {name: value for name, value in typed.items() if value is not None}
        self._settings = checked(ModelSettings, typed)
        self._options = take(given, (f"{seat}_option" for seat in ("blue", "red", "a", "b")))
        self._playbook = given.pop("playbook", None)
        self._budget = Budget(given.pop("limits"))

    @classmethod
    def flags(cls, name: str) -> Decorator:
        return gathered("driver", cls, *_FLAGS[name], budget_flags if name == "bench" else limits_flags)

    def read_seat(self, spec: str, name: str = "") -> SeatInfo:
        seat = priced_seat(self._budget, spec, self._settings, self._options.get(f"{name}_option", []))
        self._budget.check(seat)
        return with_playbook(seat, "") if seat.kind == "model" and self._playbook in (name, "both") else seat

    def estimate(self, seat: SeatInfo, turns: int) -> Estimate:
        if seat.kind != "model":
            return super().estimate(seat, turns)
        return estimate_turn(self._budget, seat, turns)

    def take_over(self, record: Record, path: Path) -> None:
        self._budget = Budget(resumed_limits(record, self._budget.limits))
        changes = []
        for side, seat in record.seats.items():
            prices, options = split_prices(self._options[f"{side}_option"])
            if seat.kind == "model":
                for price in prices[-1:]:
                    set_price(self._budget, seat, price)
                changes += change_settings(record, side, [*self._typed.items(), *options])
            elif prices or options:
                raise BadInput(f"Only a model takes options, and {side} is not one.")
        for side, seat in record.seats.items():
            self._budget.check(seat, setting=f"--{side}-option price ")
        for change in changes:
            warn(describe(change))

    def prepare(self, record: Record) -> list[str]:
        keep_limits(record, self._budget.limits)
        if record.has("model"):
            self.show_plan(record)
        return self._budget.limits.as_flags()

    def insist_on_cap(self, record: Record) -> None:
        if record.has("model") and not self._budget.capped:
            raise BadInput(
                "Under a public URL someone else can keep a model playing; give --max-cost or --max-tokens."
            )

    def play(self, battle: ServedBattle, file: RecordFile, note: Note) -> None:
        if not file.record.has("model"):
            return super().play(battle, file, note)
        return interrupts.run(play(battle, file, self._budget, note))

    def for_contest(self, players: Sequence[SeatInfo], flags: ContestFlags) -> ModelRunner | None:
        if self._playbook and not any(seat.settings.get(PLAYBOOK) for seat in players):
            where = "either seat" if self._playbook == "both" else f"seat {self._playbook}"
            raise BadInput(f"Only a model can keep a --playbook, and there is none in {where}.")
        return ModelBattles(self._budget, flags) if any(seat.kind == "model" for seat in players) else None

    def caps(self) -> list[Cap]:
        return list(self._budget.caps())

    def dearest(self, seat: SeatInfo, turns: int) -> Spend:
        return dearest_turn(self._budget, seat, turns) if seat.kind == "model" else Spend()

    def for_bench(self, player: SeatInfo, flags: ContestFlags, caps: Sequence[Cap]) -> ModelRunner | None:
        if player.kind != "model":
            return None
        return ModelBattles(Budget(self._budget.limits, caps), flags, holds_back=False)
