"""Orders that mine and make units."""

from collections import Counter
from contextlib import suppress
from typing import Final

from arena_core.orders.ledger import Ledger
from arena_core.orders.order import Order, optional_tile, tile_of
from arena_core.orders.refusal import Refusal
from arena_core.orders.selectors import select
from arena_core.orders.values import (
    alone,
    maybe_id,
    maybe_name,
    read_count,
    read_flag,
    read_id,
    read_name,
    shown,
)
from arena_core.orders.written import Written
from arena_core.sim.commands import Command
from arena_core.sim.kinds import Kind
from arena_core.view.model import Own, Tile, View

FIELD_SLACK: Final = 6  # tiles by which "at" may miss a field


def _harvest(ledger: Ledger, written: Written) -> str:
    view = ledger.view
    tile = optional_tile(ledger, written)
    group = select(ledger, written.subject, written.verb)
    group.keep(lambda unit: "" if unit.kind.mines else f"is a {unit.kind.name}, which cannot mine")
    if not any(field.left for field in view.fields):
        raise Refusal("rule", "Every field that you know of is mined out.")
    x, y = _field_at(view, tile, group.units[0]) if tile else (-1, -1)
    ledger.commands.append(Command("harvest", group.ids, x=x, y=y))
    for unit in group.units:
        ledger.reassign(unit, "harvest")
    return group.describe(f"harvest the field at {x},{y}" if tile else "harvest the handiest field")


def _field_at(view: View, tile: Tile, harvester: Own) -> Tile:
    board = view.board
    wanted = board.tile(*tile)
    region = board.gaits[harvester.kind.moves].region
    here = region[board.tile(harvester.x, harvester.y)]
    mineable = [ore for ore in view.ore if view.fields[board.field_of[ore]].left and region[ore] == here]
    if not mineable:
        raise Refusal("rule", f"#{harvester.id} can reach no field that has ore left.")
    ore = min(mineable, key=lambda ore: board.apart(ore, wanted))
    field = view.fields[board.field_of[ore]]
    if board.apart(ore, wanted) > FIELD_SLACK**2:
        raise Refusal(
            "rule", f"No ore within reach at {tile[0]},{tile[1]}; the nearest is at {field.x},{field.y}."
        )
    return field.x, field.y


def _producers(ledger: Ledger, given: object, key: str) -> list[Own]:
    """By id, or all of one kind."""
    bases = [base for base in ledger.bases if base.kind.makes]
    found: list[Own] = []
    for item in given[:100] if isinstance(given, list) else [given]:
        if isinstance(item, str) and maybe_id(item) is None:
            name = maybe_name(item.lower().removeprefix("all "), ledger.view.kinds)
            if name is None:
                raise Refusal("syntax", f'"{key}" takes a producer\'s id, such as "#4", not {shown(item)}.')
            found += [base for base in bases if base.kind.name == name]
            if not found:
                raise Refusal("rule", f"You have no {name} that makes units.")
        elif (producer := ledger.find(read_id(item, key))) in bases:
            found.append(producer)
        else:
            state = "must anchor first" if producer.kind.makes else "makes no units"
            raise Refusal("rule", f"#{producer.id} is a {producer.kind.name}, which {state}.")
    return found


def _rally(ledger: Ledger, written: Written) -> str:
    x, y = tile_of(ledger, written, "to")
    producers = {producer.id: producer for producer in _producers(ledger, written.subject, "rally")}
    ledger.commands += [Command("rally", target=number, x=x, y=y) for number in producers]
    return f"{' '.join(f'#{number}' for number in producers)} rally to {x},{y}"


def _makers(ledger: Ledger, written: Written, kind: Kind) -> list[Own]:
    """The producer that the order names, or else all that make this kind."""
    named = written.keys.get("producer")
    if isinstance(alone(named), list):
        raise Refusal("syntax", f'"producer" takes one id, such as "#4", not {shown(named)}; see also rally.')
    bases = ledger.bases if named is None else _producers(ledger, alone(named), "producer")
    makers = [base for base in bases if kind.name in base.kind.makes]
    if makers:
        return makers
    where = [
        maker.name if maker.size else f"anchored {maker.name}"
        for maker in ledger.view.kinds.values()
        if kind.name in maker.makes
    ]
    if named is not None:
        raise Refusal("rule", f"#{bases[0].id} makes no {kind.name}; that comes from {' or '.join(where)}.")
    raise Refusal("rule", f"Needs {ledger.wanting([' or '.join(where)])}.")


def _produce(ledger: Ledger, written: Written) -> str:
    view = ledger.view
    kind = view.kinds[read_name(written.subject, "unit", view.rules.units)]
    count = read_count(written.keys.get("count"))
    makers = _makers(ledger, written, kind)
    ledger.check_needs(kind)
    named = [maker.id for maker in makers] if "producer" in written.keys else [0]
    save_at = named[0] if len(named) == 1 else 0
    if not read_flag(written.keys.get("repeat"), "repeat"):
        return _queue(ledger, kind, makers, count, save_at)
    first = ""
    if count > 1:
        try:
            first = _queue(ledger, kind, makers, count, save_at)
        except Refusal as refusal:
            first = f"none queued yet: {refusal}"
        first = f"{first.removesuffix('.')}; "
    ledger.repeats += [(kind.name, number) for number in named]
    ledger.commands += [Command("repeat", target=number, kind=kind.name) for number in named]
    where = " ".join(f"#{number}" for number in named if number)
    return f"{first}{kind.name} repeats at {where or 'every producer that makes it'}"


