"""The points that blue has in a staged position."""

from arena_core.sim.scale import SCRAP
from arena_core.sim.things import ABOARD
from arena_core.sim.world import Side
from arena_core.staged.model import Counted, DrillInfo, Earnings, Holdings, Position, Scoring


def scored(drill: DrillInfo, blue: Side) -> DrillInfo:
    """The drill with the points and the score that blue has as it ends."""
    points = None if blue.quit else points_of(blue, drill.position, drill.scoring)
    share = 0 if points is None else (points - drill.idle) / max(1, drill.reference - drill.idle)
    return drill.model_copy(update={"points": points, "score": round(100 * min(1.0, max(0.0, share)), 1)})


def earnings_of(blue: Side, drill: DrillInfo) -> Earnings:
    return Earnings(points_by_part(blue, drill.position, drill.scoring), uplinks_reached(blue))


def points_of(blue: Side, position: Position, scoring: Scoring) -> int:
    return sum(points_by_part(blue, position, scoring).values())


def points_by_part(blue: Side, position: Position, scoring: Scoring) -> dict[str, int]:
    """By the name of each field of the scoring that counts."""
    parts = {}
    if scoring.uplinks:
        parts["uplinks"] = scoring.uplinks * sum(uplinks_reached(blue))
    if scoring.scrap:
        parts["scrap"] = blue.scrap // SCRAP
    if scoring.destroyed:
        parts["destroyed"] = _losses(blue.foe, position.red, scoring.destroyed)
    if scoring.lost:
        parts["lost"] = -_losses(blue, position.blue, scoring.lost)
    return parts


def _losses(side: Side, start: Holdings, counted: Counted) -> int:
    """All that it has had, less all that it has: what it bought and then lost is in the difference."""
    kinds, whole = side.world.kinds, counted == "whole"
    had = sum(kinds[piece.kind].cost * (100 if whole else piece.health) for piece in start.pieces)
    has = sum(thing.kind.cost * (100 if whole else thing.health()) for thing in side.things.values())
    paid = sum(job.paid for thing in side.bases for job in thing.queue)
    paid += sum(site.kind.cost for site in side.sites)
    spent = start.scrap + (side.earned - side.scrap) // SCRAP - paid
    return (had - has) // 100 + spent


def uplinks_reached(side: Side) -> list[bool]:
    """For each of its Uplinks in order, whether it has a unit in range."""
    units, radius = [unit for unit in side.units if unit.order != ABOARD], side.world.uplink_radius
    return [
        any((unit.x - uplink.x) ** 2 + (unit.y - uplink.y) ** 2 <= radius * radius for unit in units)
        for uplink in side.uplinks
    ]
