"""Where cadet sends its army, and where its calldowns fall."""

from math import dist
from typing import Any, Literal, NamedTuple

from llm_tools_battledrones.cadet.handbook import Handbook, Tile
from llm_tools_battledrones.cadet.situation import Listed, Situation

Stance = Literal["gather", "uplink", "defend", "raid", "attack", "search"]

GUARDED = 11  # tiles round a building
SQUAD, STRIKE_FORCE, REMNANT = 700, 6500, 1500  # what an army is worth, in scrap
RAIDERS, RAID_SECONDS = 1500, range(75, 150)
LAST_CALL = 780  # the second from which any squad attacks


class ArmyPlan(NamedTuple):
    stance: Stance
    goal: Tile


def fighters(book: Handbook, now: Situation) -> list[Listed]:
    return [unit for unit in now.units if book.kinds[unit.kind].armed and not (unit.anchored or unit.lifted)]


def worth(book: Handbook, things: list[Listed]) -> int:
    return sum(book.worth(thing.kind) for thing in things)


def decide(book: Handbook, now: Situation, last: ArmyPlan | None) -> ArmyPlan:
    army = fighters(book, now)
    strength = worth(book, army)
    attacking = last is not None and last.stance in ("attack", "search")
    base = [*now.buildings, *(unit for unit in now.units if unit.anchored)]
    raiders = [
        enemy
        for enemy in now.enemies
        if book.kinds[enemy.kind].armed and any(dist(enemy.at, own.at) <= GUARDED for own in base)
    ]
    # An attack is not called off for a few raiders.
    if raiders and army and (not attacking or worth(book, raiders) * 3 > strength):
        return ArmyPlan("defend", min(raiders, key=lambda enemy: dist(enemy.at, book.start)).at)
    if strength >= (SQUAD if now.seconds >= LAST_CALL else REMNANT if attacking else STRIKE_FORCE):
        return _offensive(book, now, army, last)
    raiding = last is not None and last.stance == "raid"
    if now.seconds in RAID_SECONDS and book.fields and strength >= (SQUAD if raiding else RAIDERS):
        # Their second field: the first is under the guns of their base.
        return ArmyPlan("raid", sorted(book.fields, key=lambda tile: dist(tile, book.enemy_start))[:2][-1])
    ours = [link for link in now.open_uplinks if dist(link, book.start) <= dist(link, book.enemy_start) + 3]
    if strength >= SQUAD and ours and book.size[0] <= 64:  # on a larger map they may be islands
        return ArmyPlan("uplink", min(ours, key=lambda link: dist(link, book.start)))
    (x, y), (far_x, far_y) = book.start, book.enemy_start
    share = 9 / dist(book.start, book.enemy_start)
    return ArmyPlan("gather", (round(x + (far_x - x) * share), round(y + (far_y - y) * share)))


def _offensive(book: Handbook, now: Situation, army: list[Listed], last: ArmyPlan | None) -> ArmyPlan:
    known = [*now.enemy_buildings, *(enemy for enemy in now.enemies if enemy.kind == "goliath")]
    vital = [thing for thing in known if thing.kind in ("hq", "goliath")]
    if vital:
        return ArmyPlan("attack", min(vital, key=lambda thing: dist(thing.at, book.enemy_start)).at)
    haunts = [book.enemy_start, *sorted(book.fields, key=lambda tile: dist(tile, book.enemy_start))]
    if last is None or last.stance not in ("attack", "search") or last.goal not in haunts:
        return ArmyPlan("attack", book.enemy_start)
    idle = sum(unit.order == "idle" for unit in army)
    if idle * 2 < len(army):
        return last
    return ArmyPlan("search", haunts[(haunts.index(last.goal) + 1) % len(haunts)])


def march(book: Handbook, now: Situation, plan: ArmyPlan, last: ArmyPlan | None) -> list[dict[str, Any]]:
    army = fighters(book, now)
    if last is None or plan.stance != last.stance or dist(plan.goal, last.goal) > 2:
        return [{"attack_move": ["army"], "to": list(plan.goal)}] if army else []
    stragglers = [unit for unit in army if unit.order == "idle" and dist(unit.at, plan.goal) > 4]
    # Sent one by one, reinforcements would die one by one.
    if plan.stance in ("attack", "raid") and worth(book, stragglers) < SQUAD:
        stragglers = [unit for unit in stragglers if dist(unit.at, book.start) > 15]
    return (
        [{"attack_move": [f"#{unit.id}" for unit in stragglers], "to": list(plan.goal)}] if stragglers else []
    )


def land(book: Handbook, now: Situation) -> list[dict[str, Any]]:
    """Set down what starts in the air, and with no base, anchor the first of them."""
    orders: list[dict[str, Any]] = []
    heavies = [unit for unit in now.units if unit.kind == "goliath"]
    if heavies and not now.buildings and not any(unit.anchored or unit.order == "anchor" for unit in heavies):
        orders.append({"anchor": [f"#{heavies.pop(0).id}"]})
    lifted = [unit for unit in heavies if unit.lifted and unit.order not in ("anchor", "unload")]
    return orders + [{"unload": [f"#{unit.id}"], "at": list(unit.at)} for unit in lifted]


def call_down(book: Handbook, now: Situation) -> list[dict[str, Any]]:
    orders: list[dict[str, Any]] = []
    if "hammer" in now.calldowns and (now.enemy_buildings or now.enemies):
        targets = now.enemy_buildings or now.enemies
        orders.append({"calldown": "hammer", "at": list(_thickest(targets))})
    army = fighters(book, now)
    engaged = [enemy for enemy in now.enemies if any(dist(enemy.at, unit.at) <= 6 for unit in army)]
    meter = now.meter - (book.meter["hammer"] if orders else 0)
    if "droppod" in now.calldowns and meter >= book.meter["droppod"] and army:
        orders.append({"calldown": "droppod", "at": list(_thickest(army))})
    elif "emp" in now.calldowns and meter >= book.meter["emp"] and len(engaged) >= 5:
        orders.append({"calldown": "emp", "at": list(_thickest(engaged))})
    return orders


def _thickest(things: list[Listed]) -> Tile:
    return max(things, key=lambda one: sum(dist(one.at, other.at) <= 3 for other in things)).at
