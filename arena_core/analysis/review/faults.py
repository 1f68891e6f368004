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
DETOUR: Final = 1.25  # times the way between the HQs, beyond which a place is not on that way


def army_fault(view: View, command: Command, sent: list[Own]) -> str:
    """A clause to follow the order, or nothing."""
    if left := _left_behind(view, command, sent):
        return f", and left {listed(left)} behind"
    if command.x < 0 or not force_of(sent) or len(sent) < 2 or 2 * worth(sent) < worth(army_of(view)):
        return ""
    if _is_nowhere(view, (command.x, command.y)):
        return ", with nothing there to guard or attack"
    return ", deep in the enemy's ground" if command.do == "move" and _is_advance(view, command, sent) else ""


def purchase_fault(seen: SeenRound, bought: Kind, cost: int) -> str | None:
    """For buying several. It is None if nothing is wrong, and empty if that goes without saying."""
    if bought.armed:
        has_use = bought.hits_ground or 2 * worth([one for one in seen.known if hits(bought, one)]) >= cost
        return None if has_use else ", though it knew of little that they could hit"
    return None if bought.mines or bought.makes else ""


def _is_nowhere(view: View, goal: Tile) -> bool:
    home, enemy = view.map.start, view.map.enemy_start
    places = [*map(at, view.buildings), *map(at, view.enemies + view.enemy_buildings), *map(at, view.uplinks)]
    is_aside = distance(home, goal) + distance(goal, enemy) > DETOUR * distance(home, enemy)
    return is_aside and all(distance(goal, place) > BASE for place in [enemy, *places])


def _is_advance(view: View, command: Command, sent: list[Own]) -> bool:
    """Whether it takes most of them much nearer to the enemy's base, and ends there."""
    enemy = view.map.enemy_start
    left = distance((command.x, command.y), enemy)
    afar = [unit for unit in sent if distance(at(unit), enemy) > left + BASE]
    return left <= BASE and 2 * len(afar) > len(sent)


def is_far(view: View, command: Command) -> bool:
    """Whether it leads into the enemy's half."""
    goal = command.x, command.y
    return command.x >= 0 and distance(goal, view.map.enemy_start) < distance(goal, view.map.start)


def _left_behind(view: View, command: Command, sent: list[Own]) -> list[Own]:
    """The rest of the army, if this order sends only a part of it against the enemy's base."""
    goal = command.x, command.y
    is_attack = command.do == "attack_move" or (command.do == "move" and len(sent) > 1)
    if not is_attack or distance(goal, view.map.enemy_start) > BASE or not force_of(sent):
        return []
    rest = [unit for unit in army_of(view) if unit not in sent]
    behind = [unit for unit in rest if distance(unit.goal or at(unit), goal) > 2 * BASE]
    return behind if 3 * worth(behind) >= worth(sent + rest) else []
