"""Menders follow the wounded and repair them, one at a time."""

from arena_core.sim.move import go, halt
from arena_core.sim.scale import TILE
from arena_core.sim.things import ABOARD, HOLD, IDLE, Thing
from arena_core.sim.world import Side


def mend(side: Side, mender: Thing, wounded: list[Thing]) -> bool:
    """False if nobody in its sight needs it."""
    patient = mender.partner
    if patient is None or not _tends(mender, patient):
        patient = mender.partner = _neediest(mender, wounded)
    if patient is None:
        return False
    reach = mender.kind.repair_range + patient.kind.radius
    if (patient.x - mender.x) ** 2 + (patient.y - mender.y) ** 2 <= reach * reach:
        halt(mender)
        patient.hp = min(patient.kind.hp, patient.hp + mender.kind.repair)
    elif go(side, mender, patient.tile):
        mender.partner = None
    if mender.order == IDLE:
        mender.post = mender.tile
    return True


def _tends(mender: Thing, thing: Thing) -> bool:
    """On its way with an army, a mender passes buildings by: an HQ would keep it for minutes."""
    if thing is mender or not thing.alive or thing.hp >= thing.kind.hp or thing.order == ABOARD:
        return False
    holds = mender.order == HOLD
    sight = (mender.kind.repair_range if holds else mender.kind.sight * TILE) + thing.kind.radius
    in_sight = (thing.x - mender.x) ** 2 + (thing.y - mender.y) ** 2 <= sight * sight
    return in_sight and (holds or mender.order == IDLE or not thing.is_base())


def _neediest(mender: Thing, wounded: list[Thing]) -> Thing | None:
    best: Thing | None = None
    least = 0
    for thing in wounded:
        if _tends(mender, thing):
            apart = (thing.x - mender.x) ** 2 + (thing.y - mender.y) ** 2
            score = thing.health() + apart // (TILE * TILE)
            if best is None or score < least:
                best, least = thing, score
    return best
