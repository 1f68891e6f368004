"""Each side's rounds on film: the record's entry, and its orders in brief, placed on the true map."""

from bisect import bisect_left
from collections import Counter
from contextlib import suppress
from operator import itemgetter
from typing import Any, Final

from arena_core.analysis.figures import first_own_round
from arena_core.orders.ledger import Ledger
from arena_core.orders.refusal import Refusal
from arena_core.orders.registry import ORDERS
from arena_core.orders.selectors import select
from arena_core.orders.values import alone, maybe_id, maybe_name, maybe_tile, read_flag, shown
from arena_core.orders.written import Written, read_shape
from arena_core.records.schema import COLOURS, Entry, Record, Result, Usage
from arena_core.text import counted, dollars, one_line
from arena_core.view.look import view_of
from arena_core.view.model import Enemy, Own
from arena_server.viewer.film.commander_orders import as_orders
from arena_server.viewer.film.reel import Reel

Spot = tuple[float, float]  # a centre, in the side's own frame

KINDS_NAMED: Final = 2
_TARGET_KEYS: Final = ("target", "condor", "goliath")


class Turns:
    def __init__(self, reel: Reel) -> None:
        self._reel = reel
        self._filmed = 0
        self._totals = [Usage(), Usage()]

    def note(self, record: Record) -> None:
        """Film the entries of the rounds that have begun, with the world as their players saw it."""
        while record.openers and self._filmed < len(record.log):
            entry = record.log[self._filmed]
            if (entry.round - 1) * record.round > self._reel.world.tick:
                return
            self._filmed += 1
            side = COLOURS.index(entry.side)
            total = self._totals[side].add(entry.usage or Usage())
            turn = {
                "round": entry.round,
                "side": side,
                "orders": self._orders(record, entry),
                "entry": entry.model_dump(mode="json"),
                "inherited": entry.round < first_own_round(record),
                "cost": _price(entry.usage or Usage()),
                "total": {"tokens": total.input + total.output, "cost": _price(total)},
            }
            self._reel.add("turns", turn)

    def _orders(self, record: Record, entry: Entry) -> list[dict[str, Any]]:
        side = COLOURS.index(entry.side)
        orders = list(zip(entry.orders, entry.results, strict=False))
        if not orders:
            start, end = (
                bisect_left(record.turns, number * record.round, key=itemgetter(0))
                for number in (entry.round - 1, entry.round)
            )
            commands = [
                it for _, colour, given in record.turns[start:end] if colour == entry.side for it in given
            ]
            present = self._reel.world.sides[side].things
            orders = [(order, Result(ok=True, message="")) for order in as_orders(commands, present)]
        if not orders:
            return []
        reader = OrderReader(Ledger(view_of(self._reel.world, side), opening=False), flipped=side == 1)
        return [reader.read(order, result) for order, result in orders]


class OrderReader:
    """Makes what it can of an order, refused or not."""

    def __init__(self, ledger: Ledger, flipped: bool) -> None:
        self._ledger = ledger
        self._flipped = flipped
        view = ledger.view
        things: list[Own | Enemy] = [*view.units, *view.buildings, *view.enemies, *view.enemy_buildings]
        self._known = {thing.id: thing for thing in things}

    def read(self, order: Any, result: Result) -> dict[str, Any]:
        filmed = {"ok": result.ok, "result": one_line(result.message), "from": None, "to": None}
        try:
            written = read_shape(order, ORDERS)
        except Refusal:
            return filmed | {"verb": "", "label": "", "text": shown(order)}
        subject, origin = self._subject(written)
        goal, destination = self._goal(written)
        label = written.verb.replace("_", "-")
        if written.verb in ("build", "calldown"):
            label = subject
        text = f"{subject} \N{RIGHTWARDS ARROW}\N{NO-BREAK SPACE}{goal}" if goal else subject
        if not goal:  # An order such as `hold` is marked where its units stand.
            origin, destination = None, origin
        text += _manner(written)
        places = {"from": self._true(origin), "to": self._true(destination)}
        return filmed | places | {"verb": written.verb, "label": label, "text": text.strip()}

    def _subject(self, written: Written) -> tuple[str, Spot | None]:
        """Who or what the order is about, and where that is."""
        subject, form = alone(written.subject), ORDERS[written.verb].subject
        if form == "units":
            with suppress(Refusal):
                units = select(self._ledger, written.subject, written.verb).units
                xs, ys = zip(*map(_centre, units), strict=True)
                return _in_brief(units), (sum(xs) / len(xs), sum(ys) / len(ys))
        elif thing := self._known.get(maybe_id(subject) or 0):
            return _named(thing), _centre(thing)
        if form == "flag":
            return "", None
        words = _listed(subject)
        count = written.keys.get("count", 1)
        return words + ("" if count == 1 else f" \N{MULTIPLICATION SIGN}{shown(count)}"), None

    def _goal(self, written: Written) -> tuple[str, Spot | None]:
        keys, view = written.keys, self._ledger.view
        places = [keys.get("to"), keys.get("at"), keys.get("target")]
        if written.verb in ("move", "attack_move", "attack") and "target" not in keys:
            # A tile where units go is the commonest mistake, and still says where the player meant.
            places.append(written.subject)
        for given in places:
            if tile := maybe_tile(given):
                building = maybe_name(str(alone(written.subject)), view.rules.buildings)
                half = view.kinds[building].size / 2 if building else 0.5
                on_map = 0 <= tile[0] < view.map.width and 0 <= tile[1] < view.map.height
                return f"{tile[0]},{tile[1]}", (tile[0] + half, tile[1] + half) if on_map else None
        for key in _TARGET_KEYS:
            if key in keys:
                target = self._known.get(maybe_id(alone(keys[key])) or 0)
                return (_named(target), _centre(target)) if target else (shown(keys[key]).strip('"'), None)
        return "", None

    def _true(self, spot: Spot | None) -> dict[str, float] | None:
        if spot is None:
            return None
        ground = self._ledger.view.map
        x, y = (ground.width - spot[0], ground.height - spot[1]) if self._flipped else spot
        return {"x": round(x, 1), "y": round(y, 1)}


def _price(usage: Usage) -> str:
    return "price unknown" if usage.cost is None else dollars(usage.cost)


def _manner(written: Written) -> str:
    """What an order's `prefer` and `repeat` add to it."""
    words = f", shooting {_listed(written.keys['prefer'])} first" if "prefer" in written.keys else ""
    with suppress(Refusal):
        words += " on repeat" * read_flag(written.keys.get("repeat"), "repeat")
    return words


def _listed(given: Any) -> str:
    parts = given if isinstance(given, list) else [given]
    return one_line(", ".join(parts)[:60]) if all(isinstance(it, str) for it in parts) else shown(given)


def _centre(thing: Own | Enemy) -> Spot:
    half = (thing.kind.size or 1) / 2
    return thing.x + half, thing.y + half


def _named(thing: Own | Enemy) -> str:
    return f"{thing.kind.name} #{thing.id}"


def _in_brief(units: list[Own]) -> str:
    kinds = Counter(unit.kind.name for unit in units)
    if len(kinds) > KINDS_NAMED:
        return f"{len(units)} units"
    return ", ".join(
        counted(count, kind).replace(" ", "\N{NO-BREAK SPACE}") for kind, count in kinds.most_common()
    )
