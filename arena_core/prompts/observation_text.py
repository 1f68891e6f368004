"""An observation as text. Every character is paid for each round, so what goes without saying is left out."""

from collections.abc import Iterable
from itertools import groupby

from arena_core.prompts.news import news_lines
from arena_core.sim.events import Event
from arena_core.text import TICKS_PER_SECOND, clock
from arena_core.view.model import Enemy, Field, Observation, Own, UplinkView, View


def as_text(observation: Observation) -> str:
    view = observation.view
    header = f"ROUND {observation.round}/{observation.rounds}  T {clock(view.tick)}"
    lines = [f"{header}  scrap {view.scrap}  income {view.income}/min  meter {view.meter}"]
    if observation.clock:
        lines.append(f"CLOCK this round closes {observation.clock:g} s after it opened, ready or not")
    if observation.round == 0:
        lines.append(opening_call(view))
    elif observation.round == 1 and view.opener:
        lines.append(f"OPENERS yours {view.opener}, theirs {view.enemy_opener}")
    if observation.woken:
        lines.append(f"WOKEN EARLY {observation.woken}")
    lines += _block("NEWS", news_lines(_unrepeated(observation.news)))
    lines += _block("LAST ORDERS", _outcomes(observation.outcomes))
    lines += _block("BUILDINGS", map(_building, view.buildings))
    lines += _inline("CONSTRUCTION", _construction(view))
    lines += _inline("SAVING FOR", view.savings)
    lines += _inline("REPEATING", _repeats(view))
    lines += _block("UNITS", _units(view.units))
    lines += _block("ENEMY SEEN", _enemies(view.enemies))
    lines += _block("ENEMY BUILDINGS (as last seen)", _enemies(view.enemy_buildings))
    lines += _inline("UPLINKS", _uplinks(view))
    lines += _inline("FIELDS", _fields(view))
    lines += _inline("CALLDOWNS", _calldowns(view))
    lines += _inline("STRIKES", _strikes(view))
    lines += _inline("DROPS", _drops(view))
    if observation.heard:
        lines.append(f"ENEMY RADIO (the enemy's own words, which may be false): {observation.heard}")
    lines += _block("NOTES", observation.notes.splitlines())
    return "\n".join(lines)


def opening_call(view: View) -> str:
    if not view.rules.openers:
        return "There are no openers: end this round with your plan in notes. Orders start in round 1."
    openers = ", ".join(view.rules.openers)
    return f"Pick your opener ({openers}) and end the round. Other orders start in round 1."


def _block(title: str, lines: Iterable[str]) -> list[str]:
    indented = [f"  {line}" for line in lines]
    return [title, *indented] if indented else []


def _inline(title: str, parts: list[str]) -> list[str]:
    return [f"{title} {'; '.join(parts)}"] if parts else []


def _unrepeated(news: list[Event]) -> list[Event]:
    """What was lost was also attacked."""
    lost = {event.id for event in news if event.what == "lost"}
    return [event for event in news if event.what != "attacked" or event.id not in lost]


def _repeats(view: View) -> list[str]:
    return [f"{kind} at #{producer}" if producer else kind for kind, producer in view.repeats]


def _outcomes(outcomes: list[str]) -> list[str]:
    return outcomes if len(outcomes) <= 20 else [*outcomes[:20], f"and {len(outcomes) - 20} more"]


def _seconds(ticks: int) -> str:
    return f"{-(-ticks // TICKS_PER_SECOND)}s"


def _health(percent: int) -> str:
    return f" {percent}%" if percent < 100 else ""


def _work(own: Own) -> str:
    """A producer's queue and rally point."""
    if not own.kind.makes or not (own.kind.size or own.anchored):
        return ""
    runs = [(name, len(list(run))) for name, run in groupby(own.queue)]
    queue = ", ".join(f"{name} x{count}" if count > 1 else name for name, count in runs)
    rally = f" rally {own.rally[0]},{own.rally[1]}" if own.rally else ""
    return rally + (f" queue {queue} (next in {_seconds(own.ready_in)})" if queue else " queue empty")


def _building(own: Own) -> str:
    stunned = f" stunned {_seconds(own.stunned)}" if own.stunned else ""
    return f"#{own.id} {own.kind.name} {own.x},{own.y}{_health(own.hp)}{stunned}{_work(own)}"


def _construction(view: View) -> list[str]:
    parts, ready = [], view.tick
    for site in view.construction:
        ready += site.ready_in
        at = f" at {site.at[0]},{site.at[1]}" if site.at else ""
        parts.append(f"{site.kind.name}{at} ready {clock(ready + 9)}")
    return parts


