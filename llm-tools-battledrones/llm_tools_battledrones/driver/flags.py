"""The flags for model seats: how the models play, and the limits on money and time."""

import re
from pathlib import Path
from typing import Annotated, Any, Final, Literal, TypeVar

import click
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from arena_core.analysis.prices import Prices, load_prices
from arena_core.errors import BadInput, first_problem
from arena_core.prompts.system import MAX_OUTPUT_TOKENS, TOOL_CALLS
from arena_server.cli.options import PATH, Decorator, gathered, stack, take

Checked = TypeVar("Checked", bound=BaseModel)
_ANY_CASE: Final = BeforeValidator(lambda name: str(name).lower())


def _context(given: Any) -> str:
    context = str(given).strip().lower()
    if not re.fullmatch(r"fresh|full|last:[1-9][0-9]{0,3}", context):
        raise ValueError("choose fresh, full, or last:N with N from 1, as in last:3")
    return context


class ModelSettings(BaseModel):
    """How a model plays. A record holds only what differs from these defaults, so they never change."""

    model_config = ConfigDict(frozen=True)

    tool_calls: int = Field(default=TOOL_CALLS, ge=0, le=1000)
    max_output_tokens: int = Field(default=MAX_OUTPUT_TOKENS, ge=16, le=10**7)
    context: Annotated[str, BeforeValidator(_context)] = "fresh"
    observation: Annotated[Literal["text", "json"], _ANY_CASE] = "text"
    calls: Annotated[Literal["tools", "text"], _ANY_CASE] = "tools"

    @property
    def rounds_remembered(self) -> int | None:
        """How many of its earlier rounds the model is shown; None for all."""
        return None if self.context == "full" else int(self.context.partition(":")[2] or 0)


class Limits(BaseModel):
    """Money and patience, for a whole command. They may pause a battle, but never change it."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    max_cost: float | None = Field(default=None, ge=0)
    max_tokens: int | None = Field(default=None, ge=0)
    retry_for: float = Field(default=900, ge=0)
    request_timeout: float = Field(default=300, gt=0, le=86_400)
    prices: Prices = Prices()
    prices_file: Path | None = None

    def as_flags(self) -> list[str]:
        """The flags that were given, to repeat in a command that goes on."""
        given = self.model_dump(exclude_unset=True, exclude={"prices"})
        return [word for name, value in given.items() for word in (_flag(name), str(value))]


def checked(kind: type[Checked], given: dict[str, Any]) -> Checked:
    """These values as a `kind`, or BadInput naming the first flag that is wrong."""
    try:
        return kind.model_validate({name: value for name, value in given.items() if value is not None})
    except ValidationError as error:
        name, _, reason = first_problem(error).partition(": ")
        given_as = name if name == "calls" else _flag(name)  # That one is only a seat's setting.
        raise BadInput(f"{given_as}: {reason[:1].lower()}{reason[1:]}.") from None


def _flag(name: str) -> str:
    return "--" + name.removesuffix("_file").replace("_", "-")


def _option(kind: type[BaseModel], name: str, metavar: str, help: str) -> Decorator:
    """A flag that pydantic checks, and that is None unless given."""
    default = kind.model_fields[name].default
    return click.option(
        _flag(name), metavar=metavar, help=help if default is None else f"{help}  [default: {default}]"
    )


settings_flags: Final = stack(
    _option(ModelSettings, "tool_calls", "N", "Calls a seat and round, besides end_round and wait."),
    _option(ModelSettings, "max_output_tokens", "N", "Tokens that a seat may write in a round."),
    _option(ModelSettings, "context", "fresh|last:N|full", "Which of its earlier rounds a model is shown."),
    _option(ModelSettings, "observation", "text|json", "The form of a model's observations."),
)


def _limits(given: dict[str, Any]) -> Limits:
    limits = take(given, Limits.model_fields)
    return checked(Limits, limits | {"prices": limits["prices_file"] and load_prices(limits["prices_file"])})


def _limits_flags(cost_help: str, tokens_help: str) -> Decorator:
    return gathered(
        "limits",
        _limits,
        _option(Limits, "max_cost", "USD", cost_help),
        _option(Limits, "max_tokens", "N", tokens_help),
        click.option("--prices", "prices_file", type=PATH, metavar="FILE", help="Your own prices, in TOML."),
        _option(Limits, "retry_for", "SECONDS", "How long to retry a failing provider before pausing."),
        _option(Limits, "request_timeout", "SECONDS", "How long to wait for one response."),
    )


limits_flags: Final = _limits_flags(
    "Pause rather than let this command cost more.", "Pause rather than let this command use more tokens."
)
budget_flags: Final = _limits_flags(
    "Play what this buys, counting what earlier runs spent.", "The same budget, in tokens."
)


def seat_option(seat: str) -> Decorator:
    """`--blue-option KEY VALUE` or the like. The command gets the pairs as `blue_option`."""
    return click.option(
        f"--{seat}-option",
        type=(str, str),
        multiple=True,
        metavar="KEY VALUE",
        help=f"An option or setting for the model in seat {seat}; may be repeated.",
    )
