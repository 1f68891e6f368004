"""The commanders, as data. Times are seconds, sizes of armies scrap, and odds percent."""

from dataclasses import dataclass
from typing import Literal

from arena_core.players.commander.roles import Role

Effect = Literal["stun", "damage", "units"]


@dataclass(frozen=True, slots=True)
class Personality:
    plan: str
    opener: str
    mix: dict[Role, int]  # shares of its army's cost, before it has seen the enemy's
    miners: int = 10
    tech_at: int = 110
    titan_at: int = 0  # 0 is never
    defences: int = 3  # by the sixth minute
    first_wave: int = 6000
    nerve: int = 130  # the odds at which it attacks
    raiders: int = 0  # the size of its raiding party
    airdrops: bool = False
    calldown: Effect = "units"  # what it saves its meter for
    only: str = ""  # the one kind that it fights with, in place of a mix
    war_cry: str = "All units, advance."


@dataclass(frozen=True, slots=True)
class Difficulty:
    income: int  # percent
    every: int  # ticks between its looks at the battle
    miners: int = 100  # percent of its personality's
    towers: int = 100  # likewise
    wave: int = 100  # and the size of its first attack
    nerve: int = 100  # and the odds that it waits for
    calm_until: int = 0  # it neither raids nor attacks before this
    dodges: bool = True  # steps out from under a strike


PERSONALITIES = {
    "balanced": Personality(
        plan="a mixed army that adapts",
        opener="industry",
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
        miners=9,
        raiders=3,
    ),
    "rush": Personality(
        plan="early stingers and troopers at the harvesters",
        opener="blitz",
        mix={"raider": 42, "rifles": 26, "rockets": 14, "flak": 10, "skirmisher": 8},
        tech_at=300,
        defences=2,
        first_wave=1500,
        nerve=115,
        raiders=4,
        war_cry="No time to dig in. Here we come.",
    ),
    "boom": Personality(
        plan="economy and defences, then a late army with a Goliath",
        opener="industry",
        mix={
            "raider": 10,
            "flak": 10,
            "artillery": 12,
            "tank": 16,
            "skirmisher": 20,
            "rockets": 14,
            "rifles": 6,
            "marksman": 4,
            "mender": 5,
        },
        miners=12,
        titan_at=210,
        defences=5,
        first_wave=8000,
        calldown="damage",
        war_cry="The books are balanced. Now we collect.",
    ),
    "ironclad": Personality(
        plan="mastodons and mortars behind flak",
        opener="industry",
        mix={"tank": 42, "artillery": 24, "flak": 18, "raider": 12, "mender": 4},
        tech_at=60,
        first_wave=6500,
        calldown="stun",
        war_cry="The wall is moving.",
    ),
    "swarm": Personality(
        plan="massed wasps",
        opener="airwing",
        mix={"gunship": 66, "interceptor": 12, "raider": 14, "rifles": 8},
        tech_at=0,
        first_wave=5000,
        raiders=4,
        calldown="stun",
        war_cry="Hear that buzzing?",
    ),
    "skyforce": Personality(
        plan="hornets under raptors, and Condor drops",
        opener="airwing",
        mix={
            "bomber": 42,
            "interceptor": 14,
            "gunship": 10,
            "rockets": 10,
            "rifles": 12,
            "raider": 8,
            "mender": 4,
        },
        tech_at=90,
        raiders=3,
        first_wave=5500,
        airdrops=True,
        calldown="stun",
        war_cry="Look up.",
    ),
}

DIFFICULTIES = {
    "easy": Difficulty(
        income=75, every=50, miners=70, towers=35, wave=35, nerve=50, calm_until=240, dodges=False
    ),
    "normal": Difficulty(income=100, every=20),
    "hard": Difficulty(income=130, every=10, miners=130),
}


def one_kind(name: str) -> Personality:
    """The player with one trick, which fair rules must not reward."""
    return Personality(plan=f"nothing but {name}", opener="industry", mix={}, tech_at=30, only=name)
