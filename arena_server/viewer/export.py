"""A battle as a page that needs no server."""

import base64
import gzip
import json
import re
from collections.abc import Callable
from typing import Any, Final

from arena_core.analysis.review import Review
from arena_core.records.schema import Entry, Record
from arena_core.text import clock, one_line
from arena_server.viewer.film.film import Film
from arena_server.viewer.pages import battle_page

# An outside player may have copied its own URL into its notes, and a paused battle resumes at the same one.
# A text that was cut short may hold most of a token, and the few digits missing could be guessed.
_TOKEN: Final = re.compile(r"(blue|red|control|watch)-[0-9a-f]{10,24}", re.IGNORECASE)
_BARE_TOKEN: Final = re.compile(r"[0-9a-f]{16,}", re.IGNORECASE)


def export_page(
    record: Record,
    reasoning: dict[int, list[str]],
    warn: Callable[[str], None],
    script_at: str = "",
    gallery: str = "",
    review: Review | None = None,
    reviewing: bool = False,
) -> str:
    """The page with the whole film in it. `warn` is told if the replay is not the recorded battle.

    With `reviewing`, its report says that the same address will soon have a review.
    """
    log = [Entry.model_validate(_masked(entry.model_dump())) for entry in record.log]
    radio = [(tick, colour, _masked(text)) for tick, colour, text in record.radio]
    film = Film(record.model_copy(update={"log": log, "radio": radio}), review)
    while film.roll():
        pass
    if film.diverged is not None:
        warn(f"{one_line(record.id)} diverges from its record at {clock(film.diverged)}; its page says so.")
    delivery = film.delivery() | ({"reviewing": True} if reviewing else {})
    content = json.dumps({"film": delivery, "reasoning": _masked(reasoning)}, separators=(",", ":"))
    packed = gzip.compress(without_tokens(content).encode(), mtime=0)
    return without_tokens(battle_page(record, base64.b64encode(packed).decode(), script_at, gallery))


def without_tokens(text: str) -> str:
    return _TOKEN.sub(r"\1-(token)", text)


def _masked(written: Any) -> Any:
    """What a player wrote or was told, without whatever could be a token that has lost its prefix."""
    match written:
        case str():
            return _BARE_TOKEN.sub(lambda found: "(token)" if len(set(found[0])) > 4 else found[0], written)
        case list():
            return [_masked(item) for item in written]
        case dict():
            return {_masked(key): _masked(value) for key, value in written.items()}
    return written
