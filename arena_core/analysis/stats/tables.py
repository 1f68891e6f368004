"""The tables of `stats`: each a list of flat rows, so that text, JSON and CSV all say the same."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple, TypeVar

from arena_core.analysis.copies import copies_note, each_once
from arena_core.analysis.figures import Figures, total_cost
from arena_core.analysis.pools import mirror_pairs
from arena_core.analysis.prices import Prices
from arena_core.analysis.score import score_of
from arena_core.analysis.stats.conduct import Conduct
from arena_core.records.identity import is_sealed, labels, unsealed_note
from arena_core.records.schema import COLOURS, Colour, RecordWithLog, other
from arena_core.records.summary import Summary
from arena_core.text import TICKS_PER_SECOND, counted, one_line

Row = dict[str, Any]
Shape = TypeVar("Shape", bound=RecordWithLog)


class _Side(NamedTuple):
    battle: Summary
    colour: Colour
    opener: str
    figures: Figures

    @property
    def key(self) -> str:
        return self.battle.players[self.colour].key


class Stats:
    """With `prices`, the models that they name are priced anew."""

    def __init__(self, prices: Prices | None = None) -> None:
        self._prices = prices
        self._battles: list[Summary] = []
        self._sides: list[_Side] = []
        self._conduct: dict[str, Conduct] = defaultdict(Conduct)
        self._copies: list[Summary] = []

    def read(self, found: Iterable[tuple[Path, Shape]]) -> Iterator[tuple[Summary, Shape]]:
        """Count each battle once, and hand on its record."""
        summaries = ((Summary.of(record, path), record) for path, record in found)
        for battle, record in each_once(summaries, self._copies.append):
            self._battles.append(battle)
            for colour in COLOURS:
                figures = Figures.of(record, colour, self._prices)
                side = _Side(battle, colour, one_line(record.openers.get(colour) or "none"), figures)
                self._sides.append(side)
                self._conduct[side.key].add(record, colour, figures)
            yield battle, record

    def names(self) -> dict[str, str]:
        """What the tables call each player, by its key."""
        return labels(side.battle.players[side.colour] for side in self._sides)

    def summary(self) -> Row:
        ends = [battle.end for battle in self._battles if battle.end]
        lengths = sorted(end.tick / TICKS_PER_SECOND for end in ends if end.winner)
        return {
            "battles": len(self._battles),
            "finished": len(ends),
            "draws": sum(end.is_result for end in ends) - len(lengths),
            "reasons": dict(sorted(Counter(end.reason for end in ends).items())),
            "shortest_seconds": min(lengths, default=None),
            "median_seconds": median(lengths) if lengths else None,
            "longest_seconds": max(lengths, default=None),
        }

    def notes(self) -> list[str]:
        """What a reader should know before comparing the figures."""
        battles = self._battles
        notes = copies_note(len(self._copies))
        if unfinished := sum(battle.end is None for battle in battles):
            notes.append(f"{counted(unfinished, 'unfinished battle')}: counted in everything but results.")
        if drills := sum(battle.oddity == "drill" for battle in battles):
            notes.append(f"{counted(drills, 'drill')}: counted in everything but results.")
        if stopped := sum(battle.oddity == "stopped" for battle in battles):
            notes.append(
                f"{counted(stopped, 'battle')} that a bench stopped: counted in everything but results."
            )
        for oddity in "branched", "upgraded", "handicapped", "changed":
            if number := sum(battle.oddity == oddity for battle in battles):
                notes.append(f"Includes {counted(number, oddity + ' battle')}, which `ratings` leaves out.")
        rules = {battle.conditions.unprompted() for battle in battles}
        if len(rules) > 1 or len({battle.conditions for battle in battles if battle.conditions.prompt}) > 1:
            notes.append("These battles differ in rules, prompt or timing; `ratings` keeps such apart.")
        return notes + unsealed_note(player.kind for battle in battles for player in battle.players.values())

    def tables(self) -> dict[str, list[Row]]:
        self._sides.sort(key=lambda side: (side.battle.created, side.battle.id, side.colour))
        names = self.names()
        pairs = self.pair_numbers()
        players = sorted(self._players(names), key=lambda row: (-(row["score"] or 0), row["player"]))
        rank = {row["player"]: number for number, row in enumerate(players)}
        names = dict(sorted(names.items(), key=lambda item: rank[item[1]]))
        return {
            "battles": [_battle_row(side, names, pairs[side.battle.path]) for side in self._sides],
            "players": players,
            "colours": list(self._split("colour", lambda side: side.colour, names)),
            "maps": list(self._split("map", lambda side: one_line(side.battle.map), names)),
            "openers": list(self._split("opener", lambda side: side.opener, names)),
            "minutes": _with_unit_columns(
                [row for key, name in names.items() for row in _minutes(name, self._conduct[key])]
            ),
            "mistakes": [row for key, name in names.items() for row in _mistakes(name, self._conduct[key])],
        }

    def pair_numbers(self) -> dict[Path | None, int]:
        """A number for each battle, by its path, which it shares with its twin in a mirror pair."""
        pairs = mirror_pairs(battle for battle in self._battles if battle.oddity != "branched")
        pairs += [[battle] for battle in self._battles if battle.oddity == "branched"]
        pairs.sort(key=lambda pair: min((battle.created, battle.id) for battle in pair))
        return {battle.path: number for number, pair in enumerate(pairs, 1) for battle in pair}

    def _players(self, names: dict[str, str]) -> Iterator[Row]:
        pairs: dict[str, list[list[float]]] = defaultdict(list)
        for twins in mirror_pairs(battle for battle in self._battles if battle.result):
            points = defaultdict(list)
            for battle in twins:
                for colour in COLOURS:
                    points[battle.players[colour].key].append(battle.points(colour))
            for key, pair in points.items():
                pairs[key].append(pair)
        kinds = {side.key: side.battle.players[side.colour].kind for side in self._sides}
        for key, name in names.items():
            score = score_of(pairs[key])
            results = asdict(score) | ({} if score.battles else dict.fromkeys(["score", "low", "high"]))
            totals = _totals(self._conduct[key], score.wins)
            yield {
                "player": name,
                "kind": kinds[key],
                "games": score.battles,
                **results,
                **totals,
                "sealed": is_sealed(kinds[key]),
            }

    def _split(self, heading: str, value: Callable[[_Side], str], names: dict[str, str]) -> Iterator[Row]:
        """Results for each value: everyone's, with no player named, and then each player's."""
        groups: dict[str, dict[str | None, list[_Side]]] = defaultdict(lambda: defaultdict(list))
        for side in self._sides:
            # A branch's opener was picked by the player of the battle that it came from.
            if side.battle.result and (heading, side.battle.oddity) != ("opener", "branched"):
                groups[value(side)][None].append(side)
                groups[value(side)][side.key].append(side)
        for name, by_player in sorted(groups.items()):
            for key in [None, *names]:
                if sides := by_player.get(key):
                    yield {heading: name, "player": key and names[key], **_results(sides)}


def _results(sides: list[_Side]) -> Row:
    points = [side.battle.points(side.colour) for side in sides]
    lengths = [end.tick / TICKS_PER_SECOND for side in sides if (end := side.battle.end) and end.winner]
    return {
        "games": len(points),
        "wins": points.count(1),
        "draws": points.count(0.5),
        "losses": points.count(0),
        "score": sum(points) / len(points),
        "median_seconds": median(lengths) if lengths else None,
    }


def _totals(conduct: Conduct, wins: int) -> Row:
    def total(name: str) -> Any:
        values = [getattr(figures, name) for figures in conduct.battles]
        return None if None in values else sum(values)

    seconds = total("seconds")
    cost = total_cost(figures.cost for figures in conduct.battles)
    return {
        **{name: total(name) for name in ("rounds", "orders", "syntax", "rule", "fog")},
        # A refusal that only fog explains is no mistake of the player's.
        "refusal_rate": (total("syntax") + total("rule")) / total("orders") if total("orders") else None,
        "faults": dict(sorted(conduct.faults.items(), key=lambda item: (-item[1], item[0]))),
        "seconds": seconds and round(seconds, 3),
        "seconds_per_round": seconds and round(seconds / total("rounds"), 3) if total("rounds") else None,
        "longest_round_seconds": None if seconds is None else conduct.longest_round,
        **{name: total(name) for name in ("input", "cached", "output")},
        "cost": cost,
        "cost_per_battle": None if cost is None else cost / len(conduct.battles),
        "cost_per_win": cost / wins if wins and cost is not None else None,
        "possibly_spent": total_cost(figures.possibly_spent for figures in conduct.battles),
    }


def _battle_row(side: _Side, names: dict[str, str], pair: int) -> Row:
    figures = side.figures._asdict()
    battle, end = side.battle, side.battle.end
    return {
        "battle": one_line(battle.id),
        "map": one_line(battle.map),
        "seed": battle.seed,
        "colour": side.colour,
        "player": names[side.key],
        "opponent": names[battle.players[other(side.colour)].key],
        "opener": side.opener,
        "result": battle.result and {1: "win", 0.5: "draw", 0: "loss"}[battle.points(side.colour)],
        "reason": end and end.reason,
        "length_seconds": end and end.tick / TICKS_PER_SECOND,
        # Scripts may read the columns by position, so newer ones come last.
        **{name: figures.pop(name) for name in Figures._fields[: Figures._fields.index("responses")]},
        "record": battle.path and one_line(str(battle.path)),
        **figures,
        "edition": battle.edition,
        "conditions": battle.conditions.describe(battle.mutators),
        "pair": pair,
    }


def _minutes(name: str, conduct: Conduct) -> Iterator[Row]:
    for minute, forces in sorted(conduct.minutes.items()):
        mix = sorted(forces.units.items(), key=lambda item: (-item[1], item[0]))
        means = {
            figure: round(getattr(forces, figure) / forces.battles, 2)
            for figure in ("army", "scrap", "income", "uplinks")
        }
        units = {one_line(kind): round(number / forces.battles, 2) for kind, number in mix if number}
        yield {"player": name, "minute": minute, "battles": forces.battles, **means, "units": units}


def _with_unit_columns(rows: list[Row]) -> list[Row]:
    """A column for each kind of unit that anyone fielded, such as `units_stinger`."""
    kinds = sorted({kind for row in rows for kind in row["units"]})
    return [row | {f"units_{kind}": row["units"].get(kind, 0) for kind in kinds} for row in rows]


def _mistakes(name: str, conduct: Conduct) -> Iterator[Row]:
    for wording, times in sorted(conduct.mistakes.items(), key=lambda item: (-item[1], item[0]))[:5]:
        refusal, message = conduct.examples[wording]
        yield {"player": name, "times": times, "class": refusal, "example": message}
