"""What a fitted figure rests on."""

from functools import cache
from typing import Final

from arena_core.battle.new import new_record
from arena_core.battle.settings import Settings
from arena_core.contests.workers import play
from arena_core.editions import COMMANDER_VERSION
from arena_core.fitted import fitted
from arena_core.records.identity import digest
from arena_core.rules.load import load_rules

PROBES: Final = (("rush", "skyforce", "proving-grounds"), ("balanced", "swarm", "riverlands"))
PROBE_SECONDS: Final = 240


@cache
def current_basis() -> dict[str, str]:
    """`play` is a digest of two commander battles, which moves even while no version has been raised."""
    battles = [
        play(new_record(f"ai:{blue}", f"ai:{red}", Settings(map=map, max_seconds=PROBE_SECONDS)))
        for blue, red, map in PROBES
    ]
    return {
        "rules": load_rules().fingerprint(),
        "commander": COMMANDER_VERSION,
        "play": digest([battle.hashes for battle in battles]),
    }


def chance_digest() -> str:
    """Whatever stores win chances rests on this too."""
    return digest(fitted("chance")["weights"])
