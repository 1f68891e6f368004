"""Orders that move units and make them fight."""

from typing import Final

from arena_core.orders.ledger import Ledger
from arena_core.orders.order import Order, need, tile_of
from arena_core.orders.refusal import Refusal
from arena_core.orders.selectors import Selection, select
from arena_core.orders.transport import end_lift, unless_anchored
from arena_core.orders.values import read_id, read_names
from arena_core.orders.written import Written
from arena_core.sim.board import Board
from arena_core.sim.commands import Command, Verb
from arena_core.sim.scale import TILE
from arena_core.view.model import Enemy, Own, Tile, View


def _move(ledger: Ledger, written: Written) -> str:
    x, y = tile_of(ledger, written, "to")
    group = select(ledger, written.subject, written.verb).keep(unless_anchored)
    prefer = _preference(ledger, written)
    verb: Verb = "move" if written.verb == "move" else "attack_move"
    ledger.commands.append(Command(verb, group.ids, x=x, y=y, prefer=prefer))
    for unit in group.units:
        ledger.reassign(unit, written.verb)
    return group.describe(f"{verb} to {x},{y}{_first(prefer)}") + _out_of_reach(ledger, group, (x, y))


def _preference(ledger: Ledger, written: Written) -> tuple[str, ...]:
    return read_names(written.keys.get("prefer", []), "unit or building", ledger.view.kinds)


def _first(prefer: tuple[str, ...]) -> str:
    return f", shooting {' then '.join(prefer)} first" if prefer else ""


def _nearest(board: Board, unit: Own, goal: int) -> int:
    gait = board.gaits[unit.kind.moves]
    return gait.nearest(goal, gait.region[board.tile(unit.x, unit.y)])


def _out_of_reach(ledger: Ledger, group: Selection, tile: Tile) -> str:
    board = ledger.view.board
    goal = board.tile(*tile)
    for unit in group.units:
        if not unit.flying and not unit.lifters:
            near = _nearest(board, unit, goal)
            if near != goal:
                x, y = board.xy(near)
                return f"; it is unreachable for {unit.kind.name}, which goes to {x},{y}"
    return ""


def _attack(ledger: Ledger, written: Written) -> str:
    view = ledger.view
    number = read_id(need(written, "target", '"#523"'), "target")
    group = select(ledger, written.subject, written.verb)
    if number in ledger.own:
        raise Refusal("rule", f"#{number} is your own; name an enemy.")
    if any(uplink.id == number for uplink in view.uplinks):
        raise Refusal("rule", f"#{number} is an Uplink, which is taken by standing on it; move units there.")
    enemy = next((enemy for enemy in view.enemies + view.enemy_buildings if enemy.id == number), None)
    if enemy is None:
        raise Refusal("fog", f"No enemy #{number} is in sight; attack_move to where you last saw it.")
    if not any(_can_hit(unit, enemy) for unit in group.units):
        where = "in the air" if enemy.flying else "on the ground"
        raise Refusal("rule", f"None of these units can hit #{number}, a {enemy.kind.name} {where}.")
    ledger.commands.append(Command("attack", group.ids, number))
    escorts = sum(not _can_hit(unit, enemy) and not unit.anchored for unit in group.units)
    for unit in group.units:
        if not unit.anchored:
            ledger.reassign(unit, "attack")
    remark = f"; {escorts} cannot hit it and will attack_move there" if escorts else ""
    if short := [unit for unit in group.units if _can_hit(unit, enemy) and _falls_short(view, unit, enemy)]:
        who = f"#{short[0].id}" + (f" and {len(short) - 1} more" if len(short) > 1 else "")
        remark += f"; {who} cannot get within range of where it is now"
    return group.describe(f"attack #{number} {enemy.kind.name}") + remark


def _falls_short(view: View, unit: Own, enemy: Enemy) -> bool:
    board, half = view.board, enemy.kind.size // 2
    goal = board.tile(enemy.x + half, enemy.y + half)
    stand = board.tile(unit.x, unit.y) if unit.anchored else _nearest(board, unit, goal)
    reach = max(
        weapon.range for weapon in unit.kind.weapons if (weapon.air if enemy.flying else weapon.ground)
    )
    return board.apart(stand, goal) * TILE * TILE > (reach + enemy.kind.radius) ** 2


def _can_hit(unit: Own, enemy: Enemy) -> bool:
    return not unit.lifters and (unit.kind.hits_air if enemy.flying else unit.kind.hits_ground)


def _stop(ledger: Ledger, written: Written) -> str:
    group = select(ledger, written.subject, written.verb)
    holds, prefer = written.verb == "hold", _preference(ledger, written)
    ledger.commands.append(Command("hold" if holds else "stop", group.ids, prefer=prefer))
    for unit in group.units:
        if not unit.flying:
            end_lift(ledger, unit)
        for passenger in [ledger.own[number] for number in unit.cargo]:
            if passenger.order == "board":
                ledger.reassign(passenger, "idle")
        ledger.reassign(unit, "hold" if holds and not unit.anchored else "idle")
    return group.describe(written.verb + _first(prefer))


ORDERS: Final = [
    Order(
        "move",
        "units",
        ("to",),
        '{"move": ["#7", "#9"], "to": [30, 25]}',
        "go there, ignoring enemies",
        _move,
    ),
    Order(
        "attack_move",
        "units",
        ("to", "prefer"),
        '{"attack_move": ["army"], "to": [44, 9]}',
        "go there, fighting what they meet on the way",
        _move,
    ),
    Order(
        "attack",
        "units",
        ("target",),
        '{"attack": ["#7"], "target": "#523"}',
        "chase one enemy in sight, or a remembered building; for a place, use attack_move",
        _attack,
    ),
    Order("stop", "units", (), '{"stop": ["#7"]}', "become idle", _stop),
    Order(
        "hold",
        "units",
        ("prefer",),
        '{"hold": ["army"]}',
        "fight from where they stand, and never chase",
        _stop,
        since=2,
    ),
]
