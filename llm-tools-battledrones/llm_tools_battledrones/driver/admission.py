"""Under a cap, a contest starts only the battles that it is likely to finish."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from statistics import fmean

from arena_core.contests.forecast import turns_left
from arena_core.records.identity import Identity
from arena_core.records.schema import Colour, Record, Spend
from llm_tools_battledrones.driver.budget import Budget, added, less
from llm_tools_battledrones.driver.estimates import dearest_turn


class Admission:
    """A model is expected to take the mean of the battles that it has finished in this command.

    Until it has finished one, its battles run side by side only if the cap covers their worst cases.
    """

    def __init__(self, budget: Budget, holds_back: bool = True) -> None:
        self._holds_back = holds_back and budget.capped
        self._budget = budget
        self._finished: dict[str, list[Spend]] = defaultdict(list)  # by player
        self._playing: list[Record] = []
        self._queue = asyncio.Lock()
        self._left = asyncio.Event()

    @asynccontextmanager
    async def admit(self, record: Record) -> AsyncIterator[None]:
        """Wait until the battle fits beside those under way. Raises OutOfMoney if it would not fit alone."""
        if self._holds_back:
            async with self._queue:
                await self._wait_for_room(record)
        self._playing.append(record)
        try:
            yield
        finally:
            self._playing = [other for other in self._playing if other is not record]
            for colour, player in _models(record) if record.end else ():
                self._finished[player].append(_taken(record, colour))
            self._left.set()

    async def _wait_for_room(self, record: Record) -> None:
        budget = self._budget
        while self._playing and not budget.fits(budget.margin, *map(self._rest, [record, *self._playing])):
            self._left.clear()
            await self._left.wait()
        if not self._playing and all(self._finished[player] for _, player in _models(record)):
            budget.insist(added([budget.margin, self._rest(record)]), "the next battle could")

    def _rest(self, record: Record) -> Spend:
        """What a battle is likely to take from here on."""
        rests, turns = [], turns_left(record)
        for colour, player in _models(record):
            if before := self._finished[player]:
                tokens = round(fmean(spend.input + spend.output for spend in before))
                mean = Spend(input=tokens, cost=fmean(spend.cost or 0 for spend in before))
                rests.append(less(mean, _taken(record, colour)))
            else:
                rests += [dearest_turn(self._budget, record.seats[colour], turns)] * turns
        return added(rests)


def _models(record: Record) -> Iterator[tuple[Colour, str]]:
    return ((colour, Identity.of(seat).key) for colour, seat in record.seats.items() if seat.kind == "model")


def _taken(record: Record, colour: Colour) -> Spend:
    return added(spend for _, side, spend in [*record.spends, *record.possibly_spent] if side == colour)
