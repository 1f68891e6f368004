"""Producers' queues."""

from arena_core.sim.construct import commission
from arena_core.sim.groups import free_tile, send
from arena_core.sim.kinds import Kind
from arena_core.sim.scale import BEAT, SCRAP
from arena_core.sim.things import ATTACK_MOVE, Job, Repeat, Saving, Thing
from arena_core.sim.world import Side, World


def produce(world: World) -> None:
    tick = world.tick
    for side in world.sides:
        if (side.repeats or side.savings) and tick % BEAT == 0:
            _refill(side)
        for producer in side.bases:
            if producer.queue and producer.stunned_until <= tick:
                producer.work += 1
                if producer.work >= producer.queue[0].kind.build_ticks:
                    producer.work = 0
                    _roll_out(side, producer, producer.queue.pop(0).kind)
                    _refill(side)


def repeat(side: Side, kind: Kind, number: int) -> None:
    """Keep making this kind at the producer with this id, or with 0 at all that make it."""
    producer = side.things.get(number)
    if number and (producer is None or kind.name not in producer.kind.makes):
        return
    if not any(known.kind is kind and known.producer == number for known in side.repeats):
        side.repeats.append(Repeat(kind, number))


def _refill(side: Side) -> None:
    """Repeats take turns at empty producers. One that is short of scrap is saved up for, not passed over."""
    if side.savings and not _pay_savings(side):
        return
    index = 0
    while index < len(side.repeats):
        due = side.repeats[index]
        producer = _empty_producer(side, due)
        if producer is None or due.kind.lacks(side.standing()):
            index += 1
        elif enqueue(side, producer, due.kind):
            return
        else:
            side.repeats.append(side.repeats.pop(index))


def save_for(side: Side, kind: Kind, producer: int, at: int) -> str:
    """Note a unit or building to be paid for once there is the scrap, or say why not."""
    if len(side.savings) >= side.world.rules.economy.unit_queue:
        return "you are saving for as many things as a side may"
    side.savings.append(Saving(kind, producer, at))
    return ""


def _pay_savings(side: Side) -> bool:
    """Pay for each in turn, unless its queue is full. False while the next is short of scrap."""
    economy = side.world.rules.economy
    for saving in list(side.savings):
        kind = saving.kind
        makers = [
            base for base in side.bases if kind.name in base.kind.makes and saving.producer in (0, base.id)
        ]
        maker = min(makers, key=_queue_length) if makers else None
        if kind.size and len(side.sites) >= economy.build_queue:
            continue
        if maker is not None and len(maker.queue) >= economy.unit_queue:
            continue
        if side.scrap < _price(side, kind) * SCRAP:
            return False
        side.savings.remove(saving)
        if kind.size:
            why = commission(side, kind, saving.at)
        else:
            why = enqueue(side, maker, kind) if maker else "there is no such producer"
        if why:
            side.announce("notice", kind.name, 0, -1, f"is no longer saved for: {why}")
    return True


def _queue_length(producer: Thing) -> int:
    return len(producer.queue)


def _empty_producer(side: Side, due: Repeat) -> Thing | None:
    for base in side.bases:
        if not base.queue and due.kind.name in base.kind.makes and due.producer in (0, base.id):
            return base
    return None


def _roll_out(side: Side, producer: Thing, kind: Kind) -> None:
    unit = side.add_unit(kind, free_tile(side, kind.moves, producer.tile))
    side.report("made", unit)
    if producer.rally < 0:
        return
    if not kind.mines:
        send(side, [unit], ATTACK_MOVE, producer.rally)
    elif producer.rally in side.board.field_of:
        unit.post = producer.rally


def headcount(side: Side) -> int:
    """Units that it has, has queued, or has called down."""
    dropping = sum(len(side.world.rules.calldowns[strike.kind].units) for strike in side.strikes)
    return len(side.units) + sum(len(base.queue) for base in side.bases) + dropping


def enqueue(side: Side, producer: Thing, kind: Kind) -> str:
    """Pay for one unit and queue it, or say why not."""
    economy = side.world.rules.economy
    if not producer.is_base() or kind.name not in producer.kind.makes:
        return f"#{producer.id} does not make it"
    if missing := kind.lacks(side.standing()):
        return f"it needs {', '.join(missing)}"
    if len(producer.queue) >= economy.unit_queue:
        return "the queue is full"
    if headcount(side) >= economy.unit_cap:
        return "you have as many units as a side may"
    price = _price(side, kind)
    if side.scrap < price * SCRAP:
        return f"it costs {price}"
    side.scrap -= price * SCRAP
    producer.queue.append(Job(kind, price))
    return ""


def _price(side: Side, kind: Kind) -> int:
    if not kind.surcharge:
        return kind.cost
    owned = sum(unit.kind is kind for unit in side.units)
    return kind.price(owned + sum(job.kind is kind for base in side.bases for job in base.queue))


def dequeue(side: Side, producer: Thing, kind: Kind) -> None:
    """Cancel the last of this kind in the queue."""
    for index in range(len(producer.queue) - 1, -1, -1):
        if producer.queue[index].kind is kind:
            side.scrap += producer.queue.pop(index).paid * SCRAP
            if index == 0:
                producer.work = 0
            return
