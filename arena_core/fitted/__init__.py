"""Figures that were fitted on battles. `arena refit` writes them, each with the basis that it rests on."""

import json
from functools import cache
from pathlib import Path
from typing import Any, Final

FOLDER: Final = Path(__file__).parent


@cache
def fitted(name: str) -> dict[str, Any]:
    figures: dict[str, Any] = json.loads((FOLDER / f"{name}.json").read_text("utf-8"))
    return figures
