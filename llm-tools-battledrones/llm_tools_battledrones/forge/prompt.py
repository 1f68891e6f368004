"""What the forge tells a model. Each request stands alone, so that a long forge costs no more a version."""

import json
from contextlib import closing

from arena_core.battle.engine import Engine
from arena_core.battle.new import new_record
from arena_core.players.limits import MEGABYTES, PRINTED_CHARACTERS, SECONDS
from arena_core.prompts.briefing import briefing
from llm_tools_battledrones.forge.battles import ForgePlan
from llm_tools_battledrones.forge.versions import Version, best_of

_TASK = """\
Write a bot that plays Battle Drones, a real-time strategy game, to win. It will practise against \
{opponents}; you will hear how it did and may revise it. The best version is then rated on random maps \
that it has never played, so it must not rely on the map below, which is only an example.

Answer with the whole bot in one ```python block. It defines `def play(view):`, which is called once a \
round and returns a list of orders, each a dict as under ORDERS. In round 0 only an opener may be ordered. \
Top-level variables keep their values between rounds. A round in which the bot raises, runs for over \
{seconds:g} s, uses over {megabytes} MB or returns something else loses its orders. The first {printed} \
characters that it prints in a round are kept.

It runs in a sandbox with a subset of Python: no files, network or clock. It has classes, math, random, \
collections, itertools, functools, json, re, dataclasses, bisect and statistics. It lacks `yield`, \
`del d[k]` (use `d.pop(k)`), `next()` on a generator expression, `@property`, `@staticmethod`, subclasses \
of `Exception`, heapq, enum, operator, `OrderedDict` and `cmp_to_key`.

`view` in round 1:
{view}
`hp` is in percent and `tick` in tenths of a second. `enemies` (units in sight) and `enemy_buildings` (as \
last seen, with `in_sight`) have id, kind, x, y and hp. Where they apply, a unit also has `to`, `target`, \
`rank`, `cargo`, `stunned`, `anchored` and `lifted`. An Uplink's owner is "ours", "theirs" or None. `drops` \
have x, y, prize, lands and ends; `strikes` kind, x, y, lands and ours.

The global `MAP` has width, height, rows (a string of terrain for each y), start and uplinks. The global \
`RULES` has the figures below; for instance RULES["units"][{unit!r}] is
{figures}
and RULES["buildings"] and RULES["calldowns"] are alike.

What follows is the briefing that a player gets. A bot has no notes or radio, and gets `view`, not text.

{briefing}"""


def commission(plan: ForgePlan) -> str:
    """The system prompt."""
    record = new_record("seat", "scripted", plan.settings, plan.rules)
    with closing(Engine(record)) as engine:
        engine.play_round()
        seat = engine.seats["blue"]
        units = record.rules.units
        name = next((name for name, unit in units.items() if unit.weapons), next(iter(units)))
        return _TASK.format(
            opponents=", ".join(opponent.player for opponent in plan.opponents),
            seconds=SECONDS,
            megabytes=MEGABYTES,
            printed=PRINTED_CHARACTERS,
            view=seat.observation("json"),
            unit=name,
            figures=json.dumps(units[name].model_dump()),
            briefing=briefing(seat.view()),
        )


def revision(versions: list[Version]) -> str:
    """The request for the next version: every score, the best version, and the latest in full."""
    if not versions:
        return "Write version 1."
    latest, best = versions[-1], best_of(versions)
    parts = ["\n".join(f"Version {version.number}: {version.practice}" for version in versions)]
    if best and best is not latest:
        parts.append(f"The best so far is version {best.number}:\n```python\n{best.source}```")
    parts.append(f"The latest is version {latest.number}:\n```python\n{latest.source}```")
    if latest.practice and latest.practice.report:
        parts.append(f"Its practice battles, defeats first:\n\n{latest.practice.report}")
    return "\n\n".join([*parts, f"Write version {latest.number + 1}, whole."])
