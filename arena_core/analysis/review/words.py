"""A mistake's evidence, as every page and the terminal word it."""

import json
from typing import Any, Final

from arena_core.analysis.review.model import ReviewedMistake
from arena_core.text import clock

SMALL: Final = 5  # points, which is as near as the win chance itself is known to be
MOST_ORDERS: Final = 8
MOST_WORDS: Final = 500  # characters of what a player wrote


def heading(mistake: ReviewedMistake) -> str:
    """The cost is given with two standard errors."""
    when = f"{mistake.side.title()}, round {mistake.round} at {clock(mistake.tick)}"
    size = "a small slip, " if round(100 * mistake.cost) < SMALL else ""
    return f"{when}: {size}{points(mistake.cost)}, give or take {max(1, round(200 * mistake.margin))}"


def points(cost: float) -> str:
    return f"{100 * cost:.0f} points of win chance"


def facts(mistake: ReviewedMistake) -> list[tuple[str, str]]:
    """Labels and sentences, with nothing in them that a player wrote."""
    orders = " ".join(map(_json, mistake.alternative_orders))
    outcome = f"Played out, that left it a chance of {mistake.instead:.0%}, against {mistake.played:.0%}."
    lines = [
        ("It could see", mistake.saw),
        ("Fog", mistake.hidden),
        ("Instead", f"{mistake.alternative}{f', starting with {orders}' * bool(orders)}. {outcome}"),
    ]
    return [(label, text) for label, text in lines if text]


def own_words(mistake: ReviewedMistake, reasoning: str = "") -> list[tuple[str, str]]:
    """Labels, and what the player wrote in that round."""
    orders = [_json(one.order) + ("" if one.ok else f" (refused: {one.message})") for one in mistake.orders]
    more = len(orders) - MOST_ORDERS
    lines = [
        ("Its orders", " ".join(orders[:MOST_ORDERS]) + (f" and {more} more" if more > 0 else "")),
        ("Its reasoning", _cut(reasoning)),
        ("Its notes", _cut(mistake.notes)),
        ("Its radio", mistake.radio),
    ]
    return [(label, text) for label, text in lines if text]


def _json(order: Any) -> str:
    return _cut(json.dumps(order, ensure_ascii=False))


def _cut(text: str) -> str:
    return text if len(text) <= MOST_WORDS else text[:MOST_WORDS] + "..."
