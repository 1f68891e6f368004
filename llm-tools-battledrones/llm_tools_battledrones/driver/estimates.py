"""What a model's turn is likely to take: as `check` measured it, or else as assumed here."""

from typing import Final

from arena_core.contests.forecast import Estimate
from arena_core.records.schema import SeatInfo, Spend
from llm_tools_battledrones.driver.budget import FREE, Budget
from llm_tools_battledrones.driver.model import ConfiguredModel
from llm_tools_battledrones.providers.measured import read_measured

# In tokens: the fixed prefix, an observation, a response, and what later rounds are shown of a response.
PREFIX, OBSERVATION, OUTPUT, KEPT = 5500, 600, 1000, 300
BYTES_A_TOKEN: Final = 4
TOKENS_A_SECOND: Final = 50


def estimate_turn(budget: Budget, seat: SeatInfo, turns: int) -> Estimate:
    """A model's mean turn, in a battle that has so many."""
    if seat.player == FREE:
        return Estimate(basis="a rule-based stand-in, not a language model")
    configured, measured = ConfiguredModel(seat), read_measured(seat)
    if measured and measured.turn.input:
        first, how = measured.turn, f"as checked on {measured.date}:"
    else:
        output = min(OUTPUT, configured.settings.max_output_tokens)
        seconds = measured.turn.seconds if measured else 1 + output / TOKENS_A_SECOND
        first = Spend(input=PREFIX + OBSERVATION, cached=PREFIX, output=output, cost=None, seconds=seconds)
        how = "assuming"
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
    input = BYTES_A_TOKEN * (PREFIX + OBSERVATION + _history(configured, turns // 2))
    return budget.worst_case(configured, input, configured.settings.max_output_tokens)


def _history(configured: ConfiguredModel, played: int) -> int:
    remembered = configured.settings.rounds_remembered
    return (OBSERVATION + KEPT) * (played if remembered is None else min(remembered, played))
