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

    def cost(self, model: str, spend: Spend) -> float | None:
        """One response in dollars, or None if unknown. Never price a sum: rates step with size."""
        if price := self.own_price(model):
            return price.cost(spend)
        return _listed_cost(model, spend)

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


def _listed_cost(model: str, spend: Spend) -> float | None:
    import genai_prices  # A second to load, and most commands price nothing.

    usage = genai_prices.Usage(
        input_tokens=max(spend.input, spend.cached + spend.cache_write),
        cache_read_tokens=spend.cached,
        cache_write_tokens=spend.cache_write,
        output_tokens=spend.output,
    )
    provider, _, name = model.partition("/") if "/" in model else ("", "", model)
    try:
        return float(genai_prices.calc_price(usage, name, provider_id=provider or None).total_price)
    except LookupError:
        return None
