"""What one response cost: from the user's own prices, or else from the list in genai-prices."""

import tomllib
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from arena_core.errors import BadInput, first_problem
from arena_core.files import read_text
from arena_core.records.schema import Spend
from arena_core.text import one_line, quote

Dollars = Annotated[float, Field(ge=0, le=1e6)]


class Price(BaseModel):
    """US dollars for a million tokens."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    input: Dollars
    output: Dollars
    cached: Dollars | None = None  # as `input`, unless given
    cache_write: Dollars | None = None  # likewise

    def cost(self, spend: Spend) -> float:
        return (
            max(0, spend.input - spend.cached - spend.cache_write) * self.input
            + spend.cached * (self.input if self.cached is None else self.cached)
            + spend.cache_write * (self.input if self.cache_write is None else self.cache_write)
            + spend.output * self.output
        ) / 1e6


class Prices(BaseModel):
    own: dict[str, Price] = {}  # by model id, in lower case

    def cost(self, model: str, spend: Spend, context: dict[str, str] | None = None) -> float | None:
        """One response in dollars, or None if unknown. Never price a sum: rates step with size.

        `context` is what else the listed price turns on, such as the service tier.
        """
        if price := self.own_price(model):
            return price.cost(spend)
        return _listed_cost(model, spend, context)

    def own_price(self, model: str) -> Price | None:
        """The user's price for this model, named with or without the plugin's `anthropic/` or the like."""
        return self.own.get(model.lower()) or self.own.get(model.lower().partition("/")[2])


def load_prices(path: Path | None) -> Prices:
    """The prices in a TOML file with a table for each model, over the listed ones."""
    if path is None:
        return Prices()
    try:
        tables = tomllib.loads(read_text(path, "prices file"))
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{path} is not TOML: {one_line(str(error))}.") from None
    return Prices(own={model.strip().lower(): _price(path, model, table) for model, table in tables.items()})


def parse_price(typed: str) -> Price:
    """From INPUT/OUTPUT, which /CACHED and /CACHE_WRITE may follow."""
    amounts = [amount.strip().removeprefix("$") for amount in typed.split("/")]
    try:
        return Price.model_validate(dict(zip(list(Price.model_fields)[: len(amounts)], amounts, strict=True)))
    except ValueError:
        raise BadInput(
            f"{quote(typed)} is not a price; write the dollars for a million input and output tokens, as in "
            "price=2/8, or price=2/8/0.2 with those for cached input."
        ) from None


def _price(path: Path, model: str, table: Any) -> Price:
    if not isinstance(table, dict) or any(isinstance(value, dict) for value in table.values()):
        raise BadInput(
            f"{path}: {quote(model)} is not a model's prices; write the id in quotes, as "
            '["gpt-5.4"], with input and output in dollars a million tokens below it.'
        )
    try:
        return Price.model_validate({name.lower(): value for name, value in table.items()})
    except ValidationError as error:
        raise BadInput(
            f"{path}: {quote(model)}, {one_line(first_problem(error))}; a model takes input and output, "
            "and may take cached and cache_write, each in dollars a million tokens."
        ) from None


def _listed_cost(model: str, spend: Spend, context: Any) -> float | None:
    import genai_prices  # A second to load, and most commands price nothing.

    usage = genai_prices.Usage(
        input_tokens=max(spend.input, spend.cached + spend.cache_write),
        cache_read_tokens=spend.cached,
        cache_write_tokens=spend.cache_write,
        output_tokens=spend.output,
    )
    provider, _, name = model.partition("/") if "/" in model else ("", "", model)
    try:
        price = genai_prices.calc_price(
            usage, name, provider_id=provider or None, price_context=context or None
        )
    except LookupError:
        return None
    return float(price.total_price)
