"""The battles of a fit, and what is kept of each."""

import gc
from collections.abc import Callable
from math import exp, log
from pathlib import Path
from random import Random
from typing import Final, Literal, NamedTuple

from pydantic import TypeAdapter

from arena_core.battle.engine import Engine
from arena_core.battle.new import new_record
from arena_core.battle.settings import Settings
from arena_core.chance.strength import Strength, strengths
from arena_core.contests.fitting.basis import current_basis
from arena_core.contests.fitting.styles import COMMANDER, STYLES
from arena_core.contests.workers import Workers
from arena_core.maps.load import MAP_NAMES
from arena_core.maps.random_map import RANDOM
from arena_core.records.identity import digest
from arena_core.records.schema import Colour, points_for

Purpose = Literal["fit", "check"]
FIRST_SEED: Final = {"fit": 1_000_000, "check": 2_000_000}
COMMANDERS: Final = 6  # their share of the battles, beside those in STYLES


class PlayedBattle(NamedTuple):
    seed: int
    style: str  # blue's; red is a commander
    winner: Colour | None
    positions: list[tuple[int, Strength, Strength]]  # the tick, blue and red, as each round from 1 opens

    @property
    def points(self) -> float:
        """Blue's."""
        return points_for("blue", self.winner)


_LINE: Final = TypeAdapter(PlayedBattle)


def planned(purpose: Purpose, count: int) -> list[tuple[int, str]]:
    """The seed and style of each. The check has styles of its own, too."""
    names = [name for name, style in STYLES.items() if style.fitted or purpose == "check"]
    deck = [COMMANDER] * COMMANDERS + [name for name in names for _ in range(STYLES[name].share)]
    return [(FIRST_SEED[purpose] + number, deck[number % len(deck)]) for number in range(count)]


def play_battle(job: tuple[int, str]) -> PlayedBattle:
    gc.collect()
    seed, style = job
    rng = Random(f"fitting {seed}")
    settings = Settings(map=rng.choice([*MAP_NAMES, RANDOM]), seed=seed)
    if style == COMMANDER:
        engine = Engine(new_record(*_commanders(rng), settings))
    else:
        record = new_record("scripted", f"ai:any:{_between(rng, *STYLES[style].rivals)}", settings)
        engine = Engine(record, {"blue": STYLES[style].make(rng, record.rules)})
    positions = []
    engine.play_round()
    while (end := engine.record.end) is None:
        positions.append((engine.tick, *strengths(engine.world)))
        engine.play_round()
    return PlayedBattle(seed, style, end.winner, positions)


def _commanders(rng: Random) -> tuple[str, str]:
    """Half are equals at the usual income. The rest are near each other, at any."""
    if rng.random() < 0.5:
        return "ai:any:normal", "ai:any:normal"
    income = _between(rng, 40, 160)
    return f"ai:any:{income}", f"ai:any:{_between(rng, income * 3 // 4, income * 4 // 3)}"


def _between(rng: Random, least: int, most: int) -> int:
    return round(exp(rng.uniform(log(least), log(most))))


def gather(
    jobs: list[tuple[int, str]], folder: Path, workers: Workers, advance: Callable[[], None]
) -> list[PlayedBattle]:
    """Those that the folder holds from the same rules and commanders are not played again."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"chance-{digest(current_basis(), Strength._fields)}.jsonl"
    lines = path.read_bytes().splitlines(keepends=True) if path.exists() else []
    lines = [line for line in lines if line.endswith(b"\n")]  # A kill may have cut the last one short.
    played = {(battle.seed, battle.style): battle for battle in map(_LINE.validate_json, lines)}
    for _ in played.keys() & jobs:
        advance()
    with path.open("ab") as file:
        file.truncate(sum(map(len, lines)))
        for job, future in workers.run(play_battle, [job for job in jobs if job not in played]):
            played[job] = future.result()
            file.write(_LINE.dump_json(played[job]) + b"\n")
            file.flush()
            advance()
    return [played[job] for job in jobs]
