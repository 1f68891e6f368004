"""What looks wrong with an order from the side's own view, before it is played out."""

from typing import Final

from arena_core.analysis.habits.rounds import SeenRound, army_of
from arena_core.analysis.review.suspects import listed
from arena_core.players.commander.ground import at, distance
from arena_core.players.commander.odds import force_of, hits, worth
from arena_core.sim.commands import Command
from arena_core.sim.kinds import Kind
from arena_core.view.model import Own, Tile, View

BASE: Final = 10  # tiles from an HQ
PARTIES: Final = 4  # in which an army is scattered; fewer may be a pincer and a guard
DETOUR: Final = 1.25  # times the way between the HQs, beyond which a place is not on that way


def army_fault(seen: SeenRound, command: Command, sent: list[Own]) -> str:
    """A clause to follow the order, or nothing."""
    view = seen.view
    if left := _left_behind(seen, command, sent):
        return f", and left {listed(left)} behind"
    if command.x < 0 or not force_of(sent) or len(sent) < 2 or 2 * worth(sent) < worth(army_of(view)):
        return ""
    if _is_nowhere(seen, (command.x, command.y), sent):
        return ", where it knew of nothing to guard or attack"
    return ", deep in the enemy's ground" if command.do == "move" and _is_advance(view, command, sent) else ""


def scattering(seen: SeenRound) -> list[Command]:
    """The round's orders that send most of the army to several far places, if it has any such."""
    army, apart = {unit.id: unit for unit in seen.army}, list[Command]()
    for order in seen.commands:
        goes = order.do in ("move", "attack_move") and any(number in army for number in order.units)
        if goes and all(distance((order.x, order.y), (other.x, other.y)) > BASE for other in apart):
            apart.append(order)
    parties = [worth([army[number] for number in order.units if number in army]) for order in apart]
    return apart if len(apart) >= PARTIES and 2 * max(parties) < sum(parties) > worth(seen.army) / 2 else []


def is_off_work(view: View, command: Command, sent: list[Own]) -> bool:
    """Whether it takes half of the harvesters from their work, with no armed enemy in sight near any."""
    miners = [unit for unit in view.units if unit.kind.mines]
    threats = [enemy for enemy in view.enemies if enemy.kind.hits_ground]
    is_safe = all(distance(at(unit), at(enemy)) > BASE for unit in sent for enemy in threats)
    return command.do != "harvest" and 2 * len(sent) >= len(miners) and is_safe


def purchase_fault(seen: SeenRound, bought: Kind, cost: int) -> str:
    """The same, for buying several."""
    if bought.armed:
        has_use = bought.hits_ground or 2 * worth([one for one in seen.known if hits(bought, one)]) >= cost
        return "" if has_use else ", though it knew of little that they could hit"
    has_use = bool(bought.mines or bought.makes or bought.carries or bought.repair)
    return "" if has_use else ", which neither fight nor mine"


def _is_nowhere(seen: SeenRound, goal: Tile, sent: list[Own]) -> bool:
    view = seen.view
    home, enemy = view.map.start, view.map.enemy_start
    ours = view.buildings + [unit for unit in view.units if unit not in sent]
    places = [
        *map(at, ours),
        *map(at, view.enemies + view.enemy_buildings + seen.known),
        *map(at, view.uplinks),
    ]
    is_aside = distance(home, goal) + distance(goal, enemy) > DETOUR * distance(home, enemy)
    return is_aside and all(distance(goal, place) > BASE for place in [enemy, *places])


def _is_advance(view: View, command: Command, sent: list[Own]) -> bool:
    """Whether it takes most of them much nearer to the enemy's base, and ends there."""
    enemy = view.map.enemy_start
    left = distance((command.x, command.y), enemy)
    afar = [unit for unit in sent if distance(at(unit), enemy) > left + BASE]
    return left <= BASE and 2 * len(afar) > len(sent)


def is_at_their_base(view: View, command: Command) -> bool:
    return command.x >= 0 and distance((command.x, command.y), view.map.enemy_start) <= BASE


def is_far(view: View, command: Command) -> bool:
    """Whether it leads into the enemy's half."""
    goal = command.x, command.y
    return command.x >= 0 and distance(goal, view.map.enemy_start) < distance(goal, view.map.start)


def _left_behind(seen: SeenRound, command: Command, sent: list[Own]) -> list[Own]:
    """The rest of the army, if this order sends only a part of it against the enemy's base."""
    view, goal = seen.view, (command.x, command.y)
    is_attack = command.do == "attack_move" or (command.do == "move" and len(sent) > 1)
    if not is_attack or not is_at_their_base(view, command) or not force_of(sent):
        return []
    rest = [unit for unit in army_of(view) if unit not in sent]
    behind = _staying_away(seen, rest, goal)
    return behind if 3 * worth(behind) >= worth(sent + rest) else []


def is_lone_rally(seen: SeenRound, command: Command) -> bool:
    """Whether it sends new units to the enemy's base, where most of the army neither is nor goes."""
    army = army_of(seen.view)
    away = _staying_away(seen, army, (command.x, command.y))
    return is_at_their_base(seen.view, command) and 2 * worth(away) >= worth(army)


def _staying_away(seen: SeenRound, units: list[Own], place: Tile) -> list[Own]:
    """Those that this round's orders, or else their earlier ones, leave far from there."""
    goals = {number: (one.x, one.y) for one in seen.commands if one.x >= 0 for number in one.units}
    return [unit for unit in units if distance(goals.get(unit.id) or unit.goal or at(unit), place) > 2 * BASE]
