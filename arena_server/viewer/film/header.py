"""What the viewer can know of a battle without a replay: the ground, the seats, the graphs and the radio."""

from typing import Any

from arena_core.analysis.figures import Figures
from arena_core.maps.model import START_SIZE, UPLINK_SIZE
from arena_core.prompts.endings import why
from arena_core.records.identity import Identity
from arena_core.records.schema import COLOURS, Colour, End, Record
from arena_core.sim.kinds import Kind, kinds_of
from arena_core.sim.scale import BEAT, HP, TILE
from arena_core.text import dollars, one_line
from arena_server.viewer.film.reel import GRAIN


def header(record: Record) -> dict[str, Any]:
    """Only what is named here reaches a page: never a bot's source, or the flags that a driver kept."""
    return {
        "battlefield": battlefield(record),
        "grain": GRAIN,
        "stride": BEAT,
        "mutators": [one_line(name) for name in record.mutators],
        "seed": str(record.seed),  # JavaScript would round a large one.
        "round": record.round,
        "tick": record.tick,
        "end": record.end and _ending(record, record.end),
        "goal": record.drill and one_line(record.drill.goal),
        "seats": [_seat(record, colour) for colour in COLOURS],
        "timeline": [(at.tick, at.blue.model_dump(), at.red.model_dump()) for at in record.timeline],
        "radio": [(tick, COLOURS.index(colour), one_line(text)) for tick, colour, text in record.radio],
    }


def _ending(record: Record, end: End) -> dict[str, Any]:
    cause = why(end.reason, end.loser, bool(record.rules.start.buildings))
    ending = {"winner": end.winner and COLOURS.index(end.winner), "reason": end.reason, "why": cause}
    if record.drill:
        return ending | {"verdict": f"Scored {record.score or 0:.0f} of 100"}
    return ending if end.is_result else ending | {"verdict": "No result"}


def _seat(record: Record, colour: Colour) -> dict[str, Any]:
    seat, figures = record.seats[colour], Figures.of(record, colour)
    identity = Identity.of(seat)
    return {
        "name": identity.short_name,
        "kind": seat.kind,
        "fullName": identity.name[:1000],
        "opener": record.openers.get(colour),
        "usage": record.usage[colour].model_dump() | {"cost": figures.cost},
        "cost": dollars(figures.cost),
        "orders": figures.orders,
        "refused": figures.refused,
        "faults": figures.faults,
    }


def battlefield(record: Record) -> dict[str, Any]:
    def centre(corner: tuple[int, int], size: int) -> dict[str, float]:
        return {"x": corner[0] + size / 2, "y": corner[1] + size / 2}

    ground, traits = record.terrain, {"name", "tracks", "hover", "foot", "conceals", "ore"}
    return {
        "name": one_line(ground.name),
        "width": ground.width,
        "height": ground.height,
        "rows": ground.rows,
        "terrain": {symbol: rule.model_dump(include=traits) for symbol, rule in record.rules.terrain.items()},
        "kinds": [_kind(kind) for kind in kinds_of(record.rules).values()],
        "starts": [centre(corner, START_SIZE) for corner in (ground.start, ground.enemy_start)],
        # In tile order, as the world keeps them.
        "uplinks": [
            centre(corner, UPLINK_SIZE) for corner in sorted(ground.uplinks, key=lambda xy: xy[::-1])
        ],
        "uplinkRadius": record.rules.uplinks.radius,
    }


def _kind(kind: Kind) -> dict[str, Any]:
    return {
        "name": kind.name,
        "building": kind.size > 0,
        "size": kind.size or 1,
        "moves": kind.moves or None,
        "armour": kind.armour,
        "cost": kind.cost,
        "hp": kind.hp // HP,
        "sight": kind.sight,
        "weapons": [
            {
                "damage": weapon.damage,
                "hits": ["ground"] * weapon.ground + ["air"] * weapon.air,
                "range": weapon.range / TILE,
                "splash": weapon.splash / TILE,
            }
            for weapon in kind.weapons
        ],
        "vital": kind.vital,
        "inArmy": kind.in_army,
        "mines": kind.mines,
        "repairs": kind.repair > 0,
        "carries": kind.carries,
    }
