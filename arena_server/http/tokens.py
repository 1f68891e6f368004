"""The secrets that name a battle and a role in it, and the URLs made of them."""

import secrets
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Final, Literal, Self

from pydantic import BaseModel, Field, ValidationError

from arena_core import files
from arena_core.errors import BadInput
from arena_core.records.schema import COLOURS, Colour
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


class Tokens(BaseModel):
    port: Annotated[int, Field(ge=1, le=65_535)]
    by_role: Annotated[
        dict[Role, Annotated[str, Field(pattern=r"^[a-z]+-[0-9a-f]{24}$")]], Field(min_length=4)
    ]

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
        files.replace(path, self.model_dump_json().encode(), mode=0o600)

    def urls(self, outside: list[Colour]) -> Urls:
        """The URLs of a battle in which these colours are played from outside."""
        origin = f"http://{ADDRESS}:{self.port}"
        return Urls(
            seats={
                colour: f"{origin}/seat/{self.by_role[colour]}" for colour in COLOURS if colour in outside
            },
            mcp={colour: f"{origin}/mcp/{self.by_role[colour]}" for colour in COLOURS if colour in outside},
            control=f"{origin}/control/{self.by_role['control']}",
            watch=f"{origin}/watch/{self.by_role['watch']}/",
        )
