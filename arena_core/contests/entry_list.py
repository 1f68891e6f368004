"""From what was typed to a tournament's players."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Final

from arena_core.errors import BadInput
from arena_core.players.commander import PERSONALITIES

LADDER: Final = ("ai:balanced:easy", "ai:balanced:normal", "ai:balanced:hard")


def expand(specs: Iterable[str]) -> Iterator[str]:
    """Seats, with `ladder`, `commanders` and bots' folders and files spelled out."""
    for spec in specs:
        path = Path(spec.removeprefix("bot:")).expanduser()
        if spec.lower() == "ladder":
            yield from LADDER
        elif spec.lower() == "commanders":
            yield from (f"ai:{personality}:normal" for personality in PERSONALITIES)
        elif spec.removeprefix("bot:") and path.is_dir():
            files = (file for file in path.iterdir() if not file.name.startswith((".", "_")))
            bots = sorted(file for file in files if file.suffix.lower() == ".py")
            if not bots and (spec.startswith("bot:") or spec.endswith("/")):
                raise BadInput(f"The folder {path} holds no bots; a bot is a .py file.")
            # A folder with no bots in it may just share its name with a model.
            yield from [f"bot:{file}" for file in bots] or [spec]
        elif path.suffix.lower() == ".py" and path.is_file():  # as a shell spells out bots/*.py
            yield f"bot:{path}"
        else:
            yield spec
