"""Suspects among the orders that a side gave. The alternative to each is to leave it out."""

from collections.abc import Iterator, Sequence
from typing import Final

from arena_core.analysis.chronicle.clashes import place
from arena_core.analysis.chronicle.moment import named, tally
from arena_core.analysis.habits.rounds import SeenRound
from arena_core.analysis.habits.situations import producers
from arena_core.analysis.review.alternatives import SPAN, Alternative, repeats
from arena_core.analysis.review.suspects import MistakeKind, Suspect, following, listed
from arena_core.players.commander.odds import worth
from arena_core.sim.commands import Command
from arena_core.sim.kinds import Kind
from arena_core.view.model import Own, View

LEAST: Final = 300  # scrap at stake
ECHO: Final = 150  # ticks within which the same order again is not a new decision
METER_WORTH: Final = 10  # scrap for a point of the meter


def deeds(rounds: Sequence[SeenRound]) -> Iterator[Suspect]:
    given: list[tuple[int, Command]] = []
    for number, seen in enumerate(rounds):
        given = [(tick, command) for tick, command in given if seen.tick - tick <= ECHO]
        coming = [command for later in following(rounds, number, SPAN) for command in later.commands]
        for command in seen.commands:
            key = Command("cancel") if command.do == "cancel" else command
            if not any(_echoes(command, earlier) for _, earlier in given):
                alike = [one for one in (seen.commands if command.units else coming) if repeats(one, key)]
                if (suspect := _suspect(seen.view, key, alike)) and (suspect.stake >= LEAST or suspect.plain):
                    yield suspect
            given.append((seen.tick, key))


def _echoes(command: Command, earlier: Command) -> bool:
    return repeats(command, earlier) and 2 * len({*command.units} & {*earlier.units}) >= len(command.units)


def _suspect(view: View, command: Command, alike: list[Command]) -> Suspect | None:
    def without(kind: MistakeKind, stake: int, deed: str, text: str, plain: bool = False) -> Suspect:
        return Suspect(view.tick, kind, stake, deed, Alternative(text, without=(command,)), ids, plain)

    ids = frozenset(number for one in alike for number in one.units)
    kinds = [one.kind for one in alike if one.kind in view.kinds for _ in range(min(one.count, 20))]
    cost = sum(view.kinds[name].cost for name in kinds)
    if units := [unit for unit in view.units if unit.id in ids]:
        mines = 2 * sum(unit.kind.mines for unit in units) > len(units)
        kind: MistakeKind = "harvester_order" if mines else "army_order"
        return without(
            kind, worth(units) * (1 + mines), _told(view, command, units), "leaving that order out"
        )
    match command.do:
        case "sell" if sold := [one for one in view.buildings if one.id in {sale.target for sale in alike}]:
            is_last = bool(producers(view)) and all(producer in sold for producer in producers(view))
            deed = f"sold {listed(sold)}" + ", and had nothing left that makes fighters" * is_last
            return without("sale", 3 * worth(sold), deed, f"keeping {'them' if sold[1:] else 'it'}", is_last)
        case "produce" | "build" | "save_for" if command.kind in view.kinds and not _pays_later(
            view, view.kinds[command.kind]
        ):
            return without("purchase", cost, f"spent {cost:,} scrap on {tally(kinds)}", "saving that scrap")
        case "repeat":
            return without("purchase", view.income // 2, f"put {command.kind} on repeat", "leaving that out")
        case "cancel":
            return without("cancel", cost, f"cancelled {tally(kinds)}", "letting them finish")
        case "end_repeat":
            return without("cancel", view.income // 2, f"stopped repeating {command.kind}", "keeping that on")
        case "rally":
            deed = f"set a rally point {_where(view, command)}"
            return without("rally", view.income // 4, deed, "leaving it where it was")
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
