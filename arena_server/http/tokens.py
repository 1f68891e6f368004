"""The secrets that name a battle and a role in it, and the URLs made of them."""

import secrets
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Final, Literal, Self

from pydantic import BaseModel, Field, ValidationError

from arena_core import files
from arena_core.errors import BadInput
from arena_core.records.schema import COLOURS, Colour, Record
from arena_server.loopback import ADDRESS

Role = Literal["blue", "red", "control", "watch"]
ROLES: Final[tuple[Role, ...]] = ("blue", "red", "control", "watch")
SUFFIX: Final = ".tokens"


@dataclass(frozen=True)
class Urls:
    seats: dict[Colour, str]
    mcp: dict[Colour, str]
    control: str
    watch: str
    play: dict[Colour, str]


class PublicAddress(BaseModel):
    """Where guests reach a battle, and the loopback port that their tunnel leads to."""

    url: Annotated[str, Field(pattern=r"^https://")]
    port: Annotated[int, Field(ge=1, le=65_535)]

    @property
    def local(self) -> str:
        return f"http://{ADDRESS}:{self.port}"


class Tokens(BaseModel):
    port: Annotated[int, Field(ge=1, le=65_535)]
    by_role: Annotated[
        dict[Role, Annotated[str, Field(pattern=r"^[a-z]+-[0-9a-f]{24}$")]], Field(min_length=4)
    ]
    public: PublicAddress | None = None

    @classmethod
    def fresh(cls, port: int) -> Self:
        # A chat's log holds the seat's URL, and the log's views read the side from it.
        return cls(port=port, by_role={role: f"{role}-{secrets.token_hex(12)}" for role in ROLES})

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            return cls.model_validate_json(files.read_text(path, "token file"))
        except ValidationError:
            raise BadInput(f"{path} is damaged; delete it to resume the battle at new URLs.") from None

    def write(self, path: Path) -> None:
        files.replace(path, self.model_dump_json(exclude_none=True).encode(), mode=0o600)

    def urls(self, record: Record, public: bool = False) -> Urls:
        """A battle's URLs on loopback, or with `public` as its guests get them. No model's seat is public."""
        origin = f"http://{ADDRESS}:{self.port}"
        base = self.public.url if public and self.public else origin
        callers = ("seat",) if base != origin else ("seat", "model")

        def by_colour(pattern: str, *kinds: str) -> dict[Colour, str]:
            colours = [colour for colour in COLOURS if record.seats[colour].kind in kinds]
            return {colour: base + pattern.format(self.by_role[colour]) for colour in colours}

        return Urls(
            seats=by_colour("/seat/{}", *callers),
            mcp=by_colour("/mcp/{}", *callers),
            control=f"{origin}/control/{self.by_role['control']}",
            watch=f"{origin}/watch/{self.by_role['watch']}/",
            play=by_colour("/play/{}/", "human"),
        )
