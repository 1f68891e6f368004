"""What a side met with, by what it could see: fights, raids, strikes, and the enemy's mix."""

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from arena_core.analysis.habits.rounds import SeenRound, army_of
from arena_core.chance.strength import odds_for
from arena_core.players.commander.ground import at, distance, middle, within
from arena_core.players.commander.odds import cost_of, force_of, joined, worth
from arena_core.view.model import Enemy, Own, Tile, View

REACH: Final = 12  # tiles from the middle of a fight
SKIRMISH: Final = 300  # scrap on each side, below which it is no fight
BAD_ODDS: Final = 75
LULL: Final = 200  # ticks of quiet, after which a fight or a raid is a new one
PATIENCE: Final = 300  # ticks after which a raid counts as unanswered
SEEN_ENOUGH: Final = 600  # scrap of enemy fighters, from which their mix means something
MOVES: Final = ("move", "attack_move", "attack", "harvest")


class Standoff(NamedTuple):
    """Fighters that are within reach of the enemy's."""

    at: Tile
    ours: list[Own]
    theirs: list[Enemy]
    odds: int  # in percent; 100 is even
    at_home: bool  # where there is nowhere to fall back to


def standoff(view: View) -> Standoff | None:
    armed = [enemy for enemy in view.enemies + view.enemy_buildings if enemy.kind.armed]
    army = army_of(view)
    if not (front := [unit for unit in army if within(armed, at(unit), REACH - 3)]):
        return None
    place = middle(front)
    ours, theirs = within(army, place, REACH), within(armed, place, REACH)
    if (
        worth(ours) < SKIRMISH
        or cost_of(force_of(theirs)) + SKIRMISH * any(t.kind.vital for t in theirs) < SKIRMISH
    ):
        return None
    odds = odds_for(view.kinds).of(force_of(ours + within(view.buildings, place, 7)), force_of(theirs))
    return Standoff(place, ours, theirs, odds, distance(place, view.map.start) <= REACH)


def fights(rounds: Sequence[SeenRound]) -> Iterator[tuple[SeenRound, Standoff]]:
    """Each fight away from home that it stayed in for a second round, as it stood then."""
    last, length = -LULL, 0
    for seen in rounds:
        if any(unit.fighting for unit in seen.army) and (met := standoff(seen.view)):
            length = 1 if seen.tick - last >= max(LULL, 2 * seen.view.round_ticks) else length + 1
            last = seen.tick
            if length == 2 and not met.at_home:
                yield seen, met


class Raid(NamedTuple):
    """Harvesters or buildings were attacked, with no fighter of the side's at hand."""

    seen: SeenRound  # the first in which it knew
    at: Tile
    rounds: int  # before it sent anything there or took the victims away, or the raid ended
    answered: bool


def raids(rounds: Sequence[SeenRound]) -> Iterator[Raid]:
    last = -LULL
    for number, seen in enumerate(rounds[1:], 1):
        if hurt := _hurt(rounds[number - 1]):
            is_new, last = seen.tick - last >= max(LULL, 2 * seen.view.round_ticks), seen.tick
            if is_new and not any(unit.fighting for unit in within(seen.army, hurt[0], REACH)):
                yield _answer(rounds[number:], hurt[0])


def _hurt(seen: SeenRound) -> list[Tile]:
    """Where a harvester or a building was hit by something other than a calldown."""
    view = seen.view
    hits = [e for e in seen.events if e.what in ("attacked", "lost") and e.note not in view.rules.calldowns]
    return [(hit.x, hit.y) for hit in hits if view.kinds[hit.kind].mines or view.kinds[hit.kind].size]


def _answer(rounds: Sequence[SeenRound], place: Tile) -> Raid:
    first = rounds[0]
    victims = {unit.id for unit in within(first.view.units, place, 6) if unit.kind.mines}
    for waited, seen in enumerate(rounds):
        raiders = {enemy.id for enemy in within(seen.view.enemies, place, REACH)}
        for command in seen.commands:
            goes_there = command.x >= 0 and distance((command.x, command.y), place) <= REACH
            if command.do in MOVES and (
                goes_there or command.target in raiders or victims & {*command.units}
            ):
                return Raid(first, place, waited, answered=True)
        if seen.tick - first.tick >= PATIENCE or not (raiders or _hurt(seen)):
            break
    return Raid(first, place, waited, answered=False)


class Bombardment(NamedTuple):
    """An enemy calldown that does damage, announced in time for a turn."""

    seen: SeenRound  # the last round to open before it landed
    kind: str
    at: Tile
    under: list[Own]  # when that round opened
    left: list[Own]  # those of them that were still there when it landed


def bombardments(rounds: Sequence[SeenRound]) -> Iterator[Bombardment]:
    warned: dict[tuple[int, Tile], tuple[SeenRound, list[Own]]] = {}
    for seen in rounds:
        for strike in seen.view.strikes:
            if not strike.ours and (under := _under(seen.view, strike.kind, at(strike))):
                warned.setdefault((strike.lands, at(strike)), (seen, under))
        for view in seen.landings:
            for strike in view.strikes:
                if strike.lands == view.tick + 1 and (found := warned.pop((strike.lands, at(strike)), None)):
                    ids = {unit.id for unit in _under(view, strike.kind, at(strike))}
                    left = [unit for unit in found[1] if unit.id in ids]
                    yield Bombardment(found[0], strike.kind, at(strike), found[1], left)


def _under(view: View, kind: str, place: Tile) -> list[Own]:
    rule = view.rules.calldowns[kind]
    if rule.units or rule.stun:
        return []
    near = within(view.units, place, round(rule.radius + rule.scatter))
    return [unit for unit in near if not unit.anchored and not (unit.flying and rule.shells)]


def answer_odds(seen: SeenRound) -> int | None:
    """Its army's odds against one of the same cost, in the mix that it has seen; None if too few."""
    ours, theirs = force_of(seen.army), force_of(seen.known)
    if min(cost_of(ours), cost_of(theirs)) < SEEN_ENOUGH:
        return None
    return odds_for(seen.view.kinds).of(ours, joined({}, theirs, 100 * cost_of(ours) // cost_of(theirs)))


def producers(view: View) -> list[Own]:
    """The buildings that make fighters."""
    return [base for base in view.buildings if any(view.kinds[name].in_army for name in base.kind.makes)]
