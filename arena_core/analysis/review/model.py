"""A review, as it is stored and as `--json` prints it. Tiles and ids are each side's own."""

from typing import Annotated, Any, Final

from pydantic import BaseModel, ConfigDict, Field

from arena_core.analysis.review.suspects import MistakeKind
from arena_core.records.schema import Colour, Count, Tick

MOST_MISTAKES: Final = 3  # of a side

Chance = Annotated[float, Field(ge=0, le=1)]


class ReviewPart(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)


class GivenOrder(ReviewPart):
    order: Any  # as it was written
    ok: bool
    message: str


class ReviewedMistake(ReviewPart):
    side: Colour
    round: Count
    tick: Tick
    kind: MistakeKind
    cost: Chance  # the win chance that it lost, on seeds that had no part in picking it
    margin: float  # the standard error of that
    text: str  # what it did, and what did better; nothing in it was written by a player
    orders: list[GivenOrder]  # of that round; a commander writes none
    saw: str  # what it could see then
    hidden: str  # what the fog kept from it, if that mattered
    notes: str  # its own words at the time
    radio: str
    alternative: str
    alternative_orders: list[Any]  # of its first round
    played: Chance  # its chance when commanders played on after the real orders
    instead: Chance  # and after the alternative


class Review(ReviewPart):
    source: str  # a digest of the battle, the fit and the method, which says whether it is still good
    uncalibrated: str | None
    verdict: str
    chance: list[tuple[Tick, Chance]]  # blue's, as each round opens and at the end
    mistakes: list[ReviewedMistake]  # worst first
    habits: dict[Colour, dict[str, float | None]]

    def worst(self, colour: Colour) -> ReviewedMistake | None:
        return next((mistake for mistake in self.mistakes if mistake.side == colour), None)
