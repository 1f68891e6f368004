"""From what was typed to a tournament's players."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Final

from arena_core.errors import BadInput
from arena_core.players.commander import PERSONALITIES

LADDER: Final = ("ai:balanced:easy", "ai:balanced:normal", "ai:balanced:hard")


def expand(specs: Iterable[str]) -> Iterator[str]:
    """Seats, with `ladder`, `commanders` and folders of bots spelled out."""
    for spec in specs:
        folder = Path(spec.removeprefix("bot:")).expanduser()
        if spec.lower() == "ladder":
            yield from LADDER
        elif spec.lower() == "commanders":
            yield from (f"ai:{personality}:normal" for personality in PERSONALITIES)
        elif spec.removeprefix("bot:") and folder.is_dir():
            files = (path for path in folder.iterdir() if not path.name.startswith((".", "_")))
            bots = sorted(path for path in files if path.suffix.lower() == ".py")
            if not bots and (spec.startswith("bot:") or spec.endswith("/")):
                raise BadInput(f"The folder {folder} holds no bots; a bot is a .py file.")
            # A folder with no bots in it may just share its name with a model.
            yield from [f"bot:{path}" for path in bots] or [spec]
        else:
            yield spec
