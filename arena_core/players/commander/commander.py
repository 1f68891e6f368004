"""The player that puts the behaviours together."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random

from arena_core.players.commander import calldowns, titans
from arena_core.players.commander.airlift import Airlift
from arena_core.players.commander.defence import Defence
from arena_core.players.commander.errands import Errands
from arena_core.players.commander.estimate import EnemyEstimate
from arena_core.players.commander.mining import Mining
from arena_core.players.commander.offence import Offence
from arena_core.players.commander.personalities import DIFFICULTIES, PERSONALITIES, Personality
from arena_core.players.commander.raids import Raids
from arena_core.players.commander.scouting import Scouting
from arena_core.players.commander.spending import Spending
from arena_core.players.commander.staff import Staff
from arena_core.players.player import Decision, Player
from arena_core.sim.commands import Command
from arena_core.view.model import Observation, View


class Commander(Player):
    def __init__(self, personality: str | Personality, difficulty: str, rng: Random) -> None:
        usual = PERSONALITIES[personality] if isinstance(personality, str) else personality
        self._difficulty = DIFFICULTIES[difficulty]
        self._personality = replace(usual.varied(rng), bends=usual.bends and self._difficulty.sharp)
        self._opener = rng.choice(usual.openers)
        self._rng = rng
        self.every = self._difficulty.every
        self._staff: Staff | None = None
        self._behaviours: list[Callable[[], None]] = []
        self._noted = ""

    def take_turn(self, observation: Observation) -> Decision:
        staff = self._staff
        if staff is None:
            picks = observation.round == 0 and self._opener in observation.view.rules.openers
            return Decision(orders=[{"opener": self._opener}] if picks else None)
        staff.intel.hear(observation.news)
        turn = Decision(notes=staff.plan if staff.plan != self._noted else None, radio=staff.radio)
        self._noted, staff.radio = staff.plan, None
        return turn

    def act(self, view: View) -> list[Command]:
        if self._staff is None:
            self._staff = Staff(view, self._personality, self._difficulty, self._rng)
            self._behaviours = _behaviours(self._staff)
        else:
            self._staff.look(view)
        for behaviour in self._behaviours:
            behaviour()
        return self._staff.commands


def _behaviours(staff: Staff) -> list[Callable[[], None]]:
    """In the order in which they get their pick of the reserve."""
    mining, defence, scouting = Mining(staff), Defence(staff), Scouting(staff)
    return [
        EnemyEstimate(staff).act,
        partial(titans.land, staff),
        partial(calldowns.dodge, staff),
        defence.act,
        Airlift(staff).act,
        Raids(staff).act,
        Errands(staff).act,
        scouting.act,
        Offence(staff, scouting).act,
        partial(calldowns.call, staff),
        mining.act,
        Spending(staff, mining).act,
        defence.gather,
    ]
