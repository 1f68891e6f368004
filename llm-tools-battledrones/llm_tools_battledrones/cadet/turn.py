"""One round of cadet's. All that it remembers is in its notes, which it reads back like any model."""

import re
from collections import Counter
from typing import Any

from llm_tools_battledrones.cadet import army
from llm_tools_battledrones.cadet.army import ArmyPlan, Stance
from llm_tools_battledrones.cadet.handbook import Handbook
from llm_tools_battledrones.cadet.situation import Situation
from llm_tools_battledrones.cadet.spending import Shopping

OPENER = "industry"
AIR_SEEN = "They have aircraft, so I am buying more that can shoot up."
PLANS: dict[Stance, str] = {
    "gather": "gather at",
    "uplink": "take the Uplink at",
    "defend": "drive off the enemy at",
    "raid": "raid their harvesters at",
    "attack": "attack their base at",
    "search": "search for what is left of them at",
}
RADIO: dict[Stance, str] = {
    "gather": "Massing at {goal}. We move when the army is ready.",
    "uplink": "Sending {count} to take the Uplink at {goal}.",
    "defend": "Enemy at our gates! All units to {goal}.",
    "raid": "{count} off to pay their harvesters a visit.",
    "attack": "{count} rolling out. Next stop: their base.",
    "search": "Nobody home. Searching round {goal}.",
}
CALLS = {"hammer": "Sky Hammer away!", "droppod": "Drop pod inbound.", "emp": "EMP! Lights out."}


def play(book: Handbook, now: Situation) -> dict[str, Any]:
    """The arguments of `end_round`."""
    if now.round == 0:
        return {
            "orders": [{"opener": OPENER}] if OPENER in book.openers else [],
            "notes": "Grow the economy, hold the near Uplinks, then attack with one big army.",
            "radio": "Cadet reporting. Scrap first, shooting later.",
        }
    last = _last_plan(now.notes)
    plan = army.decide(book, now, last)
    air_seen = AIR_SEEN in now.notes or any(
        book.kinds[enemy.kind].moves == "air" and book.kinds[enemy.kind].armed for enemy in now.enemies
    )
    shopping = Shopping(book, now, air_seen, in_danger=plan.stance == "defend")
    calls = army.call_down(book, now)
    orders = [*shopping.orders, *army.march(book, now, plan, last), *army.land(book, now), *calls]
    if idle := [f"#{unit.id}" for unit in now.units if book.kinds[unit.kind].mines and unit.order == "idle"]:
        orders.append({"harvest": idle})

    fighters = army.fighters(book, now)
    goal = "{},{}".format(*plan.goal)
    notes = [
        f"Plan: {PLANS[plan.stance]} {goal}.",
        f"Army: {_listed([unit.kind for unit in fighters])}, worth {army.worth(book, fighters)}.",
        f"I attack once it is worth {army.STRIKE_FORCE}." if plan.stance in ("gather", "uplink") else "",
        f"Buying: {_listed(shopping.bought)}." if shopping.bought else "",
        AIR_SEEN if air_seen else "",
    ]
    arguments = {"orders": orders, "notes": "\n".join(filter(None, notes))}
    if calls:
        arguments["radio"] = CALLS[calls[0]["calldown"]]
    elif last and last.stance in ("attack", "raid") and plan.stance in ("gather", "uplink"):
        arguments["radio"] = f"That {last.stance} is over. Falling back to {goal} to rebuild."
    elif last is None or plan.stance != last.stance:
        count = f"{len(fighters)} unit{'s' * (len(fighters) != 1)}"
        arguments["radio"] = RADIO[plan.stance].format(goal=goal, count=count)
    elif "tech-lab" in shopping.bought:
        arguments["radio"] = "Tech-lab going up. Heavier metal is on its way."
    return arguments


def _last_plan(notes: str) -> ArmyPlan | None:
    for stance, words in PLANS.items():
        if found := re.match(rf"Plan: {words} (\d+),(\d+)", notes):
            return ArmyPlan(stance, (int(found[1]), int(found[2])))
    return None


def _listed(kinds: list[str]) -> str:
    return ", ".join(f"{count} {kind}" for kind, count in Counter(kinds).most_common()) or "none"
