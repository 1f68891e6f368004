"""The record of a battle, format 1: all that its replay needs, and what each seat wrote and spent."""

from dataclasses import fields
from typing import Annotated, Any, Final, Literal, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    GetCoreSchemaHandler,
    GetPydanticSchema,
    JsonValue,
    PlainSerializer,
    model_validator,
)

from arena_core.maps.checks import check_playable
from arena_core.maps.model import GameMap
from arena_core.rules.checks import CheckedRules
from arena_core.rules.model import Rules
from arena_core.sim.commands import Command
from arena_core.staged.model import DrillInfo

FORMAT: Final = 1
MOST_TICKS: Final = 72_000

Colour = Literal["blue", "red"]
COLOURS: Final[tuple[Colour, Colour]] = ("blue", "red")
SeatKind = Literal["ai", "scripted", "bot", "py", "seat", "model", "human"]
Reason = Literal["hq", "time", "resign", "forfeit", "adjudicated", "drill", "stopped"]
# Endings that the world does not reach by itself. A replay takes them from the record.
IMPOSED: Final[tuple[Reason, ...]] = ("adjudicated", "drill", "stopped")
# And those that are no win, draw or loss, and count in no rating or tally.
NO_RESULT: Final[tuple[Reason, ...]] = ("drill", "stopped")
Tick = Annotated[int, Field(ge=0, le=MOST_TICKS)]
Count = Annotated[int, Field(ge=0, le=10**15)]
Chance = Annotated[float, Field(ge=0, le=1)]

_DEFAULTS = [(field.name, field.default) for field in fields(Command)]


def points_for(colour: Colour, winner: Colour | None) -> float:
    """A draw counts as half a win."""
    return 0.5 if winner is None else float(winner == colour)


def _brief(command: Command) -> dict[str, Any]:
    return {name: value for name, default in _DEFAULTS if (value := getattr(command, name)) != default}


def _known_fields_only(source: Any, handler: GetCoreSchemaHandler) -> Any:
    """A command with a field from a later version cannot be replayed, so it is refused, not kept."""
    schema: Any = handler(source)
    dataclass: Any = handler.resolve_ref_schema(schema)
    dataclass["schema"]["extra_behavior"] = "forbid"
    return schema


StoredCommand = Annotated[Command, GetPydanticSchema(_known_fields_only), PlainSerializer(_brief)]


def other(colour: Colour) -> Colour:
    return "red" if colour == "blue" else "blue"


class Part(BaseModel):
    """Fields that a later version added are kept, so that saving its record again loses nothing."""

    model_config = ConfigDict(
        validate_by_name=True, serialize_by_alias=True, allow_inf_nan=False, extra="allow"
    )


class Spend(Part):
    """Tokens of one response. Prices step with a request's size, so re-pricing needs each one."""

    input: Count = 0  # cached included
    cached: Count = 0
    cache_write: Count = 0  # part of `input` too
    output: Count = 0
    cost: Annotated[float, Field(ge=0)] | None = 0.0  # US dollars; None if the price is unknown
    seconds: Annotated[float, Field(ge=0)] = 0.0


class Usage(Spend):
    """A sum of responses."""

    responses: Count = 0

    def add(self, spend: Spend) -> Self:
        self.input += spend.input
        self.cached += spend.cached
        self.cache_write += spend.cache_write
        self.output += spend.output
        self.cost = None if self.cost is None or spend.cost is None else self.cost + spend.cost
        self.seconds = round(self.seconds + spend.seconds, 3)
        self.responses += 1
        return self


class SeatInfo(Part):
    kind: SeatKind
    player: str  # ai:balanced:easy, scripted, bot:name, seat:name, or a model's id
    settings: dict[str, JsonValue] = {}  # whatever makes this a different player in ratings; never a key
    versions: dict[str, str] = {}  # of libraries, or of the commander
    source: str | None = None  # a script's or a bot's text, so that the battle resumes without the file
    prompt: str | None = Field(
        default=None, exclude_if=lambda text: text is None
    )  # a model's, from prompt=FILE


class Result(Part):
    ok: bool
    refusal: Literal["syntax", "rule", "fog"] | None = Field(
        default=None, validation_alias="class", serialization_alias="class"
    )
    message: str


class Entry(Part):
    """One seat's round."""

    round: Count
    side: Colour
    orders: list[Any] = []  # as written, one for each result
    results: list[Result] = []
    notes: str = ""
    radio: str = ""
    wait: Count = 1  # rounds until its next turn, unless woken
    cuts: list[str] = []  # what it was told of notes or radio that were too long
    missed: bool = False  # the clock closed it before the seat had its observation
    faults: list[str] = []  # by class
    usage: Usage | None = None  # of a model
    output: str = ""  # what a bot printed or raised


class Standing(Part):
    army: int  # cost of its fighting units
    scrap: int
    income: int  # scrap a minute
    units: dict[str, int]
    buildings: int  # their cost
    uplinks: int
    hq: int  # health of what is vital, in percent

    def worth(self, rules: Rules) -> int:
        """The cost of its units and buildings."""
        return self.buildings + sum(unit.cost * self.units.get(name, 0) for name, unit in rules.units.items())


