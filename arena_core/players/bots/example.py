"""A small bot to start from: mine, build up, take the nearest Uplink, then attack with one big army.

`RULES` and `MAP` are given to every bot. Variables keep their values from round to round.
"""

HARVESTERS = 14
BUILD_ORDER = ["depot", "fab-plant", "tech-lab", "fab-plant", "depot", "depot"]  # one for each minute
MIX = {"stinger": 5, "lancer": 2, "flak-crawler": 2}  # in units
ATTACK_AT, RETREAT_AT = 7000, 2000  # what the army is worth

memory = {"attacking": False, "built": 0}


def cost(kind):
    return (RULES["units"].get(kind) or RULES["buildings"][kind])["cost"]


def shopping_list(view):
    """What it wants, most urgent first, as (kind, order)."""
    wanted = []
    owned = [thing["kind"] for thing in view["units"] + view["buildings"]]
    idle = [building for building in view["buildings"] if not building["queue"]]
    if owned.count("harvester") < HARVESTERS and any(building["kind"] == "hq" for building in idle):
        wanted.append(("harvester", {"produce": "harvester"}))
    if memory["built"] < min(len(BUILD_ORDER), view["tick"] // 600 + 1) and not view["construction"]:
        kind = BUILD_ORDER[memory["built"]]
        wanted.append((kind, {"build": kind}))
    for building in idle:
        if building["kind"] == "fab-plant":
            kinds = [kind for kind in MIX if "tech-lab" in owned or kind != "lancer"]
            kind = min(kinds, key=lambda kind: (owned.count(kind) + 1) / MIX[kind])
            wanted.append((kind, {"produce": kind, "producer": building["id"]}))
    return [(kind, order) for kind, order in wanted if kind in RULES["units"] or kind in RULES["buildings"]]


def destination(view, worth):
    memory["attacking"] = worth >= (RETREAT_AT if memory["attacking"] else ATTACK_AT)
    if memory["attacking"]:
        return view["enemy_start"]
    x, y = MAP["start"]

    def distance(thing):
        return abs(thing["x"] - x) + abs(thing["y"] - y)

    raiders = [enemy for enemy in view["enemies"] if distance(enemy) < 22]
    uplinks = [uplink for uplink in view["uplinks"] if not uplink["island"]]
    nearest = min(raiders or uplinks or [{"x": x + 5, "y": y - 5}], key=distance)
    return [nearest["x"], nearest["y"]]


def play(view):
    if view["round"] == 0:
        return [{"opener": "industry"}]
    orders = []
    scrap = view["scrap"]
    for kind, order in shopping_list(view):
        scrap -= cost(kind)
        if scrap >= 0:
            orders.append(order)
            memory["built"] += int("build" in order)
    army = [unit for unit in view["units"] if RULES["units"][unit["kind"]]["weapons"]]
    if army:
        orders.append(
            {"attack_move": ["army"], "to": destination(view, sum(cost(unit["kind"]) for unit in army))}
        )
    if "hammer" in view["calldowns"] and view["calldowns"]["hammer"]["ready"]:
        orders.append({"calldown": "hammer", "at": view["enemy_start"]})
    return orders
