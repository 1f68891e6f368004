"""The alternative to a mistake, as a battle that can be watched."""

from typing import Final

from arena_core.analysis.habits.rounds import seen_rounds
from arena_core.analysis.review.history import History
from arena_core.analysis.review.model import ReviewedMistake
from arena_core.analysis.review.playout import HORIZON, PERSONALITY, PlayOut, alternative_commands
from arena_core.analysis.review.reviewer import suspects
from arena_core.analysis.review.search import FRESH_SEEDS
from arena_core.battle.engine import note_checkpoint
from arena_core.battle.new import DEFAULTS, branch_record
from arena_core.errors import BadInput
from arena_core.players.specs import LEAST_PERCENT, MOST_PERCENT
from arena_core.records.schema import COLOURS, Record
from arena_core.sim.step import step

LONGER: Final = 300  # ticks that are shown past those that were scored


def alternative_record(record: Record, mistake: ReviewedMistake) -> Record:
    """The first of the playouts that confirmed the mistake. It is unfinished, so `resume` can play it on."""
    found = (
        suspect
        for suspect in suspects(seen_rounds(record)[mistake.side])
        if (suspect.tick, suspect.kind) == (mistake.tick, mistake.kind)
        and f" {suspect.deed}." in mistake.text
    )
    if (suspect := next(found, None)) is None:
        raise BadInput("The stored review does not fit this battle; delete its .review file and try again.")
    history = History(record)
    world = history.world_at(mistake.tick)
    blue, red = (
        f"ai:{PERSONALITY}:{min(max(side.handicap, LEAST_PERCENT), MOST_PERCENT)}" for side in world.sides
    )
    branch = branch_record(blue, red, DEFAULTS, record, mistake.tick)
    branch.id = f"{record.id[:150]}-{mistake.side}-{mistake.round}-{mistake.kind.replace('_', '-')}"
    job = PlayOut("", mistake.side, mistake.tick, suspect.alternative, FRESH_SEEDS[0])
    for commands in alternative_commands(history, world, job):
        branch.turns += [(world.tick, c, given) for c, given in zip(COLOURS, commands, strict=True) if given]
        step(world, commands)
        note_checkpoint(branch, world)
        if world.tick >= mistake.tick + HORIZON + LONGER and world.tick % record.round == 0:
            break
    branch.tick = world.tick
    return branch
