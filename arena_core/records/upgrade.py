"""An old battle's commands, given again under other rules."""

from collections import defaultdict

from arena_core.build import commit, version
from arena_core.errors import BadInput
from arena_core.maps.checks import check_playable
from arena_core.orders.placement import place
from arena_core.records.checkpoints import is_checkpoint, mark
from arena_core.records.schema import COLOURS, Record, Upgrade, Usage
from arena_core.rules.model import Rules
from arena_core.sim.commands import Command
from arena_core.sim.construct import is_ready
from arena_core.sim.start import deploy, new_world
from arena_core.sim.step import step
from arena_core.text import quote
from arena_core.view.look import view_of


def upgraded(old: Record, rules: Rules, id: str) -> Record:
    """A new record, played to its end: when the commands run out, units go on with what they were doing."""
    if old.drill:
        raise BadInput("A drill cannot be upgraded, since its scale rests on its rules; play it afresh.")
    _check_fit(old, rules)
    record = old.model_copy(
        update={
            "id": id,
            "version": version(),
            "commit": commit(),
            "sim": rules.fingerprint(),
            "rules": rules,
            "upgrade": old.upgrade or Upgrade(record=old.id, sim=old.sim, end=old.end),
            "pin": None,
            "series": None,
            "adjudicate": False,
            "bench": None,
            "usage": {colour: Usage() for colour in COLOURS},  # The old record says what was paid.
            "spends": [],
            "possibly_spent": [],
            "turns": [],
            "hashes": [],
            "timeline": [],
        }
    )
    tape: dict[tuple[int, str], list[Command]] = defaultdict(list)
    for tick, colour, commands in old.turns:
        # Under new rules a building is ready at another time, and its old spot may be taken.
        tape[tick, colour] += [command for command in commands if command.do != "place"]

    world = new_world(rules, record.terrain, record.seed, record.round, record.max_ticks)
    deploy(world, [record.openers[c] for c in COLOURS], [record.income[c] for c in COLOURS])
    mark(record, world)
    while not world.reason:
        given = [tape.pop((world.tick, colour), []) for colour in COLOURS]
        for index, colour in enumerate(COLOURS):
            if is_ready(world.sides[index]):
                given[index].append(place(view_of(world, index)))
            if given[index]:
                record.turns.append((world.tick, colour, given[index]))
        step(world, given)
        if is_checkpoint(world):
            mark(record, world)

    last_round = record.round_at(world.tick - 1)
    record.log = [entry.model_copy(update={"usage": None}) for entry in old.log if entry.round <= last_round]
    record.radio = [line for line in old.radio if line[0] < world.tick]
    return record


def _check_fit(old: Record, rules: Rules) -> None:
    if not old.openers:
        raise BadInput("it has not begun")
    for opener in old.openers.values():
        if opener is not None and opener not in rules.openers:
            raise BadInput(f"these rules have no opener {quote(opener)}; add it with --rules FILE")
    try:
        check_playable(old.terrain, rules)
    except ValueError as error:
        raise BadInput(f"its map does not fit these rules ({error})") from None
