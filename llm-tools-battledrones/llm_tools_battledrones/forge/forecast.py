"""What the rest of a forge is likely to take."""

from arena_core.contests.forecast import Estimate, Forecast, turns_under
from arena_core.records.schema import SeatInfo, Spend
from llm_tools_battledrones.driver.budget import Budget
from llm_tools_battledrones.driver.estimates import PREFIX, TOKENS_A_SECOND, in_words
from llm_tools_battledrones.driver.model import ConfiguredModel
from llm_tools_battledrones.forge.battles import ForgePlan

# In tokens: the sources and reports that a revision is shown, and an answer with its reasoning.
REVISION, ANSWER = 8000, 6000


def forecast_forge(author: SeatInfo, budget: Budget, plan: ForgePlan, versions: int) -> Forecast:
    """With so many versions still to write."""

    def estimate(seat: SeatInfo, turns: int) -> Estimate:
        if seat.kind != "model":
            return Estimate()
        configured = ConfiguredModel(seat)
        output = min(ANSWER, configured.settings.max_output_tokens)
        one = Spend(input=PREFIX + REVISION, output=output, seconds=output / TOKENS_A_SECOND)
        basis = f"assuming {in_words(one)} a version"
        return Estimate(budget.cost(configured, one), one.input + one.output, one.seconds, basis)

    forecast, settings = Forecast([author, *plan.opponents], estimate), plan.settings
    forecast.add_alone(author, versions)
    for opponent in plan.opponents:
        battles = versions * plan.practice + 2 * plan.pairs
        forecast.add([opponent], turns_under(settings), settings.round_seconds, battles=battles)
    return forecast
