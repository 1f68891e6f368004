"""What the two reinforcement-learning environments share: their spaces, and one battle after another."""

import string
import warnings
from random import Random
from typing import Any, Final

from gymnasium.spaces import Text

from arena_core import BadInput, Battle

METADATA: Final = {"name": "BattleDrones-v1", "render_modes": ["ansi"], "render_fps": 1}
REWARDS: Final = ("result", "win_chance")


class AnyText(Text):
    """Holds every string, since notes may be in any script. Its samples are ASCII."""

    def __init__(self, max_length: int) -> None:
        super().__init__(max_length, min_length=0, charset=string.printable)

    def contains(self, x: Any) -> bool:
        return isinstance(x, str)


def observation_space() -> Text:
    return AnyText(100_000)


def action_space() -> Text:
    return AnyText(2_000)


class Episodes:
    """A battle for each reset. Observations, actions and rewards are by colour."""

    def __init__(self, seed: int | None = None, reward: str = "result", **keywords: Any) -> None:
        if reward not in REWARDS:
            raise BadInput(f'There is no reward {reward!r}; give reward="result" or reward="win_chance".')
        self._by_chance = reward == "win_chance"
        self._chances = [0.5, 0.5]  # blue's, before the last step and after it
        self._keywords = keywords
        self._first_seed = seed
        self._seeds = Random()
        self.battle = Battle(seed=seed, **keywords)  # so that a bad keyword is refused at once
        if not self.battle.seats:
            raise BadInput('An environment needs a side to play; give blue="seat" or red="seat".')
        if self._by_chance and not self.battle.calibrated:
            warnings.warn(
                "The win chance is uncalibrated under these rules or this time limit.", stacklevel=3
            )

    def reset(self, seed: int | None) -> dict[str, str]:
        """A seed is that of the battle, and decides those of the unseeded battles after it."""
        seed, self._first_seed = self._first_seed if seed is None else seed, None
        self.battle.close()
        self.battle = Battle(seed=self._seeds.getrandbits(48) if seed is None else seed, **self._keywords)
        if seed is not None:
            self._seeds.seed(self.battle.seed)
        self._note_chance()
        self._briefings = {colour: seat.briefing() for colour, seat in self.battle.seats.items()}
        return {colour: seat.observe() for colour, seat in self.battle.seats.items()}

    def step(self, actions: dict[str, str]) -> dict[str, str]:
        """A side with no action gives no orders, and the action of one that is waiting is passed over."""
        if self.battle.over:
            raise BadInput("The battle is over; call reset to start another.")
        seats = self.battle.seats
        for seat in [seat for seat in seats.values() if seat.open]:
            said = seat.answer(actions.get(seat.colour, "{}"))
        self._note_chance()
        return {colour: said if len(seats) == 1 else seat.observe() for colour, seat in seats.items()}

    def _note_chance(self) -> None:
        if self._by_chance:
            self._chances = [self._chances[1], self.battle.win_chance("blue")]

    def reward(self, colour: str) -> float:
        """The change in win chance, a drill's score from 0 to 1, or else 1 for a win and -1 for a loss."""
        if self._by_chance:
            before, after = self._chances
            return after - before if colour == "blue" else before - after
        if self.battle.score is not None:
            return self.battle.score / 100
        winner = self.battle.winner
        return 0.0 if winner is None else 1.0 if winner == colour else -1.0

    def info(self, colour: str) -> dict[str, Any]:
        seat = self.battle.seat(colour)
        return {"json": seat.observe("json"), "briefing": self._briefings[seat.colour]}

    def render(self) -> str:
        seats = self.battle.seats
        return "\n\n".join(f"{colour.upper()}\n{seat.observe()}" for colour, seat in seats.items())
