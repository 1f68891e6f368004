"""Paying for a unit or a building. Each returns False if the commander should save up for it."""

from arena_core.players.commander.staff import Staff
from arena_core.sim.commands import Command
from arena_core.sim.kinds import Kind
from arena_core.view.model import Own, Tile


def is_free(staff: Staff, producer: Own) -> bool:
    """Whether it would stand idle before the commander looks again."""
    queue = producer.queue
    ending = not queue or (len(queue) == 1 and producer.ready_in <= staff.difficulty.every)
    return ending and producer.id not in staff.bought


def has_room(staff: Staff) -> bool:
    view = staff.view
    # A few short of the cap, for whatever a calldown brings.
    return (
        len(view.units) + sum([len(base.queue) for base in staff.bases])
        < view.rules.economy.unit_cap * 24 // 25
    )


def train(staff: Staff, kind: Kind) -> bool:
    producers = [base for base in staff.bases if kind.name in base.kind.makes and is_free(staff, base)]
    if not producers or kind.lacks(staff.standing) or not has_room(staff):
        return True
    price = kind.price(staff.count(kind)) if kind.surcharge else kind.cost
    if price > staff.scrap:
        return False
    staff.scrap -= price
    staff.raised += price if kind.armed else 0
    staff.bought[producers[0].id] = kind
    staff.commands.append(Command("produce", target=producers[0].id, kind=kind.name))
    return True


def can_build(staff: Staff) -> bool:
    sites = staff.view.construction
    soon = len(sites) == 1 and sites[0].ready_in <= staff.difficulty.every
    return (
        bool(staff.bases)
        and 0 not in staff.bought
        and (not sites or (soon and staff.view.rules.economy.build_queue > 1))
    )


def build(staff: Staff, kind: Kind, spot: Tile | None = None) -> bool:
    """Builds what it needs first, if anything. With no spot, the engine picks one."""
    if not can_build(staff) or not kind.buildable or (kind.limit and staff.count(kind) >= kind.limit):
        return True
    if missing := kind.lacks(staff.standing):
        return require(staff, missing[0])
    if kind.cost > staff.scrap:
        return False
    staff.scrap -= kind.cost
    staff.bought[0] = kind
    x, y = staff.ground.on_map(spot) if spot else (-1, -1)
    staff.commands.append(Command("build", kind=kind.name, x=x, y=y))
    return True


def require(staff: Staff, name: str) -> bool:
    """Build this unless there is one; of `a or b`, the first."""
    kind = staff.view.kinds[name.split(" or ")[0]]
    return staff.count(kind) > 0 or build(staff, kind)


def procure(staff: Staff, kind: Kind) -> bool:
    """Train a unit, or else build what it takes to."""
    missing = kind.lacks(staff.standing)
    if not any(kind.name in base.kind.makes for base in staff.bases):
        missing.insert(0, staff.view.rules.units[kind.name].built_at)
    return require(staff, missing[0]) if missing else train(staff, kind)
