"""What ends a `wait` early. Judged once a round, from the side's view and events alone."""

from typing import Final

from arena_core.sim.events import Event
from arena_core.sim.kinds import Kind
from arena_core.text import TICKS_PER_SECOND
from arena_core.view.model import Own, Tile, View

BASE: Final = 10  # an enemy this many tiles from a producer or drop-off is near the side's base
SAME_FIGHT: Final = 10  # tiles
FIGHT_SECONDS: Final = 30  # for which a fight is remembered after its last hit
INTRUDER_SECONDS: Final = 60  # and an intruder after it has left
HEAVY_SHARE: Final = 20  # percent of the cost of the side's units
HEAVY_SCRAP: Final = 1000  # a loss that is heavy however large the side is
HEAVY_HEALTH: Final = 15  # percent of something vital
PILE: Final = 600  # scrap


class WakeCheck:
    """Remembers recent fights and intruders, so that only what is new wakes a side."""

    def __init__(self) -> None:
        self._fights: dict[Tile, int] = {}  # each with the tick at which it was last seen
        self._intruders: dict[int, int] = {}  # likewise
        self._announced = 0  # the cost of the intruders when they last woke the side

    def news(self, view: View, events: list[Event]) -> list[str]:
        """What has begun in the round that had these events."""
        reasons = self._new_fights(view, events)[:1] + self._new_intruders(view)
        return reasons + _warnings(view, events) + _new_buildings(view, events)[:1]

    def _new_fights(self, view: View, events: list[Event]) -> list[str]:
        since = view.tick - view.round_ticks - FIGHT_SECONDS * TICKS_PER_SECOND
        known = {tile: tick for tile, tick in self._fights.items() if tick >= since}
        hits = [
            (event.x, event.y)
            for event in events
            if event.what in ("attacked", "lost") and not _is_scout(view.kinds[event.kind])
        ]
        self._fights = known | dict.fromkeys(hits, view.tick)
        return [f"a fight began at {x},{y}" for x, y in hits if not _near((x, y), list(known), SAME_FIGHT)]

    def _new_intruders(self, view: View) -> list[str]:
        """Those who trickle in after the first are news only once they have doubled the threat."""
        since = view.tick - view.round_ticks - INTRUDER_SECONDS * TICKS_PER_SECOND
        known = {number: tick for number, tick in self._intruders.items() if tick >= since}
        standing = view.buildings + [unit for unit in view.units if unit.anchored]
        bases = [(own.x, own.y) for own in standing if own.kind.makes or own.kind.drop_off]
        near = [
            enemy
            for enemy in view.enemies
            if (enemy.kind.armed or enemy.kind.carries) and _near((enemy.x, enemy.y), bases, BASE)
        ]
        self._intruders = known | {enemy.id: view.tick for enemy in near}
        cost = sum(enemy.kind.cost for enemy in near)
        calm = all(
            tick < view.tick - view.round_ticks - FIGHT_SECONDS * TICKS_PER_SECOND for tick in known.values()
        )
        new = [enemy for enemy in near if enemy.id not in known] if calm else []
        if not near or not (new or cost >= 2 * self._announced > 0):
            return []
        self._announced = cost
        first = (new or near)[0]
        return [f"enemies are near your base, at {first.x},{first.y}"]


def _warnings(view: View, events: list[Event]) -> list[str]:
    """A strike that has landed already, or is far from all that the side has, calls for no answer."""
    warned = [(event.kind, event.x, event.y) for event in events if event.what == "warning"]
    return [
        f"a strike warning: {strike.kind} on {strike.x},{strike.y}"
        for strike in view.strikes
        if (strike.kind, strike.x, strike.y) in warned
        and _near((strike.x, strike.y), [(own.x, own.y) for own in view.units + view.buildings], SAME_FIGHT)
    ]


def _new_buildings(view: View, events: list[Event]) -> list[str]:
    made = [event.kind for event in events if event.what == "made" and view.kinds[event.kind].size]
    standing = [own.kind.name for own in view.buildings]
    return [
        f"your first {name} is done"
        for name in made
        if standing.count(name) == made.count(name)
        and (
            view.kinds[name].makes or any(name in kind.needs + kind.needs_any for kind in view.kinds.values())
        )
    ]


def since_last_turn(view: View, events: list[Event], before: View, least_scrap: int) -> list[str]:
    """What has mounted up since the turn that saw `before`, given the least scrap held since."""
    return _heavy_losses(view, events, before)[:1] + _idle_scrap(view, least_scrap)


def _heavy_losses(view: View, events: list[Event], before: View) -> list[str]:
    lost = [view.kinds[event.kind] for event in events if event.what == "lost"]
    reasons = [f"you lost a building, the {kind.name}" for kind in lost if kind.size]
    cost = sum(kind.cost for kind in lost if not _is_scout(kind))
    had = sum(unit.kind.cost for unit in before.units)
    if cost and (cost >= HEAVY_SCRAP or cost * 100 >= had * HEAVY_SHARE):
        reasons.append(f"heavy losses, worth {cost} scrap")
    health = {own.id: own.hp for own in before.buildings + before.units}
    return reasons + [
        f"your {own.kind.name} is down to {own.hp}%"
        for own in view.buildings + view.units
        if own.kind.vital and health.get(own.id, 100) - own.hp >= HEAVY_HEALTH
    ]


def _idle_scrap(view: View, least: int) -> list[str]:
    if view.scrap < max(least + PILE, 2 * least) or any(
        own.fighting and own.kind.in_army for own in view.units
    ):
        return []
    producers = [
        own for own in view.buildings + view.units if own.kind.makes and (own.kind.size or own.anchored)
    ]
    # An HQ with enough harvesters is meant to stand idle.
    of_army = [own for own in producers if not all(view.kinds[name].mines for name in own.kind.makes)]
    idle = [f"#{own.id}" for own in of_army or producers if not own.queue and not _repeats(view, own)]
    return [f"scrap is piling up, with nothing queued at {' '.join(idle)}"] if idle else []


def _repeats(view: View, producer: Own) -> bool:
    return any(name in producer.kind.makes and at in (0, producer.id) for name, at in view.repeats)


def _is_scout(kind: Kind) -> bool:
    """Whether all it can do is look."""
    return not (kind.size or kind.in_army or kind.armed or kind.mines or kind.carries or kind.vital)


def _near(tile: Tile, others: list[Tile], tiles: int) -> bool:
    return any((tile[0] - x) ** 2 + (tile[1] - y) ** 2 <= tiles * tiles for x, y in others)
