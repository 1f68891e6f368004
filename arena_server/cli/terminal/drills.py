"""The list of drills, and players' scores in them."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any, Final

from rich.console import Console

from arena_core.analysis.figures import total_cost
from arena_core.analysis.skills import DrillScore, SkillScores, lead_over, skill_scores
from arena_core.drills import find_drill
from arena_core.editions import EDITION
from arena_core.records.identity import marked, unsealed_note
from arena_core.records.summary import Summary
from arena_core.text import counted, dollars
from arena_server.cli.options import command_line, echo_json
from arena_server.cli.terminal.tables import Cell, console, say, table, whiskers

WORST: Final = 3
WHISKERS: Final = 26  # characters


def list_drills(names: Sequence[str], as_json: bool) -> None:
    keys = ("name", "skill", "rounds", "about")
    rows = [{key: getattr(find_drill(name), key) for key in keys} for name in names]
    if as_json:
        echo_json(rows)
    else:
        console().print(table(keys, [list(map(str, row.values())) for row in rows], (0, 1, 3), rows))


def show_scores(
    screen: Console, records: Mapping[str, Sequence[Summary]], planned: int, as_json: bool
) -> None:
    """`records` has each player's finished drills, by its name. Two players are compared as well."""
    scores = {player: skill_scores(own) for player, own in records.items()}
    for player, own in records.items():
        if score := scores[player]:
            _show_player(screen, player, score, own, planned)
    lead = lead_over(*records.values()) if len(records) == 2 else None
    if lead:
        _show_lead(screen, lead, *records)
    if as_json:
        players = [
            {"player": player, "edition": EDITION, **scores_json(scores[player])}
            | {"planned": planned, "cost": _cost(own), "records": [record.path for record in own]}
            for player, own in records.items()
        ]
        echo_json(players[0] if len(players) == 1 else {"players": players, "lead": scores_json(lead)})


def scores_json(scores: SkillScores | None) -> dict[str, Any]:
    if scores is None:
        return dict.fromkeys(("score", "low", "high", "weakest")) | {
            "instances": 0,
            "skills": {},
            "drills": {},
        }
    parts = asdict(scores)
    return {**parts.pop("overall"), "weakest": scores.weakest, **parts}


def _cost(records: Sequence[Summary]) -> float | None:
    return total_cost(record.cost["blue"] for record in records)


def _show_player(
    screen: Console, player: str, scores: SkillScores, own: Sequence[Summary], planned: int
) -> None:
    overall, kind, cost = scores.overall, own[0].players["blue"].kind, _cost(own)
    part = f" of {planned:,}" if overall.instances < planned else ""
    say(
        screen,
        f"{marked(player, kind)} scores {overall.score:.0f} of 100 ({_range(overall)}) over "
        f"{counted(overall.instances, 'instance')}{part}{f', for {dollars(cost)}' if cost else ''}.",
        "bold",
    )
    print_skills(screen, player, scores, "score", 0)
    if scores.weakest:
        say(screen, f"Its weakest skill is {scores.weakest}.")
    elif len(scores.skills) > 1 and overall.score < 100:
        say(screen, "No skill is clearly its weakest; --only and a larger --each narrow the intervals.")
    for note in unsealed_note([kind]):
        say(screen, note, "dim")
    missed = sorted((record for record in own if (record.score or 0) < 100), key=lambda r: r.score or 0)
    worst = list({record.map: record for record in reversed(missed)}.values())
    if worst:
        say(screen, "Its worst instances, to watch:")
    for record in sorted(worst, key=missed.index)[:WORST]:
        say(screen, f"  {record.score:3.0f}  {command_line('watch', record.path or record.id)}")
    say(screen)


def _show_lead(screen: Console, lead: SkillScores, first: str, second: str) -> None:
    overall = lead.overall
    ahead = first if overall.low > 0 else second if overall.high < 0 else None
    say(
        screen,
        f"On the {counted(overall.instances, 'instance')} that both played, {first} less {second} is "
        f"{overall.score:+.0f} ({_range(overall)}): {ahead or 'neither'} is clearly ahead.",
        "bold",
    )
    print_skills(screen, f"{first} less {second}", lead, "lead", -100)


def print_skills(screen: Console, player: str, scores: SkillScores, heading: str, least: int) -> None:
    rows: list[list[Cell]] = []
    data = []
    for skill, score in (scores.skills | {"overall": scores.overall}).items():
        drills = {name: one for name, one in scores.drills.items() if find_drill(name).skill == skill}
        low, middle, high = (
            (value - least) / (100 - least) for value in (score.low, score.score, score.high)
        )
        drawn = whiskers(low, middle, high, WHISKERS, screen.options.ascii_only)
        each = ", ".join(f"{name} {one.score:.0f}" for name, one in drills.items())
        rows.append([skill, f"{score.score:.0f}", _range(score), drawn, each])
        data.append({"player": player, "skill": skill, "drill": None, **asdict(score)})
        data += [
            {"player": player, "skill": skill, "drill": name, **asdict(one)} for name, one in drills.items()
        ]
    screen.print(table(["skill", heading, "95% interval", "", "drills"], rows, (0, 3, 4), data))


def _range(score: DrillScore) -> str:
    return f"{round(score.low)} to {round(score.high)}"
