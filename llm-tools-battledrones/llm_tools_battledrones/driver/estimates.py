"""What a model's turn is likely to take: as `check` measured it, or else as assumed here."""

from typing import Final

from arena_core.contests.forecast import Estimate
from arena_core.records.schema import SeatInfo, Spend
from llm_tools_battledrones.driver.budget import FREE, Budget
from llm_tools_battledrones.driver.model import ConfiguredModel
from llm_tools_battledrones.providers.measured import read_measured

# In tokens: the fixed prefix, a response, and what later rounds are shown of a response.
PREFIX, OUTPUT, KEPT = 6000, 1000, 300
OBSERVATION: Final = {"text": 800, "json": 2700}
BYTES_A_TOKEN: Final = 4
TOKENS_A_SECOND: Final = 50


def estimate_turn(budget: Budget, seat: SeatInfo, turns: int) -> Estimate:
    """A model's mean turn, in a battle that has so many."""
    if seat.player == FREE:
        return Estimate(basis="a rule-based stand-in, not a language model")
    configured, measured = ConfiguredModel(seat), read_measured(seat)
    if measured and measured.turn.input:
        return mean_turn(budget, configured, measured.turn, turns, f"as checked on {measured.date}:")
    output = min(OUTPUT, configured.settings.max_output_tokens)
    seconds = measured.turn.seconds if measured else 1 + output / TOKENS_A_SECOND
    input = _prefix(seat) + OBSERVATION[configured.settings.observation]
    first = Spend(input=input, cached=_prefix(seat), output=output, cost=None, seconds=seconds)
    return mean_turn(budget, configured, first, turns, "assuming")


def mean_turn(budget: Budget, configured: ConfiguredModel, first: Spend, turns: int, how: str) -> Estimate:
    """The same, from a turn in which no earlier rounds were shown."""
    history = _history(configured, turns // 2)
    # Only under `full` does each request start with all of the last one.
    cached = first.cached + (history if first.cached and configured.settings.context == "full" else 0)
    turn = first.model_copy(update={"input": first.input + history, "cached": cached})
    cost = budget.cost(configured, turn)
    if cost is None and first.cost is not None:  # The provider named its own price.
        cost = first.cost * (turn.input + turn.output) / (first.input + first.output)
    return Estimate(cost, turn.input + turn.output, turn.seconds, f"{how} {in_words(turn)} a turn")


def in_words(turn: Spend) -> str:
    cached = f", {turn.cached / turn.input:.0%} cached" if turn.cached else ""
    return f"{turn.input:,} input tokens{cached}, {turn.output:,} output tokens and {turn.seconds:.0f} s"


def dearest_turn(budget: Budget, seat: SeatInfo, turns: int) -> Spend:
    """The worst case of a turn, for a model of which nothing is known yet."""
    configured = ConfiguredModel(seat)
    tokens = _prefix(seat) + OBSERVATION[configured.settings.observation] + _history(configured, turns // 2)
    return budget.worst_case(configured, BYTES_A_TOKEN * tokens, configured.settings.max_output_tokens)


def _prefix(seat: SeatInfo) -> int:
    return PREFIX + len(seat.prompt or "") // BYTES_A_TOKEN


def _history(configured: ConfiguredModel, played: int) -> int:
    remembered = configured.settings.rounds_remembered
    shown = played if remembered is None else min(remembered, played)
    return (OBSERVATION[configured.settings.observation] + KEPT) * shown
