"""Suspects among the things that a side left undone. The alternative to each is an order or two more."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import Final

from arena_core.analysis.chronicle.clashes import place
from arena_core.analysis.habits.rounds import SeenRound
from arena_core.analysis.habits.situations import (
    BAD_ODDS,
    REACH,
    answer_odds,
    bombardments,
    producers,
    raids,
    standoff,
)
from arena_core.analysis.review import alternatives
from arena_core.analysis.review.alternatives import SPAN, Alternative, best_against, ids_of, makeable
from arena_core.analysis.review.suspects import Suspect, enemy_of, following, listed
from arena_core.players.commander.ground import Ground, distance, middle, toward, within
from arena_core.players.commander.odds import hits, worth
from arena_core.sim.commands import Command
from arena_core.text import TICKS_PER_SECOND
from arena_core.view.model import Own, Tile, View

SHORTEST, LONGEST = 150, 600  # ticks of a spell; a longer one counts as several
HOARD: Final = 500  # scrap
ENOUGH_HARVESTERS: Final = 24
RISKY: Final = 125  # odds below which falling back is worth a try
POOR_ANSWER: Final = 80


def omissions(rounds: Sequence[SeenRound]) -> Iterator[Suspect]:
    for find in (_fights, _raids, _strikes, _hoards, _few_harvesters, _idle_harvesters, _counters):
        yield from find(rounds)


def _send(text: str, verb: str, units: list[Own], goal: Tile, span: int = SPAN) -> Alternative:
    order = {verb: ids_of(units), "to": list(goal)}
    return Alternative(text, span, orders=(order,), keeps=frozenset(unit.id for unit in units))


def _where(view: View, tile: Tile) -> str:
    return place(view.map, tile, "its own", "the enemy's")


def _fights(rounds: Sequence[SeenRound]) -> Iterator[Suspect]:
    for seen in rounds:
        met = standoff(seen.view)
        if not met or met.at_home or met.odds >= RISKY:
            continue
        home = Ground(seen.view.board).muster
        leaving = {
            n
            for c in seen.commands
            if c.do == "move" and distance((c.x, c.y), home) <= REACH
            for n in c.units
        }
        if 2 * worth([unit for unit in met.ours if unit.id in leaving]) < worth(met.ours):
            deed = (
                f"kept {listed(met.ours)} {_where(seen.view, met.at)} against {listed(met.theirs)}, "
                f"at odds of {met.odds / 100:.1f} to 1"
            )
            back = _send("falling back", "move", met.ours, home, span=200)
            yield Suspect(
                seen.tick, "bad_fight", worth(met.ours), deed, back, back.keeps, met.odds < BAD_ODDS
            )


def _raids(rounds: Sequence[SeenRound]) -> Iterator[Suspect]:
    for raid in raids(rounds):
        view = raid.seen.view
        raiders = [enemy for enemy in within(view.enemies, raid.at, REACH) if enemy.kind.armed]
        able = [unit for unit in raid.seen.army if any(hits(unit.kind, enemy) for enemy in raiders)]
        if able and (seconds := raid.rounds * view.round_ticks // TICKS_PER_SECOND):
            deed = f"left a raid by {listed(raiders)} {_where(view, raid.at)} unanswered for {seconds} s"
            help = _send(f"sending {listed(able)}", "attack_move", able, middle(raiders))
            yield Suspect(
                view.tick, "unanswered_raid", 2 * worth(raiders), deed, help, help.keeps, seconds >= 15
            )


def _strikes(rounds: Sequence[SeenRound]) -> Iterator[Suspect]:
    for strike in bombardments(rounds):
        if strike.left:
            view = strike.seen.view
            refuge = view.map.start if distance(strike.at, view.map.start) > 7 else view.map.enemy_start
            deed = f"left {listed(strike.left)} under an announced {strike.kind}"
            away = _send("stepping aside", "move", strike.left, toward(strike.at, refuge, 7), span=150)
            away = Alternative(away.text, away.span, (), away.orders, away.keeps, alternatives.put_to_work)
            yield Suspect(
                view.tick, "under_strike", worth(strike.left), deed, away, away.keeps, len(strike.left) > 3
            )


def _spells(rounds: Sequence[SeenRound], holds: Callable[[SeenRound], bool]) -> Iterator[tuple[int, int]]:
    """The number of the first round, and the length in ticks, of each stretch in which something held.

    The last round is left out, since the battle may have ended as it opened.
    """
    for held, run in groupby(range(len(rounds) - 1), lambda number: holds(rounds[number])):
        numbers, length = list(run), rounds[0].view.round_ticks
        while held and len(numbers) * length >= SHORTEST:
            count = min(len(numbers), max(1, LONGEST // length))
            yield numbers[0], count * length
            numbers = numbers[count:]


def _seconds(ticks: int) -> str:
    return f"{ticks // TICKS_PER_SECOND} s"


def _buys(seen: SeenRound) -> bool:
    return any(command.do in ("produce", "build", "save_for") for command in seen.commands)


def _hoards(rounds: Sequence[SeenRound]) -> Iterator[Suspect]:
    for number, ticks in _spells(rounds, lambda seen: seen.view.scrap >= HOARD):
        most = max(seen.view.scrap for seen in following(rounds, number, ticks))
        # It began when the buying stopped, which was before the scrap piled up.
        while number and 0 < rounds[number - 1].view.scrap < min(HOARD, rounds[number].view.scrap):
            if _buys(rounds[number - 1]):
                break
            number, ticks = number - 1, ticks + rounds[0].view.round_ticks
        seen = rounds[number]
        spend = partial(alternatives.spend, enemy_of(seen))
        instead = Alternative("spending it", min(max(ticks, SPAN), LONGEST), each_round=spend)
        deed = f"left up to {most:,} scrap unspent for {_seconds(ticks)}"
        yield Suspect(seen.tick, "unspent_scrap", most, deed, instead, plain=most >= 2 * HOARD)


def _miners(view: View) -> list[Own]:
    return [unit for unit in view.units if unit.kind.mines]


def _few_harvesters(rounds: Sequence[SeenRound]) -> Iterator[Suspect]:
    def makes_none(seen: SeenRound) -> bool:
        wanted = [order["produce"] for order in alternatives.mine(seen.view)]
        ordered = any(
            command.kind in wanted
            for command in seen.commands
            if command.do in ("produce", "repeat", "save_for")
        )
        return bool(wanted) and not ordered and len(_miners(seen.view)) < ENOUGH_HARVESTERS

    for number, ticks in _spells(rounds, makes_none):
        view = rounds[number].view
        deed = f"made no harvester for {_seconds(ticks)}, when it had {len(_miners(view))}"
        instead = Alternative("making them", min(max(ticks, SPAN), LONGEST), each_round=alternatives.mine)
        plain = ticks >= SPAN and 2 * len(_miners(view)) <= ENOUGH_HARVESTERS
        yield Suspect(view.tick, "few_harvesters", 2 * ticks, deed, instead, plain=plain)


def _idle_harvesters(rounds: Sequence[SeenRound]) -> Iterator[Suspect]:
    def idle(seen: SeenRound) -> list[Own]:
        has_ore = any(field.left for field in seen.view.fields)
        return [unit for unit in _miners(seen.view) if has_ore and unit.order in ("idle", "hold")]

    for number, ticks in _spells(rounds, lambda seen: bool(idle(seen))):
        most = max(map(idle, following(rounds, number, ticks)), key=len)
        deed = f"left {listed(most)} idle for {_seconds(ticks)}"
        work = Alternative(
            "putting them to work", min(max(ticks, SPAN), LONGEST), each_round=alternatives.put_to_work
        )
        ids = frozenset(unit.id for unit in most)
        yield Suspect(rounds[number].tick, "idle_harvesters", 2 * worth(most), deed, work, ids, len(most) > 1)


def _counters(rounds: Sequence[SeenRound]) -> Iterator[Suspect]:
    for number, ticks in _spells(rounds, lambda seen: (answer_odds(seen) or 100) < POOR_ANSWER):
        seen = rounds[number]
        if not (kinds := makeable(seen.view, producers(seen.view))):
            continue
        best = best_against(seen.view, kinds, enemy_of(seen)).name
        others = [kind.name for kind in kinds if kind.name != best]
        span = min(max(ticks, SPAN), LONGEST)
        instead = Alternative(
            f"making {best}s instead",
            span,
            tuple(Command(do, kind=name) for name in others for do in ("produce", "repeat", "save_for")),
            tuple({"cancel": name, "repeat": True} for name in others),
            each_round=partial(alternatives.make_only, best),
        )
        deed = f"had seen {listed(seen.known)}, and for {_seconds(ticks)} its army answered them badly"
        plain = (answer_odds(seen) or 100) < 50
        yield Suspect(seen.tick, "no_counter", seen.view.income * span // 600, deed, instead, plain=plain)
