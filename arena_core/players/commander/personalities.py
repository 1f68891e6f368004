"""The commanders, as data. Times are seconds, sizes of armies scrap, and odds percent."""

from dataclasses import dataclass, replace
from random import Random
from typing import Literal

from arena_core.players.commander.roles import Role

Effect = Literal["stun", "damage", "units"]


@dataclass(frozen=True, slots=True)
class Personality:
    plan: str
    openers: tuple[str, ...]  # one is drawn
    mix: dict[Role, int]  # shares of its army's cost, before it has seen the enemy's
    miners: int = 29
    tech_at: int = 150
    titan_at: int = 0  # 0 is never
    defences: int = 1  # by the sixth minute
    first_wave: int = 4200
    nerve: int = 122  # the odds at which it attacks
    raiders: int = 0  # the size of its raiding party
    airdrops: bool = False
    calldown: Effect = "units"  # what it saves its meter for
    only: str = ""  # the one kind that it fights with, in place of a mix
    scouts: bool = True
    bends: bool = True  # its mix, toward what beats the enemy's
    picks: bool = True  # its targets
    war_cry: str = "All units, advance."

    def varied(self, rng: Random) -> "Personality":
        """Itself in one battle: no two have quite the same army, economy or timings."""

        def about(figure: int, percent: int) -> int:
            return figure * rng.randrange(100 - percent, 101 + percent) // 100

        return replace(
            self,
            mix={role: about(share, 60) for role, share in self.mix.items()},
            miners=about(100 * self.miners + 50, 10) // 100,
            tech_at=about(self.tech_at, 30),
            titan_at=about(self.titan_at, 20),
            first_wave=about(self.first_wave, 25),
            nerve=about(self.nerve, 8),
        )


@dataclass(frozen=True, slots=True)
class Difficulty:
    income: int  # percent
    every: int  # ticks between its looks at the battle
    miners: int = 100  # percent of its personality's
    towers: int = 100  # likewise
    wave: int = 100  # and the size of its first attack
    nerve: int = 100  # and the odds that it waits for
    calm_until: int = 0  # it leaves the enemy's base alone until this
    sharp: bool = True  # bends its mix, steps out from under a strike, and aims its own at a waiting army


PERSONALITIES = {
    "balanced": Personality(
        plan="a mixed army that adapts",
        openers=("industry", "industry", "blitz", "airwing"),
        mix={
            "raider": 16,
            "flak": 10,
            "artillery": 10,
            "tank": 14,
            "skirmisher": 14,
            "rifles": 8,
            "rockets": 12,
            "marksman": 3,
            "gunship": 8,
            "mender": 3,
        },
        miners=25,
        raiders=3,
    ),
    "rush": Personality(
        plan="early stingers and troopers at the harvesters",
        openers=("blitz", "blitz", "blitz", "airwing"),
        mix={"raider": 42, "rifles": 26, "rockets": 14, "flak": 10, "skirmisher": 8},
        miners=23,
        tech_at=240,
        defences=0,
        first_wave=1500,
        nerve=110,
        raiders=4,
        war_cry="No time to dig in. Here we come.",
    ),
    "boom": Personality(
        plan="economy and defences, then a late army with a Goliath",
        openers=("industry", "industry", "industry", "blitz"),
        mix={
            "raider": 18,
            "flak": 10,
            "artillery": 12,
            "tank": 16,
            "skirmisher": 20,
            "rockets": 14,
            "rifles": 6,
            "marksman": 4,
            "mender": 5,
        },
        miners=30,
        titan_at=300,
        defences=2,
        first_wave=5500,
        raiders=3,
        calldown="damage",
        war_cry="The books are balanced. Now we collect.",
    ),
    "ironclad": Personality(
        plan="mastodons and mortars behind flak",
        openers=("industry", "industry", "blitz"),
        mix={"tank": 36, "artillery": 20, "flak": 16, "raider": 18, "skirmisher": 6, "mender": 4},
        tech_at=130,
        first_wave=5000,
        raiders=3,
        calldown="stun",
        war_cry="The wall is moving.",
    ),
    "swarm": Personality(
        plan="massed wasps",
        openers=("airwing", "airwing", "airwing", "industry"),
        mix={"gunship": 38, "interceptor": 4, "raider": 24, "skirmisher": 16, "rifles": 9, "artillery": 9},
        tech_at=165,
        raiders=4,
        calldown="stun",
        war_cry="Hear that buzzing?",
    ),
    "skyforce": Personality(
        plan="hornets under raptors, and Condor drops",
        openers=("airwing", "airwing", "airwing", "industry"),
        mix={
            "bomber": 22,
            "interceptor": 4,
            "gunship": 12,
            "skirmisher": 12,
            "flak": 6,
            "rockets": 10,
            "rifles": 10,
            "raider": 22,
            "mender": 4,
        },
        tech_at=175,
        raiders=3,
        airdrops=True,
        calldown="stun",
        war_cry="Look up.",
    ),
}

DIFFICULTIES = {
    "easy": Difficulty(
        income=75, every=50, miners=19, towers=35, wave=35, nerve=50, calm_until=300, sharp=False
    ),
    # With the usual rounds, every other look is at the start of one, when the view is made anyway.
    "normal": Difficulty(income=100, every=25),
    "hard": Difficulty(income=130, every=10, miners=115),
}


def one_kind(name: str) -> Personality:
    """The player with one trick, which fair rules must not reward."""
    return Personality(plan=f"nothing but {name}", openers=("industry",), mix={}, tech_at=60, only=name)