class Sample(Part):
    tick: Tick
    blue: Standing
    red: Standing
    # Blue's win chance. Records from before edition 2 have none.
    chance: Chance | None = Field(default=None, exclude_if=lambda p: p is None)


class End(Part):
    tick: Tick
    winner: Colour | None
    reason: Reason

    @property
    def loser(self) -> Colour | None:
        return self.winner and other(self.winner)

    @property
    def is_result(self) -> bool:
        """Whether it is a win, a draw or a loss."""
        return self.reason not in NO_RESULT


class Branch(Part):
    """Where a branched battle left the one it came from."""

    record: str
    tick: Tick


class Upgrade(Part):
    """The battle that an upgraded record was re-run from, and how that one ended."""

    record: str
    sim: str
    end: End | None


class Change(Part):
    """Something that a result rests on, and that was different before this round."""

    round: Count
    what: str  # prompt, commander, or a model's setting
    side: Colour | None = None  # None for both
    before: str
    after: str


class Pin(Part):
    """A version that was seen to replay the record."""

    version: str
    commit: str | None


class BenchInfo(Part):
    """A battle's place in a bench. No player is shown any of it."""

    seed: int  # the bench's
    number: Annotated[int, Field(ge=1)]
    first_check: Tick  # it is checked then, and once a minute afterwards
    least: Chance  # at or below this win chance, blue's battle is hopeless
    whole: bool  # whether it is played on even then
    chance: Chance | None = None  # blue's at the first check, once it has got there
    hopeless: bool = False  # as a check found it


class RecordHead(Part):
    """The fields of a record that say who played and how it ended. It is quick to read alone."""

    model_config = ConfigDict(extra="ignore")

    v: Literal[1]
    id: str
    created: str
    version: str
    commit: str | None
    sim: str
    prompt: str | None
    map: str
    mutators: list[str]
    seed: int
    round: Annotated[int, Field(ge=10, le=MOST_TICKS, multiple_of=10)]  # ticks
    max_ticks: Annotated[int, Field(ge=10, le=MOST_TICKS, alias="maxTicks")]
    frames: Literal["own"] = "own"
    clock: Annotated[float, Field(gt=0)] | None = None
    open_radio: bool = Field(default=False, alias="openRadio")
    adjudicate: bool = Field(default=False, exclude_if=lambda asked: not asked)  # it may be ended early
    drill: DrillInfo | None = Field(default=None, exclude_if=lambda drill: drill is None)
    bench: BenchInfo | None = Field(default=None, exclude_if=lambda bench: bench is None)
    branch: Branch | None = None
    upgrade: Upgrade | None = None
    pin: Pin | None = None
    changes: list[Change] = []
    series: str | None = None  # the series or tournament that it belongs to
    tick: Tick = 0
    end: End | None = None
    seats: Annotated[dict[Colour, SeatInfo], Field(min_length=2)]
    dealt: dict[Colour, str] = {}  # openers that were set in advance, whatever the player picks
    openers: dict[Colour, str | None] = {}  # empty until round 0 is played
    income: Annotated[dict[Colour, Annotated[int, Field(ge=0, le=1000)]], Field(min_length=2)]
    usage: Annotated[dict[Colour, Usage], Field(min_length=2)]
    # Round, side and worst case of each request that may have been billed, but reported no usage.
    possibly_spent: list[tuple[Count, Colour, Spend]] = []
    hashes: list[tuple[Tick, str, str]] = []
    turns: list[tuple[Tick, Colour, list[StoredCommand]]] = []

    def has(self, kind: SeatKind) -> bool:
        return any(seat.kind == kind for seat in self.seats.values())

    @property
    def score(self) -> float | None:
        """From 0 to 100, of a drill that is over."""
        return self.drill.score if self.drill and self.end else None

    def round_at(self, tick: int) -> int:
        """The round that is being played at this tick."""
        return tick // self.round + 1

    @property
    def rounds(self) -> int:
        return -(-self.max_ticks // self.round)


class RecordWithLog(RecordHead):
    """And those that say how each side played."""

    log: list[Entry] = []
    timeline: list[Sample] = []  # every 100 ticks and at the end


class Record(RecordWithLog):
    """And the rest, which it takes to replay the battle or to go on with it."""

    model_config = ConfigDict(extra="allow")

    driver: dict[str, JsonValue] = {}  # the model flags that `resume` goes on with
    rules: CheckedRules
    terrain: GameMap
    radio: list[tuple[Tick, Colour, str]] = []
    spends: list[tuple[Count, Colour, Spend]] = []  # round, side, response; those of lost rounds too

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        check_playable(self.terrain, self.rules)
        if self.drill:
            self.drill.position.check(self.terrain, self.rules)
        if len(self.openers) == 1 or (self.tick and not self.openers):
            raise ValueError("a battle that has begun needs both openers")
        return self
