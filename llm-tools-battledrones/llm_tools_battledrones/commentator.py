"""The `BattleDronesReplay` toolbox: a finished battle, for a model that is to report on it.

Every `llm` prompt imports this module, so the game is imported only when a toolbox is used.
"""

from pathlib import Path

import click
import llm


class RecordRefused(click.ClickException, ValueError):
    """Not a finished battle. `llm` shows this kind of error as a sentence."""

    exit_code = 2


class BattleDronesReplay(llm.Toolbox):  # type: ignore[no-untyped-call]
    """Look into a finished Battle Drones battle, given the path of its record."""

    def __init__(self, record: str | Path = "") -> None:
        from arena_core.analysis.commentary import Commentary
        from arena_core.errors import BadInput
        from arena_core.records.store import is_being_played, read_record
        from arena_server.cli.options import command_line
        from llm_tools_battledrones.providers.strict import keep_arguments_optional

        keep_arguments_optional()
        if not record:  # As a required argument, leaving it out would end in llm's traceback.
            raise RecordRefused("""Give a record, as in -T 'BattleDronesReplay("battles/ID.json")'.""")
        path = Path(str(record)).expanduser()
        try:
            battle = read_record(path)
        except BadInput as error:
            raise RecordRefused(str(error)) from None
        # These tools see through the fog, and a paused battle can still be resumed.
        if battle.end is None:
            if is_being_played(path):
                raise RecordRefused(f"{path} is still being played; ask again when it is over.")
            command = command_line("resume", path, with_models=True)
            raise RecordRefused(f"{path} is unfinished; play it out with `{command}` first.")
        self._commentary = Commentary(battle)
        self._path = path

    def summary(self) -> str:
        """Start here: the players, map and result of this strategy battle, and how each side grew."""
        return self._commentary.summary()

    def chronicle(self) -> str:
        """The story with game times: first contact, raids, fights, tech, the turning point and the ending."""
        return self._commentary.chronicle()

    def review(self) -> str:
        """Why it was lost: each side's costliest mistakes, what would have done better, and its habits."""
        from arena_core.analysis.review import review_file

        return self._commentary.review(review_file(self._path, record=self._commentary.record))

    def at(self, time: str) -> str:
        """Both sides' forces, notes and radio at a game time such as "3:20", with no fog."""
        return self._commentary.at(_ticks(time))

    def events(self, start: str = "0:00", end: str = "") -> str:
        """What was built, lost, taken and said between two game times such as "3:00" and "4:00"."""
        return self._commentary.events(
            _ticks(start or "0:00"), _ticks(end) if end else self._commentary.record.tick
        )


def _ticks(time: object) -> int:
    from arena_core.battle.settings import parse_time

    return parse_time(str(time))