def _queue(ledger: Ledger, kind: Kind, makers: list[Own], count: int, save_at: int) -> str:
    """What it cannot pay for may be saved for, at the producer `save_at`, or with 0 at any."""
    queued: Counter[int] = Counter()
    saved, shortfall = 0, ""
    try:
        while queued.total() + saved < count:
            if ledger.must_save(ledger.price(kind)):
                ledger.save_for(kind, save_at)
                saved += 1
            else:
                queued[_queue_one(ledger, kind, makers).id] += 1
    except Refusal as refusal:
        if not queued and not saved:
            raise
        shortfall = f"not the other {count - queued.total() - saved}: {refusal}"
    ledger.commands += [Command("produce", target=at, kind=kind.name, count=n) for at, n in queued.items()]
    paid = f"{queued.total()} {kind.name} queued at {' '.join(f'#{at}' for at in queued)}" if queued else ""
    return "; ".join(filter(None, [paid, f"saving for {saved} {kind.name}" if saved else "", shortfall]))


def _queue_one(ledger: Ledger, kind: Kind, makers: list[Own]) -> Own:
    economy, kinds = ledger.view.rules.economy, ledger.view.kinds
    free = [maker for maker in makers if len(maker.queue) < economy.unit_queue]
    if not free:
        raise Refusal("rule", f"The queue is full, at {economy.unit_queue} a producer.")
    if ledger.headcount() >= economy.unit_cap:
        raise Refusal("rule", f"A side holds {economy.unit_cap} units at most, queued ones included.")
    price = ledger.price(kind)
    ledger.pay(price)
    maker = min(free, key=lambda maker: sum(kinds[name].build_ticks for name in maker.queue))
    maker.queue.append(kind.name)
    maker.paid.append(price)
    return maker


def _cancel(ledger: Ledger, written: Written) -> str:
    kind = ledger.view.kinds[read_name(written.subject, "unit or building", ledger.view.kinds)]
    count = read_count(written.keys.get("count"))
    repeats = any(name == kind.name for name, _ in ledger.repeats)
    only_repeat = read_flag(written.keys.get("repeat"), "repeat")
    if only_repeat and not repeats:
        raise Refusal("rule", f"No {kind.name} is on repeat.")
    if not repeats:
        return _unqueue(ledger, written, kind, count)
    ended = _end_repeat(ledger, written, kind)
    with suppress(Refusal):
        return ended if only_repeat else f"{ended}; {_unqueue(ledger, written, kind, count)}"
    return ended


def _end_repeat(ledger: Ledger, written: Written, kind: Kind) -> str:
    """With a `producer`, it goes on at the others."""
    places = {at for name, at in ledger.repeats if name == kind.name}
    named = _makers(ledger, written, kind) if "producer" in written.keys else []
    others = [
        base.id for base in ledger.bases if named and base not in named and kind.name in base.kind.makes
    ]
    kept = [number for number in others if places & {0, number}]
    ledger.repeats = [repeat for repeat in ledger.repeats if repeat[0] != kind.name]
    ledger.repeats += [(kind.name, number) for number in kept]
    ledger.commands.append(Command("end_repeat", kind=kind.name))
    ledger.commands += [Command("repeat", target=number, kind=kind.name) for number in kept]
    if kept:
        return f"{kind.name} now repeats only at {' '.join(f'#{number}' for number in kept)}"
    return f"{kind.name} no longer repeats"


def _unqueue(ledger: Ledger, written: Written, kind: Kind, count: int) -> str:
    before, done = ledger.scrap, 0
    while done < count and _cancel_saving(ledger, kind):
        done += 1
    makers = [] if kind.size or done == count else _makers(ledger, written, kind)
    while done < count and (_cancel_site(ledger, kind) if kind.size else _cancel_job(ledger, kind, makers)):
        done += 1
    if not done:
        raise Refusal("rule", f"No {kind.name} is queued{' there' if 'producer' in written.keys else ''}.")
    return f"{done} {kind.name} cancelled, {ledger.scrap - before} refunded"


def _cancel_saving(ledger: Ledger, kind: Kind) -> bool:
    if kind.name not in ledger.savings:
        return False
    ledger.savings.remove(kind.name)
    ledger.commands.append(Command("end_saving", kind=kind.name))
    return True


def _cancel_site(ledger: Ledger, kind: Kind) -> bool:
    for index in reversed(range(len(ledger.sites))):
        if ledger.sites[index].kind is kind:
            del ledger.sites[index]
            ledger.scrap += kind.cost
            ledger.commands.append(Command("cancel", kind=kind.name))
            return True
    return False


def _cancel_job(ledger: Ledger, kind: Kind, makers: list[Own]) -> bool:
    """The one that would have come out last."""
    jobs = [(index, maker) for maker in makers for index, name in enumerate(maker.queue) if name == kind.name]
    if not jobs:
        return False
    index, maker = max(jobs, key=lambda job: job[0])
    del maker.queue[index]
    ledger.scrap += maker.paid.pop(index)
    ledger.commands.append(Command("cancel", target=maker.id, kind=kind.name))
    return True


ORDERS: Final = [
    Order(
        "produce",
        "name",
        ("count", "producer", "repeat"),
        '{"produce": "harvester", "count": 2}',
        'queues as many as you can pay for, at the least busy producers or at "producer": "#4"',
        _produce,
    ),
    Order(
        "cancel",
        "name",
        ("count", "producer", "repeat"),
        '{"cancel": "harvester"}',
        'the last queued unit or building of that kind; takes "count" and "producer" too',
        _cancel,
    ),
    Order(
        "rally",
        "name",
        ("to",),
        '{"rally": "#4", "to": [12, 40]}',
        "its new units attack_move there; new harvesters follow only a rally point on a field",
        _rally,
    ),
    Order(
        "harvest",
        "units",
        ("at",),
        '{"harvest": ["#2"], "at": [14, 43]}',
        'mine that field, or without "at" the handiest',
        _harvest,
    ),
]
