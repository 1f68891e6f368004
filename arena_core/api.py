"""The public Python: a battle played in this process, with no server and no files."""

import operator
import secrets
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any, NoReturn, Self

from arena_core.battle.engine import Engine
from arena_core.battle.in_process import InProcessBattle
from arena_core.battle.new import branch_record, quick_record
from arena_core.battle.public_seat import Prompt, Seat
from arena_core.battle.settings import Settings, parse_time
from arena_core.chance.model import chance_for, why_uncalibrated, win_chance
from arena_core.drills import drill_record, find_drill
from arena_core.errors import BadInput, nearest, unknown
from arena_core.players.python import name_again
from arena_core.players.specs import read_seat
from arena_core.records.identity import Identity
from arena_core.records.schema import COLOURS, Colour, Record, SeatInfo
from arena_core.records.store import RecordFile, read_record
from arena_core.rules.load import parse_mutators
from arena_core.text import TICKS_PER_SECOND, clock, one_line, quote

__all__ = ["BadInput", "Battle", "Prompt", "Seat", "standard_drills"]

AnyPath = str | PathLike[str]
DEFAULT_RED = "ai:balanced:easy"


class Battle:
    """One battle. Each round is played as soon as every `seat` has ended it, so nothing blocks.

    The keywords are the flags of `run`. Whatever cannot be used raises `BadInput`. A battle with no `seat`
    is played to its end at once.
    """

    def __init__(
        self,
        blue: str = "seat",
        red: str = DEFAULT_RED,
        *,
        map: AnyPath = "riverlands",
        seed: int | None = None,
        mutators: str | Sequence[str] | None = None,
        round: int = 5,
        max_time: str = "20:00",
        rules: AnyPath | None = None,
        open_radio: bool = False,
        drill: str | None = None,
    ) -> None:
        names = [mutators] if isinstance(mutators, str) else mutators or ()
        settings = Settings(
            map=str(map),
            seed=1 + secrets.randbelow(9999) if seed is None else _whole("seed", seed),
            mutators=tuple(parse_mutators(",".join(str(name) for name in names))),
            round_seconds=_whole("round", round),
            max_seconds=parse_time(str(max_time)) // TICKS_PER_SECOND,
            rules_file=None if rules is None else Path(rules),
            open_radio=bool(open_radio),
        )
        if drill is None:
            self._hold(Engine(quick_record(_player(blue), _player(red), settings)))
        elif red != DEFAULT_RED or settings != Settings(seed=settings.seed):
            raise BadInput("A drill has its own enemy, map, rules and rounds; give only blue and seed.")
        else:
            self._hold(Engine(drill_record(str(drill), settings.seed, _player(blue))))

    @classmethod
    def load(
        cls, record: AnyPath, at: str | None = None, *, blue: str | None = None, red: str | None = None
    ) -> Self:
        """The battle in a record's file, where it stopped or at the start of the round that holds `at`.

        A colour that is not given keeps its player. With `at`, or another player, it is a branch.
        """
        stored = read_record(Path(record))
        named = {c: _player(spec) for c, spec in zip(COLOURS, (blue, red), strict=True) if spec is not None}
        if at is not None or any(Identity.of(named[c]) != Identity.of(stored.seats[c]) for c in named):
            tick = stored.tick if at is None else parse_time(str(at))
            players = stored.seats | named
            settings = Settings(open_radio=stored.open_radio)
            stored = branch_record(players["blue"], players["red"], settings, stored, tick)
        for colour in COLOURS:
            if colour in named and named[colour].kind == "py":
                name_again(stored, colour, named[colour])
            elif stored.seats[colour].kind in ("py", "model") and not stored.end:
                raise BadInput(
                    f"{colour.title()} was {one_line(stored.seats[colour].player)}, which a record cannot "
                    f'start; say who plays it now, as in {colour}="seat" or {colour}="py:agent.py:play".'
                )
        return cls.__new__(cls)._hold(Engine(stored))

    def _hold(self, engine: Engine) -> Self:
        self._held = InProcessBattle(engine)
        self._seats = {colour: Seat(self._held, colour) for colour in engine.outside}
        self._saved: tuple[Path, int] | None = None  # its file, and when that was written
        return self

    @property
    def _record(self) -> Record:
        return self._held.engine.record

    @property
    def seats(self) -> dict[Colour, Seat]:
        """The seats that you play, by colour."""
        return dict(self._seats)

    def seat(self, colour: str) -> Seat:
        """The seat that you play as `blue` or `red`."""
        if (side := _colour(colour)) not in self._seats:
            player = one_line(self._record.seats[side].player)
            raise BadInput(f'{side.title()} is played by {player}; to play it, give {side}="seat".')
        return self._seats[side]

    @property
    def seed(self) -> int:
        return self._record.seed

    @property
    def round(self) -> int:
        """The round that is open. Openers are picked in round 0, and round 1 starts at 0:00."""
        return self._held.engine.round

    @property
    def tick(self) -> int:
        """Game time, in tenths of a second."""
        return self._held.engine.tick

    @property
    def over(self) -> bool:
        return self._record.end is not None

    @property
    def winner(self) -> Colour | None:
        """None for a draw, and until the battle is over."""
        end = self._record.end
        return end.winner if end else None

    @property
    def reason(self) -> str | None:
        """How it ended, as its record says: `hq`, `time` or `resign`, for example."""
        end = self._record.end
        return end.reason if end else None

    @property
    def score(self) -> float | None:
        """A drill's, from 0 to 100, once it is over. None until then, and for a battle."""
        return self._record.score

    def win_chance(self, colour: str) -> float:
        """That side's chance of winning from here, from 0 to 1, with a draw as half a win.

        It sees through the fog, so it is for whoever measures or trains a player, never for the player.
        """
        return chance_for(_colour(colour), win_chance(self._held.engine.world))

    @property
    def calibrated(self) -> bool:
        """Whether `win_chance` was fitted on battles under these rules and this time limit."""
        return why_uncalibrated(self._record) is None

    def copy(self) -> Self:
        """A battle that plays on exactly as this one would, and leaves this one as it is."""
        return type(self).__new__(type(self))._hold(self._held.engine.copy())

    def save(self, out: AnyPath = "battles") -> Path:
        """Write the record of the rounds played so far into a folder, and return the file's path.

        Saving again brings that file up to date, unless something else has written to it since.
        """
        folder = Path(out).expanduser()
        if folder.suffix.lower() == ".json":
            raise BadInput(f"A battle names its own file, so give save a folder in place of {folder}.")
        if (path := self._own_file(folder)) is None:
            with RecordFile.create(self._record, folder) as file:
                path = file.path
        else:
            with RecordFile.open(path) as file:
                file.record = self._record
                file.save()
        self._saved = path, path.stat().st_mtime_ns
        return path

    def _own_file(self, folder: Path) -> Path | None:
        if self._saved is None:
            return None
        path = folder / self._saved[0].name
        return path if path.exists() and path.stat().st_mtime_ns == self._saved[1] else None

    def close(self) -> None:
        """Stop the sandbox of any `bot:` seat. A battle that ends does this by itself."""
        self._held.close()

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        twin = self.copy()
        memo.update({id(seat): twin._seats[colour] for colour, seat in self._seats.items()})
        return twin

    def __reduce__(self) -> NoReturn:
        raise TypeError("A Battle cannot be pickled; save it, and use Battle.load in the other process.")

    def __repr__(self) -> str:
        blue, red = (one_line(self._record.seats[colour].player) for colour in COLOURS)
        state = f"{self.winner} won" if self.winner else "a draw" if self.over else f"round {self.round}"
        return f"<Battle {blue} v {red}, {clock(self.tick)}, {state}>"


