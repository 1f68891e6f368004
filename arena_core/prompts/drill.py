"""What a player reads in a drill. The briefing is the same for them all, so that providers cache it once.

All that is one drill's own, its map included, is therefore in each observation.
"""

from typing import Any, Final

from arena_core.prompts.briefing import common_sections, map_passage, passage_text, sections_text
from arena_core.prompts.observation_text import as_text
from arena_core.prompts.replies import NO_MORE_CALLS
from arena_core.prompts.rulebook import Passage
from arena_core.staged.model import DrillInfo, Earnings, Scoring
from arena_core.text import TICKS_PER_SECOND
from arena_core.view.model import Observation, View

_OPENING: Final[Passage] = [
    "This is a drill: a staged position of a few rounds, with one goal. Nobody wins it. You earn points, "
    "which are counted once, when the last round ends. Doing nothing scores 0, and a very good solution 100. "
    "Each observation gives the goal, the points, the length of a round, the orders allowed and the map.",
    "Round 1 starts at 0:00. Both sides' orders take effect together as a round starts, and you can do "
    "nothing more until the next. A unit has one order at a time, and keeps it until it is done or replaced. "
    "Units start idle, and harvesters empty and at work. The enemy gives no orders but "
    "those that the goal tells of, and gives them once, at 0:00.",
    "Places are whole tiles, in what you see and in what you order: a fraction is dropped. An order that is "
    "accepted for a calldown cannot be taken back.",
    "Health is shown rounded up. A unit stands up to 0.2 tiles from its tile's middle, across and down. A "
    "range runs from middle to middle, plus half the width of a building that is shot at. A new unit appears "
    "on the nearest free tile to its producer's south-east tile, which an aircraft may take itself. An "
    "Uplink is 2 by 2, and its position is its top-left tile.",
    "A ground unit picks its way 8 tiles at a time, along rows, columns and diagonals, and cuts no corner of "
    "impassable ground. If its goal is within 8 tiles as the crow flies and the direct line is clear, it "
    "goes diagonally and then straight. If not, it takes the quickest way, diagonal steps first, to any "
    "tile of the goal's square on a grid of 6 by 6 tiles from 0,0, and picks again there.",
    "Of the armed enemies in its range, a unit left to itself shoots the one with the least of: 8 times its "
    "percent of health, plus 20 times its distance squared, less 10 times the percent of damage that its "
    "armour takes. It looks again every 2 s while it stands, and when that one dies or leaves its range. "
    "While a unit chases an enemy that is out of range, it shoots at whatever else is in range. An "
    "attack_move leaves an enemy that is in reach, even a turret, only for one that it ranks higher; to "
    "break off, use move or attack. Splash harms all enemies that the weapon can hit, in the air and on the "
    "ground. A unit that is due as a round ends is ready for the next.",
    "An idle or holding unit with no armed enemy in range really shoots 1.5 tiles further, at any unit that "
    "is firing. Nothing fires during a move. An attack drives toward the enemy's own tile, however far round "
    "that is, until it is in range. Turrets pick their own targets. An HQ has no cost, and earns no points. "
    "A unit that dies of its first hit calls no neighbour to help.",
    "The map lists each field as if it were full. FIELDS has what is really left in those that are not.",
    "wait skips rounds while all orders go on, unless something wakes you. Your notes are shown back to you "
    "alone, each turn. Your radio line goes to the audience only.",
]


def drill_briefing(view: View) -> str:
    rules = view.rules
    with_fog = rules.model_copy(update={"fog": rules.fog.model_copy(update={"enabled": True})})
    sections = {"Battle Drones": _OPENING, **common_sections(view, with_fog)}
    del sections["Start"]
    return sections_text(sections)


def drill_facts(drill: DrillInfo, view: View, earns: bool) -> dict[str, Any]:
    """As the JSON of an observation has them."""
    terms = [f"Each round is {view.round_ticks / TICKS_PER_SECOND:g} s."]
    terms += [] if view.rules.fog.enabled else ["There is no fog here."]
    terms += [] if earns else ["Nothing earns scrap here."]
    return {
        "name": drill.name,
        "terms": " ".join([*terms, f"Orders allowed: {', '.join(drill.verbs)}."]),
        "goal": drill.goal,
        "points": points_text(drill.scoring, view.rules.uplinks.radius),
        "map": passage_text(map_passage(view)),
    }


def with_drill(observation: str, facts: dict[str, Any], view: View) -> str:
    """The text of an observation, with the drill after its first line."""
    header, _, rest = observation.partition("\n")
    lines = [f"{title.upper()} {facts[title]}" for title in ("goal", "points", "map")]
    if working := [f"#{unit.id} {unit.x},{unit.y}" for unit in view.units if unit.order == "harvest"]:
        lines.append(f"HARVESTERS AT WORK {'; '.join(working)}")
    return "\n".join([header, f"DRILL {facts['terms']}", *lines, rest])


def points_text(scoring: Scoring, uplink_radius: float) -> str:
    parts = {
        f"{scoring.uplinks} for each Uplink that has a unit of yours within {uplink_radius:g} tiles of its "
        "middle at the end (it need not be captured)": scoring.uplinks,
        "the scrap that you have in hand at the end": scoring.scrap,
        "the full cost of each enemy that you destroy (damage alone earns nothing)": scoring.destroyed
        == "whole",
        "each enemy's cost times the share of its full health that you take off": scoring.destroyed
        == "health",
    }
    less = {
        "whole": "the full cost of each unit and building that you lose",
        "health": "the cost of each of your units and buildings times the share of health that it loses",
        None: "",
    }[scoring.lost]
    gains = ", plus ".join(text for text, counts in parts.items() if counts)
    return f"{gains}, less {less}." if gains and less else f"{gains}." if gains else f"minus {less}."


def drill_result(drill: DrillInfo) -> str:
    got = "no points, having given up" if drill.points is None else f"{drill.points} points"
    return (
        f"{drill.score or 0:.0f} of 100, with {got}; doing nothing gets {drill.idle} and the reference "
        f"{drill.reference}"
    )


def drill_over(drill: DrillInfo, earnings: Earnings, last: Observation) -> str:
    """The score, its parts, and what a further round would have shown: the fog is not lifted."""
    lines = [f"The drill is over. You scored {drill_result(drill)}."]
    if drill.points is not None:
        lines += [f"POINTS {_points_earned(drill, earnings, last.view)}", *as_text(last).split("\n")[1:]]
    return "\n".join([*lines, NO_MORE_CALLS])


def _points_earned(drill: DrillInfo, earnings: Earnings, view: View) -> str:
    parts, reached = earnings
    missed = " ".join(f"#{link.id}" for link, has in zip(view.uplinks, reached, strict=True) if not has)
    causes = {
        "uplinks": f"{sum(reached)} of {len(reached)} Uplinks{f' (no unit at {missed})' if missed else ''}",
        "scrap": "scrap in hand",
        "destroyed": "enemies destroyed" if drill.scoring.destroyed == "whole" else "damage done",
        "lost": "your losses" if drill.scoring.lost == "whole" else "damage taken",
    }
    return "; ".join(f"{points} for {causes[part]}" for part, points in parts.items())
