"""The points that blue has in a staged position."""

from arena_core.sim.scale import SCRAP
from arena_core.sim.things import ABOARD
from arena_core.sim.world import Side
from arena_core.staged.model import Counted, DrillInfo, Holdings, Position, Scoring


def scored(drill: DrillInfo, blue: Side) -> DrillInfo:
    """The drill with the points and the score that blue has as it ends."""
    points = None if blue.quit else points_of(blue, drill.position, drill.scoring)
    share = 0 if points is None else (points - drill.idle) / max(1, drill.reference - drill.idle)
    return drill.model_copy(update={"points": points, "score": round(100 * min(1.0, max(0.0, share)), 1)})


def points_of(blue: Side, position: Position, scoring: Scoring) -> int:
    points = scoring.uplinks * _uplinks_reached(blue) + (blue.scrap // SCRAP if scoring.scrap else 0)
    if scoring.destroyed:
        points += _losses(blue.foe, position.red, scoring.destroyed)
    if scoring.lost:
        points -= _losses(blue, position.blue, scoring.lost)
    return points


def _losses(side: Side, start: Holdings, counted: Counted) -> int:
    """All that it has had, less all that it has: what it bought and then lost is in the difference."""
    kinds, whole = side.world.kinds, counted == "whole"
    had = sum(kinds[piece.kind].cost * (100 if whole else piece.health) for piece in start.pieces)
    has = sum(thing.kind.cost * (100 if whole else thing.health()) for thing in side.things.values())
    paid = sum(job.paid for thing in side.bases for job in thing.queue)
    paid += sum(site.kind.cost for site in side.sites)
    spent = start.scrap + (side.earned - side.scrap) // SCRAP - paid
    return (had - has) // 100 + spent


def _uplinks_reached(side: Side) -> int:
    units, radius = [unit for unit in side.units if unit.order != ABOARD], side.world.uplink_radius
    return sum(
        any((unit.x - uplink.x) ** 2 + (unit.y - uplink.y) ** 2 <= radius * radius for unit in units)
        for uplink in side.uplinks
    )
