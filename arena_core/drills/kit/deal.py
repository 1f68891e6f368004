"""From a drill and a seed to the first record of an instance, with its scale from 0 to 100."""

import json
from contextlib import suppress
from random import Random
from typing import Final, NamedTuple

from arena_core.battle.copying import copy_record
from arena_core.battle.engine import Engine
from arena_core.battle.new import new_record, seated
from arena_core.battle.settings import Settings
from arena_core.drills.kit.drill import Drill
from arena_core.drills.kit.layout import Unfit
from arena_core.drills.kit.plans import Plan
from arena_core.drills.kit.reference import Reference
from arena_core.drills.kit.rehearsal import enemy_commands
from arena_core.drills.kit.standard import drill_rules
from arena_core.errors import BadInput
from arena_core.maps.checks import check_playable
from arena_core.players.player import Player
from arena_core.players.scripted import Script
from arena_core.players.specs import REFERENCE, is_reference
from arena_core.records.checkpoints import mark
from arena_core.records.replay import Replay
from arena_core.records.schema import COLOURS, Record, SeatInfo
from arena_core.staged.model import DrillInfo

ATTEMPTS: Final = 300
WITHOUT_SKILL: Final = 50  # a score that a strict drill must deny to a reference that lacks its skill
ENEMY: Final = "scripted:drill"


class Solution(NamedTuple):
    """All that the search for an instance finds. With it, dealing takes no search."""

    attempt: int  # the first whose dice make a good instance
    plan: Plan  # the reference's


def solved(drill: Drill, seed: int) -> tuple[Solution, Record]:
    """With the instance that it deals."""
    for attempt in range(ATTEMPTS):
        with suppress(Unfit):
            record = _first_record(drill, seed, attempt)
            plan = plan_of(played_by(reference_for(drill), record))
            _check_fit(drill, _scaled(record, plan))
            return Solution(attempt, plan), record
    raise BadInput(f"The {drill.name} drill has no instance for seed {seed}; try another seed.")


def deal(drill: Drill, seed: int, solution: Solution | None = None) -> Record:
    """The instance with the reference in blue's seat. `for_player` puts another there."""
    if solution is None:
        return solved(drill, seed)[1]
    return _scaled(_first_record(drill, seed, solution.attempt), solution.plan)


def for_player(dealt: Record, player: SeatInfo) -> Record:
    return seated(
        copy_record(dealt), dealt.seats["blue"] if is_reference(player) else player, dealt.seats["red"]
    )


def played_by(player: Player, dealt: Record) -> Record:
    """A copy of the instance, played to its end by this stand-in."""
    engine = Engine(copy_record(dealt), {"blue": player})
    engine.play_out()
    return engine.record


def reference_for(drill: Drill, lacking: str | None = None) -> Reference:
    return Reference(drill.solve, drill.scoring, 100 * drill.earns, lacking)


def script_of(plan: Plan) -> str:
    return json.dumps(dict(enumerate(plan, 1)))


def plan_of(played: Record) -> Plan:
    return [entry.orders for entry in played.log if entry.side == "blue"]


def _first_record(drill: Drill, seed: int, attempt: int) -> Record:
    layout = drill.lay_out(Random(f"{drill.name} {seed} {attempt}"), drill_rules(drill.fog))
    terrain, position = layout.game_map(drill.name), layout.position()
    try:
        check_playable(terrain, layout.rules)
    except ValueError:
        raise Unfit from None
    orders = [
        {command.do: [f"#{number}" for number in command.units]}
        | ({"to": [command.x, command.y]} if command.x >= 0 else {})
        for command in enemy_commands(layout.enemy_orders, position, terrain)
    ]
    enemy = SeatInfo(kind="scripted", player=ENEMY, source=script_of([orders]))
    seconds = drill.round_seconds
    settings = Settings(seed=seed, round_seconds=seconds, max_seconds=drill.rounds * seconds)
    record = new_record("scripted", enemy, settings, layout.rules, terrain)
    record.drill = DrillInfo(
        name=drill.name,
        skill=drill.skill,
        goal=drill.goal,
        verbs=list(drill.verbs),
        scoring=drill.scoring,
        position=position,
    )
    record.openers = dict.fromkeys(COLOURS)  # A drill has no round 0.
    record.income = {"blue": 100 * drill.earns, "red": 0}
    mark(record, next(Replay(record).ticks()))
    return record


def _scaled(record: Record, plan: Plan) -> Record:
    assert record.drill
    source = script_of(plan)
    idle, reference = (_points(played_by(player, record)) for player in (Player(), Script(source, REFERENCE)))
    record.drill = record.drill.model_copy(update={"idle": idle, "reference": reference})
    record.seats["blue"] = SeatInfo(kind="scripted", player=REFERENCE, source=source)
    return record


def _check_fit(drill: Drill, record: Record) -> None:
    assert record.drill
    if record.drill.reference - record.drill.idle < drill.margin:
        raise Unfit
    if drill.strict and (played_by(reference_for(drill, drill.skill), record).score or 0) >= WITHOUT_SKILL:
        raise Unfit


def _points(played: Record) -> int:
    assert played.drill and played.drill.points is not None
    return played.drill.points