def standard_drills(only: Sequence[str] = (), each: int | None = None, seed: int = 1) -> list[dict[str, Any]]:
    """The `drill` and `seed` of each instance that the `drills` command plays, with its `skill`."""
    from arena_core.contests.drills import EACH, drill_set

    plan = drill_set(only, EACH if each is None else _whole("each", each), _whole("seed", seed))
    places = (plan.place(number) for number in range(plan.pairs))
    return [{"drill": name, "seed": number, "skill": find_drill(name).skill} for name, number in places]


def _colour(typed: str) -> Colour:
    for side in COLOURS:
        if str(typed).strip().lower() == side:
            return side
    raise unknown("colour", str(typed), COLOURS)


def _whole(name: str, value: int) -> int:
    try:
        return operator.index(value)
    except TypeError:
        raise BadInput(f"The {name} must be a whole number, not {quote(repr(value))}.") from None


def _player(spec: str) -> SeatInfo:
    """A seat's player. No model can be one here, so what would be taken for a model is a slip."""
    if isinstance(spec, str) and (info := read_seat(spec)).kind != "model":
        if info.kind == "human":
            raise BadInput('A person plays in the browser, with `arena play`; from Python, use "seat".')
        return info
    if guess := nearest(str(spec), ["seat", "scripted", "ai:balanced:normal"]):
        raise BadInput(f"Unknown seat {quote(str(spec))}; did you mean {guess}?")
    raise BadInput(
        f"{quote(str(spec))} is not seat, ai:PERSONALITY:DIFFICULTY, py:FILE.py:NAME, bot:FILE or scripted; "
        "a model plays with `llm battledrones run`."
    )
