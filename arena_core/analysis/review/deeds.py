"""Suspects among the orders that a side gave. The alternative to each is to leave it out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Final

from arena_core.analysis.chronicle.clashes import place
from arena_core.analysis.chronicle.moment import named, tally
from arena_core.analysis.habits.rounds import SeenRound
from arena_core.analysis.habits.situations import producers
from arena_core.analysis.review.alternatives import (
    SPAN,
    Alternative,
    carries_on,
    repeats,
    spend,
    spend_surplus,
)
from arena_core.analysis.review.faults import (
    army_fault,
    is_far,
    is_lone_rally,
    is_off_work,
    purchase_fault,
    scattering,
)
from arena_core.analysis.review.suspects import MistakeKind, Suspect, enemy_of, following, listed
from arena_core.players.commander.ground import at, distance
from arena_core.players.commander.odds import worth
from arena_core.sim.commands import Command
from arena_core.sim.kinds import Kind
from arena_core.sim.scale import TILE
from arena_core.view.model import Own, View

LEAST: Final = 300  # scrap at stake
ECHO: Final = 150  # ticks within which the same order again is not a new decision
LONG: Final = 500  # ticks for which an order is left out, at most
MANY: Final = 3
METER_WORTH: Final = 10  # scrap for a point of the meter


def deeds(rounds: Sequence[SeenRound]) -> Iterator[Suspect]:
    given: list[tuple[int, Command]] = []
    for number, seen in enumerate(rounds):
        given = [(tick, command) for tick, command in given if seen.tick - tick <= ECHO]
        coming = [(later.tick, one) for later in following(rounds, number, LONG) for one in later.commands]
        if orders := scattering(seen):
            yield _scattered(seen, orders)
        for command in seen.commands:
            key = Command("cancel") if command.do == "cancel" else command
            if not any(_echoes(command, earlier, seen.tick - tick) for tick, earlier in given):
                series = [
                    (tick - seen.tick, one) for tick, one in coming if _echoes(one, key, tick - seen.tick)
                ]
                suspect = _suspect(seen, key, [(after, one) for after, one in series if after < SPAN])
                if suspect and (freed := _freed(suspect)):
                    suspect = _with_surplus_spent(suspect, freed, following(rounds, number, LONG))
                if suspect and suspect.plain:
                    yield _prolonged(suspect, series[-1][0] + _journey(seen.view, command))
                elif suspect and suspect.stake >= LEAST:
                    yield suspect
            given.append((seen.tick, key))


def _scattered(seen: SeenRound, orders: list[Command]) -> Suspect:
    """No one of these orders may matter, and so they are left out together."""
    ids = frozenset(number for order in orders for number in order.units)
    units = [unit for unit in seen.army if unit.id in ids]
    deed = f"split {listed(units)} among {len(orders)} places that were far apart"
    instead = Alternative("leaving those orders out", without=tuple(orders))
    suspect = Suspect(seen.tick, "army_order", worth(units), deed, instead, ids, plain=True)
    return _prolonged(suspect, max(_journey(seen.view, order) for order in orders))


def _freed(suspect: Suspect) -> str | None:
    """What the alternative is called, if it leaves the side with scrap that it did not really have."""
    if suspect.kind == "purchase" and suspect.plain:
        return "spending that scrap on fighters and harvesters"
    if suspect.kind == "harvester_order":
        return f"{suspect.alternative.text} and spending what that earned"
    return None


def _with_surplus_spent(suspect: Suspect, text: str, rounds: Sequence[SeenRound]) -> Suspect:
    """Its real orders spend only what it really had, so more scrap alone would seem to gain nothing."""
    real = tuple((seen.tick, seen.view.scrap) for seen in rounds)
    use = partial(spend_surplus, real, enemy_of(rounds[0]))
    return replace(suspect, alternative=replace(suspect.alternative, text=text, each_round=use))


def _journey(view: View, command: Command) -> int:
    """The ticks that the slowest of its units would take, in a straight line."""
    units = [unit for unit in view.units if unit.id in command.units and command.x >= 0]
    return max(
        (distance(at(u), (command.x, command.y)) * TILE // (u.kind.speed or 1) for u in units), default=0
    )


def _prolonged(suspect: Suspect, ticks: int) -> Suspect:
    """The harm of a long journey, or of a series of orders, shows only once it is over."""
    span = min(LONG, max(SPAN, (ticks // 50 + 2) * 50))
    return replace(suspect, alternative=replace(suspect.alternative, span=span))


def _echoes(command: Command, earlier: Command, after: int) -> bool:
    """Whether it is part of that decision, which came so many ticks before it."""
    if after:
        return carries_on(command, earlier)
    return repeats(command, earlier) or command.do == earlier.do == "sell"


def _suspect(seen: SeenRound, command: Command, series: list[tuple[int, Command]]) -> Suspect | None:
    """`series` is this command and those that carry it on, each with the ticks by which it came later."""
    view = seen.view
    together = [one for after, one in series if not after]
    left_out = tuple(together) if command.units or command.do == "sell" else (command,)

    def without(kind: MistakeKind, stake: int, deed: str, text: str, plain: bool = False) -> Suspect:
        return Suspect(view.tick, kind, stake, deed, Alternative(text, without=left_out), ids, plain)

    alike, at_once = [one for _, one in series], {n for one in together for n in one.units}
    ids = frozenset(number for one in alike for number in one.units)
    kinds = [one.kind for one in alike if one.kind in view.kinds for _ in range(min(one.count, 20))]
    cost = sum(view.kinds[name].cost for name in kinds)
    if units := [unit for unit in view.units if unit.id in ids]:
        mines = 2 * sum(unit.kind.mines for unit in units) > len(units)
        kind: MistakeKind = "harvester_order" if mines else "army_order"
        first = [unit for unit in units if unit.id in at_once] or units
        deed = _told(view, command, first)
        fault = "" if mines else army_fault(seen, command, first)
        deed += fault
        if more := len(units) - len(first):
            is_journey = command.x >= 0 or command.target
            deed += ". Later orders " + (
                f"sent {more} more after them" if is_journey else f"told {more} more"
            )
        is_astray = is_far(view, command) or is_off_work(view, command, first)
        plain = bool(fault) or (mines and is_astray and len(units) >= MANY)
        return without(kind, worth(units) * (1 + mines), deed, "leaving that order out", plain)
    bought = view.kinds.get(command.kind)
    match command.do:
        case "sell" if sold := [one for one in view.buildings if one.id in {sale.target for sale in alike}]:
            is_last = bool(producers(view)) and all(producer in sold for producer in producers(view))
            deed = f"sold {listed(sold)}" + ", and had nothing left that makes fighters" * is_last
            plain = is_last or len(sold) > 1
            sale = without("sale", 3 * worth(sold), deed, f"keeping {'them' if sold[1:] else 'it'}", plain)
            if is_last:
                # Its real orders make no fighters, so a producer that was only kept would stand idle.
                text, use = f"{sale.alternative.text} at work", partial(spend, enemy_of(seen))
                return replace(sale, alternative=replace(sale.alternative, text=text, each_round=use))
            return sale
        case "produce" | "build" | "save_for" if not bought or _pays_later(view, bought):
            return None
        case "produce" | "build" if bought:
            waste = purchase_fault(seen, bought, cost) if len(kinds) >= MANY else ""
            deed = f"spent {cost:,} scrap on {tally(kinds)}{waste}"
            return without("purchase", cost, deed, "saving that scrap", bool(waste))
        case "save_for" if bought:
            return without(
                "purchase", bought.cost, f"saved up for {tally([bought.name])}", "leaving that out"
            )
        case "repeat":
            return without("purchase", view.income // 2, f"put {command.kind} on repeat", "leaving that out")
        case "cancel":
            is_habit = len({after for after, _ in series}) >= MANY
            return without("cancel", cost, f"cancelled {tally(kinds)}", "letting them finish", is_habit)
        case "end_repeat":
            return without("cancel", view.income // 2, f"stopped repeating {command.kind}", "keeping that on")
        case "rally":
            deed = f"set a rally point {_where(view, command)}"
            plain = is_lone_rally(seen, command)
            return without("rally", view.income // 4, deed, "leaving it where it was", plain)
        case "calldown" if rule := view.rules.calldowns.get(command.kind):
            deed = f"called down {named(command.kind)} {_where(view, command)}"
            return without("calldown", max(LEAST, METER_WORTH * rule.meter), deed, "saving it")
        case "resign":
            return without("resignation", worth(view.units + view.buildings), "resigned", "playing on")
    return None


def _pays_later(view: View, kind: Kind) -> bool:
    """A playout ends before a first tech-lab, producer or drop-off has repaid, and would blame every one."""
    needed = any(kind.name in other.needs for other in view.kinds.values())
    is_first = all(building.kind is not kind for building in view.buildings)
    return bool(kind.size) and (kind.drop_off or (is_first and (needed or bool(kind.makes))))


def _told(view: View, command: Command, units: list[Own]) -> str:
    who = listed(units)
    match command.do:
        case "move":
            return f"moved {who}, ignoring enemies, to a place {_where(view, command)}"
        case "attack_move":
            return f"sent {who} to fight {_where(view, command)}"
        case "attack":
            known = [one for one in view.enemies + view.enemy_buildings if one.id == command.target]
            return f"sent {who} after {listed(known) if known else 'one enemy'}"
        case "harvest":
            return f"sent {who} to mine {_where(view, command) if command.x >= 0 else 'the handiest field'}"
    return f"told {who} to {command.do.replace('_', ' ')}"


def _where(view: View, command: Command) -> str:
    return place(view.map, (command.x, command.y), "its own", "the enemy's")
