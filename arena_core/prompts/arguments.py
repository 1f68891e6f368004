"""The arguments of the six tools."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

LOOK_RADIUS = 20
NOTES_BYTES = 2048
RADIO_CHARACTERS = 120

Format = Annotated[
    Literal["text", "json"],
    BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value),
]


class Arguments(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _null_means_omitted(cls, given: Any) -> Any:
        if isinstance(given, dict):
            return {name: value for name, value in given.items() if value is not None}
        return given


class Observe(Arguments):
    format: Format = Field("text", description="text (default) or json")


class Look(Arguments):
    x: int
    y: int
    r: int = Field(
        6, ge=0, le=LOOK_RADIUS, description=f"Radius in tiles: 6 by default, {LOOK_RADIUS} at most"
    )


class Orders(Arguments):
    orders: Any = Field(description="Orders for this round, carried out in the order written")
    round: int | None = Field(None, ge=0, description="This round's number; makes a repeated call harmless")


class EndRound(Orders):
    orders: Any = Field(None, description="Orders for this round, as for the orders tool")
    notes: str | None = Field(
        None, description="Private notes shown to you next turn, 2 KB at most; omit to keep the last"
    )
    radio: str | None = Field(
        None, description=f"A line for the audience, {RADIO_CHARACTERS} characters at most"
    )

    @model_validator(mode="before")
    @classmethod
    def _filler_keeps_the_notes(cls, given: Any) -> Any:
        """Some providers make a model fill in every key, and its `notes: ""` must not erase its memory."""
        filled = isinstance(given, dict) and given.keys() >= cls.model_fields.keys()
        return given | {"notes": None} if filled and given["notes"] == "" else given


class Wait(EndRound):
    rounds: int = Field(ge=1, description="Rounds until your next turn; 1 is the same as end_round")
