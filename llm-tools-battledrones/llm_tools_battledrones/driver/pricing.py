"""The seat setting `price`. It is kept with the limits, because a price makes no model a different player."""

from collections.abc import Iterable
from typing import Final

from arena_core.analysis.prices import parse_price
from arena_core.errors import BadInput
from arena_core.players.specs import read_seat
from arena_core.records.schema import SeatInfo
from arena_core.text import one_line
from llm_tools_battledrones.driver.budget import Budget
from llm_tools_battledrones.driver.flags import ModelSettings
from llm_tools_battledrones.driver.specs import seat_info

PRICE: Final = "price"
Options = list[tuple[str, str]]


def priced_seat(
    budget: Budget,
    spec: str,
    models: ModelSettings | None = None,
    options: Iterable[tuple[str, str]] = (),
    needs_tools: bool = True,
) -> SeatInfo:
    """As `seat_info`, and a `price` among a model's settings goes to the budget."""
    if read_seat(spec).kind != "model":
        return seat_info(spec, models, options)
    name, *settings = spec.split(",")
    own = [setting.partition("=")[2] for setting in settings if _is_price(setting.partition("=")[0])]
    rest = [setting for setting in settings if not _is_price(setting.partition("=")[0])]
    prices, options = split_prices(options)
    seat = seat_info(",".join([name, *rest]), models, options, needs_tools)
    for price in [*own, *prices][-1:]:
        set_price(budget, seat, price)
    return seat


def split_prices(options: Iterable[tuple[str, str]]) -> tuple[list[str], Options]:
    """The prices among these options, and the other options."""
    pairs = list(options)
    return [value for key, value in pairs if _is_price(key)], [p for p in pairs if not _is_price(p[0])]


def set_price(budget: Budget, seat: SeatInfo, typed: str) -> None:
    """It holds for every seat of that model, over any prices file."""
    price, model = parse_price(typed), seat.player.lower()
    if budget.typed_prices.setdefault(model, price) != price:
        raise BadInput(f"{one_line(seat.player)} is given two prices; one holds for all its seats.")
    prices = budget.limits.prices
    prices = prices.model_copy(update={"own": prices.own | {model: price}})
    budget.limits = budget.limits.model_copy(update={"prices": prices})


def _is_price(key: str) -> bool:
    return key.strip().lower() == PRICE
