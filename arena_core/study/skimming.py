"""Reading only the parts of a record that are counted, several times as fast as reading it to replay."""

import gc
from pathlib import Path
from typing import Any, Final, Self

from pydantic import ConfigDict, Field, ValidationError, model_validator

from arena_core.files import read_text
from arena_core.match.record import Entry, Record
from arena_core.match.store import MOST_BYTES, read_record

# No record has this key, so a field that is looked for under it is passed over and left None.
_UNREAD: Final[Any] = Field(default=None, validation_alias="(unread)")


class _Round(Entry):
    model_config = ConfigDict(validate_by_name=False, extra="ignore")

    orders: Any = _UNREAD
    notes: Any = _UNREAD
    cuts: Any = _UNREAD


class _WithConduct(Record):
    model_config = ConfigDict(validate_by_name=False, extra="ignore")

    rules: Any = _UNREAD
    terrain: Any = _UNREAD
    spends: Any = _UNREAD
    log: list[_Round] = Field(default_factory=list)  # type: ignore[assignment]

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        return self


class _ResultOnly(_WithConduct):
    log: Any = _UNREAD
    timeline: Any = _UNREAD


def skim_result(path: Path) -> Record:
    """Enough for `Battle.of`."""
    return _skim(path, _ResultOnly)


def skim_conduct(path: Path) -> Record:
    """Enough for `Stats.add`."""
    return _skim(path, _WithConduct)


def _skim(path: Path, shape: type[Record]) -> Record:
    # A record is thousands of objects and no cycle, so the collector would only walk it again and again.
    gc.disable()
    try:
        return shape.model_validate_json(read_text(path, "record", MOST_BYTES))
    except ValidationError:
        return read_record(path)  # which says what is wrong
    finally:
        gc.enable()
