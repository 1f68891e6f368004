"""What every step of a refit is given."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rich.console import Console

from arena_core.contests.fitting.basis import current_basis
from arena_core.contests.workers import Workers
from arena_core.files import replace
from arena_core.fitted import fitted


@dataclass(frozen=True)
class Refit:
    workers: Workers
    screen: Console
    battles: int | None  # None leaves the number to each step
    out: Path  # where battles are kept, so that none is played twice
    into: Path | None  # where figures are written; None to check those that are there
    records: tuple[Path, ...]  # the user's own, to check on too
    cards: tuple[tuple[Path, str], ...]  # benches to ship as baselines: each folder, and what its player is

    def save(self, name: str, figures: dict[str, Any]) -> None:
        """Write NAME.json, with the rules and commanders that it rests on."""
        assert self.into is not None
        lines = (
            f"  {json.dumps(key)}: {_text(value)}"
            for key, value in ({"basis": current_basis()} | figures).items()
        )
        replace(self.into / f"{name}.json", ("{\n" + ",\n".join(lines) + "\n}\n").encode())
        fitted.cache_clear()


def _text(value: Any) -> str:
    """A line for each key, so that a refit's changes can be read."""
    if not isinstance(value, dict):
        return json.dumps(value)
    return (
        "{\n"
        + ",\n".join(f"    {json.dumps(key)}: {json.dumps(part)}" for key, part in value.items())
        + "\n  }"
    )