def doing(unit: Own) -> str:
    """A unit's order in words."""
    if unit.anchored:
        return "anchored"
    if unit.fleeing:
        return "fleeing a raid"
    if unit.order == "attack" and not unit.target:
        return "attack, target dead or out of sight"
    if unit.target:
        return f"{unit.order} #{unit.target}"
    return f"{unit.order} {unit.goal[0]},{unit.goal[1]}" if unit.goal else unit.order


def _units(units: list[Own]) -> list[str]:
    groups: dict[tuple[str, str], list[Own]] = {}
    for unit in sorted(units, key=lambda unit: unit.kind.name):
        state = (", fighting" if unit.kind.armed else ", under fire") if unit.fighting else ""
        prefer = f", prefer {' '.join(unit.prefer)}" if unit.prefer else ""
        groups.setdefault((unit.kind.name, doing(unit) + prefer + state), []).append(unit)
    return [f"{kind} x{len(group)} {order}{_members(group)}" for (kind, order), group in groups.items()]


def _members(group: list[Own]) -> str:
    named = [unit for unit in group if not _at_work(unit) or unit.hp < 100 or unit.stunned]
    if not named:
        return ""
    return f"{', among them' if len(named) < len(group) else ''}: {'; '.join(map(_unit, named))}"


def _at_work(unit: Own) -> bool:
    return unit.order == "harvest" and not unit.fighting and not unit.fleeing


def _unit(unit: Own) -> str:
    where = "" if _at_work(unit) or (unit.order == "aboard" and not unit.fighting) else f" {unit.x},{unit.y}"
    marks = [
        f"★{unit.rank}" if unit.rank else "",
        f"stunned {_seconds(unit.stunned)}" if unit.stunned else "",
        f"carrying {' '.join(f'#{number}' for number in unit.cargo)}" if unit.cargo else "",
        ("lifted" if unit.flying else "awaiting lift") if unit.lifters else "",
    ]
    return " ".join([f"#{unit.id}{where}{_health(unit.hp)}", *filter(None, marks)]) + _work(unit)


def _enemies(enemies: list[Enemy]) -> list[str]:
    kinds: dict[str, list[str]] = {}
    for enemy in sorted(enemies, key=lambda enemy: enemy.kind.name):
        lifted = enemy.flying and enemy.kind.moves != "air"
        state = " anchored" if enemy.anchored else " lifted" if lifted else ""
        health = (f" {enemy.hp}%" if enemy.in_sight else "") if enemy.kind.size else _health(enemy.hp)
        kinds.setdefault(enemy.kind.name, []).append(f"#{enemy.id} {enemy.x},{enemy.y}{health}{state}")
    return [f"{kind} x{len(seen)}: {'; '.join(seen)}" for kind, seen in kinds.items()]


def _uplinks(view: View) -> list[str]:
    taking = {
        "ours": ", we are taking it",
        "theirs": ", they are taking it",
        "contested": ", contested",
        None: "",
    }
    return [
        f"#{link.id} {link.x},{link.y} {link.owner or 'free'}{taking[link.taking]}{_bar(link)}"
        for link in view.uplinks
    ]


def _bar(link: UplinkView) -> str:
    """Left out where the owner says it all."""
    at_rest = {"ours": 100, "theirs": -100, None: 0}[link.owner]
    return "" if link.bar in (None, at_rest) else f", bar {link.bar}"


def _fields(view: View) -> list[str]:
    """Only those known to have been mined: the briefing lists them all as they began."""
    board = view.board
    return [
        f"{field.x},{field.y} {_left(field)}{', raided' * field.raided}"
        for field, tiles in zip(view.fields, board.fields, strict=True)
        if field.raided or any(view.ore[tile] != board.ore[tile] for tile in tiles)
    ]


def _left(field: Field) -> str:
    return f"{field.left} {'left' if field.in_sight else 'when last seen'}" if field.left else "dry"


def _calldowns(view: View) -> list[str]:
    parts = []
    for name, rule in view.rules.calldowns.items():
        if view.meter >= rule.meter:
            ready = view.calldowns[name]
            parts.append(f"{name} ready" if ready <= view.tick else f"{name} at {clock(ready + 9)}")
    return parts


def _strikes(view: View) -> list[str]:
    return [
        f"{'our' if strike.ours else 'ENEMY'} {strike.kind} lands on {strike.x},{strike.y} "
        + (f"in {_seconds(strike.lands - view.tick)}" if strike.lands > view.tick else "as this round starts")
        for strike in view.strikes
    ]


def _drops(view: View) -> list[str]:
    return [
        f"{drop.x},{drop.y} {drop.prize} "
        + (f"lands {clock(drop.lands)}" if drop.lands > view.tick else f"until {clock(drop.ends)}")
        for drop in view.drops
    ]
