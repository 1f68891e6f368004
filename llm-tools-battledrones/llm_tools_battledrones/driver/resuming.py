"""What `resume` takes from a record, and what it may change in one."""

import json
from collections.abc import Iterable
from typing import Any, Final

from arena_core.analysis.prices import Prices
from arena_core.records.schema import Change, Colour, Record
from arena_core.text import printable
from llm_tools_battledrones.driver.flags import Limits, ModelSettings, checked
from llm_tools_battledrones.driver.specs import find_model, model_options

# A cap holds for one command only, so it is not among these.
KEPT_LIMITS: Final = {"retry_for", "request_timeout", "prices"}


def keep_limits(record: Record, limits: Limits) -> None:
    """Keep in the record what `resume` goes on with."""
    record.driver |= limits.model_dump(mode="json", include=KEPT_LIMITS, exclude_unset=True)


def resumed_limits(record: Record, limits: Limits) -> Limits:
    """These limits, over those that the record kept."""
    kept = checked(Limits, {name: value for name, value in record.driver.items() if name in KEPT_LIMITS})
    given = kept.model_dump(exclude_unset=True) | limits.model_dump(exclude_unset=True)
    if "prices" in given:
        given["prices"] = Prices(own=kept.prices.own | limits.prices.own)
    return checked(Limits, given)


def change_settings(record: Record, side: Colour, given: Iterable[tuple[str, Any]]) -> list[Change]:
    """Give a model other settings or options from the next round on. Returns what the record notes."""
    seat = record.seats[side]
    typed = {key.strip().lower().replace("-", "_"): printable(str(value)) for key, value in given}
    ours = {key: typed.pop(key) for key in ModelSettings.model_fields if key in typed}
    old, new = checked(ModelSettings, seat.settings), checked(ModelSettings, seat.settings | ours)
    others = {key: value for key, value in seat.settings.items() if key not in ModelSettings.model_fields}
    options = model_options(find_model(seat.player), typed)
    seat.settings = new.model_dump(exclude_defaults=True) | others | options
    if not record.openers and not record.series:  # Nothing rests on the old ones.
        return []
    before, round = dict(old) | others, record.round_at(record.tick) if record.openers else 0
    changes = [
        Change(round=round, what=key, side=side, before=_text(before.get(key)), after=_text(value))
        for key, value in (dict(new) | options).items()
        if value != before.get(key)
    ]
    record.changes += changes
    return changes


def _text(value: object) -> str:
    return "unset" if value is None else value if isinstance(value, str) else json.dumps(value)
