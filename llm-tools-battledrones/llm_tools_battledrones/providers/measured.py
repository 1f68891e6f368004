"""What `check` measured of each model, kept in llm's own folder for later estimates."""

import datetime
from pathlib import Path

import llm
from pydantic import BaseModel, ValidationError

from arena_core.files import replace
from arena_core.records.identity import digest
from arena_core.records.schema import SeatInfo, Spend

# These change what is sent beside one turn, which an estimate adds by itself.
_NOT_MEASURED = ("context", "playbook")


class Measured(BaseModel):
    player: str
    turn: Spend  # one turn with no earlier rounds shown, once any cache is warm
    date: datetime.date


def read_measured(seat: SeatInfo) -> Measured | None:
    """The last figures for this model with these settings and options, if there are any that can be read."""
    try:
        return Measured.model_validate_json(_path(seat).read_bytes())
    except (OSError, ValidationError):
        return None


def save_measured(seat: SeatInfo, turn: Spend) -> None:
    path = _path(seat)
    path.parent.mkdir(exist_ok=True)
    replace(
        path, Measured(player=seat.player, turn=turn, date=datetime.date.today()).model_dump_json().encode()
    )


def _path(seat: SeatInfo) -> Path:
    settings = {name: value for name, value in seat.settings.items() if name not in _NOT_MEASURED}
    return Path(llm.user_dir(), "battledrones-checks", f"{digest(seat.player, settings)}.json")  # type: ignore[no-untyped-call]
