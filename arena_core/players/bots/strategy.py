"""A simple strategy, which follows its PLAN whatever the enemy does. Times are seconds, and armies scrap.

`arena balance --parts exploits` searches for the plan that does best against the commanders.
"""

PLAN = {}

UNITS, BUILDINGS = RULES["units"], RULES["buildings"]
KINDS = {**UNITS, **BUILDINGS}
HOME = MAP["start"]
MINERS = [kind for kind in UNITS if UNITS[kind]["mines"]]
BUILDABLE = [kind for kind in BUILDINGS if BUILDINGS[kind]["buildable"]]
DEPOTS = [kind for kind in BUILDABLE if BUILDINGS[kind]["drop_off"]]
DEPOT_EVERY = 60
PATROL_EVERY = 4  # rounds

memory = {"wave": [], "worth": 0, "legs": [], "goals": {}, "posted": {}, "depots": 0, "towers": 0}


def at(thing):
    return [thing["x"], thing["y"]]


def apart(one, other):
    return ((one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2) ** 0.5


def nearest(things, tile):
    return min(things, key=lambda thing: apart(at(thing), tile))


def toward(start, goal, tiles):
    share = min(1, tiles / (apart(start, goal) or 1))
    return [round(start[axis] + (goal[axis] - start[axis]) * share) for axis in (0, 1)]


def middle(units):
    return at(nearest(units, [sorted([unit[axis] for unit in units])[len(units) // 2] for axis in "xy"]))


def worth(things):
    return sum([KINDS[thing["kind"]]["cost"] for thing in things])


def hits(kind, other):
    layer = "air" if KINDS[other].get("moves") == "air" else "ground"
    return any(layer in weapon["hits"] for weapon in KINDS[kind]["weapons"].values())


def lacking(kind, standing):
    """The buildings that it takes to make this kind, in the order in which to build them."""
    rule = KINDS[kind]
    needs = rule["needs"] + ([rule["built_at"]] if kind in UNITS else [])
    return [step for need in needs if need not in standing for step in [*lacking(need, standing), need]]


def next_building(view, standing):
    """The order for what is due, if anything is."""
    seconds = view["tick"] // 10
    wanted = [PLAN["first"]] + (list(PLAN["mix"]) if seconds >= PLAN["mix_at"] else [])
    for kind in wanted:
        for need in lacking(kind, standing):
            if need in BUILDABLE:
                return {"build": need}
    if DEPOTS and seconds >= PLAN["depots_at"] + DEPOT_EVERY * memory["depots"]:
        return {"build": DEPOTS[0]}
    if memory["towers"] < PLAN["towers"] and seconds >= PLAN["towers_at"]:
        if not PLAN["creep"]:
            return {"build": PLAN["tower"]}
        front = at(nearest(view["buildings"], view["enemy_start"]))
        return {"build": PLAN["tower"], "at": toward(front, view["enemy_start"], 4)}
    makers = [UNITS[kind]["built_at"] for kind in wanted if UNITS[kind]["built_at"] in BUILDABLE]
    if makers and view["scrap"] >= PLAN["spare"]:
        return {"build": min(makers, key=lambda maker: (standing.count(maker) + 0.5) / makers.count(maker))}
    return None


def spend(view):
    """Harvesters, then a building, then fighters. What cannot be afforded is saved for."""
    standing = [building["kind"] for building in view["buildings"]]
    owned = [unit["kind"] for unit in view["units"]]
    owned += [kind for building in view["buildings"] for kind in building["queue"]]
    free = [building for building in view["buildings"] if len(building["queue"]) < PLAN["queue"]]
    wishes = []
    miners = PLAN["harvesters"] + PLAN["more_harvesters"] * (view["tick"] // 10 >= PLAN["more_at"])
    for kind in MINERS[:1]:
        if owned.count(kind) < miners and any(one["kind"] == UNITS[kind]["built_at"] for one in free):
            wishes.append({"produce": kind})
    building = next_building(view, standing) if standing and not view["construction"] else None
    wishes += [building] if building else []
    mix = {kind: share for kind, share in PLAN["mix"].items() if not lacking(kind, standing)}
    mix = mix or {PLAN["first"]: 1}
    for producer in free:
        made = [kind for kind in mix if UNITS[kind]["built_at"] == producer["kind"]]
        if made and not lacking(made[0], standing):
            kind = min(made, key=lambda kind: (owned.count(kind) + 0.5) * UNITS[kind]["cost"] / mix[kind])
            owned.append(kind)
            wishes.append({"produce": kind, "producer": producer["id"]})
    if PLAN.get("fighters_first"):
        wishes.sort(key=lambda wish: "producer" not in wish)
    orders, scrap = [], view["scrap"]
    for wish in wishes:
        kind = wish.get("produce") or wish["build"]
        scrap -= KINDS[kind]["cost"]
        if scrap >= 0:
            orders.append(wish)
            memory["depots"] += int(kind in DEPOTS)
            memory["towers"] += int(kind == PLAN["tower"])
    return orders


def send(units, goal, verb="attack_move", prefer=()):
    """An order for those that are not on their way there already."""
    ids = []
    for unit in units:
        sent = memory["goals"].get(unit["id"])
        halted = unit["order"] == "idle" and not unit.get("fighting") and apart(at(unit), goal) > 5
        if sent is None or sent[0] != verb or apart(sent[1], goal) > 2 or halted:
            memory["goals"][unit["id"]] = [verb, goal]
            ids.append(unit["id"])
    order = {verb: [f"#{number}" for number in ids], "to": goal}
    return [{**order, "prefer": list(prefer)} if prefer else order] if ids else []


def objective(view, front):
    """Where the wave is bound."""
    start, miners = view["enemy_start"], [enemy for enemy in view["enemies"] if enemy["kind"] in MINERS]
    if PLAN["target"] == "harvesters" and miners:
        return at(nearest(miners, front))
    if memory["legs"] and apart(front, memory["legs"][0]) <= 4:
        memory["legs"].pop(0)
    if PLAN.get("patrol") and not memory["legs"] and view["round"] % PATROL_EVERY == 0:
        memory["legs"] = route(view)
    if memory["legs"]:
        return memory["legs"][0]
    known = view["enemy_buildings"]
    vital = [building for building in known if KINDS[building["kind"]]["vital"]]
    if known and (PLAN["target"] == "buildings" or not vital):
        return at(nearest(known, front))
    return at(vital[0]) if vital else start


def route(view):
    """The places that a new wave visits before the enemy's HQ."""
    start = view["enemy_start"]
    legs = {"direct": [], "left": [[HOME[0], start[1]]], "right": [[start[0], HOME[1]]]}[PLAN["route"]]
    if PLAN["target"] == "harvesters":
        fields = sorted([at(field) for field in view["fields"]], key=lambda field: apart(field, start))
        legs += fields[: 1 + view["tick"] // 2400][::-1]
    return legs


def prey(wave):
    """The kinds to shoot first, the most wanted first."""
    own = {unit["kind"] for unit in wave}
    threats = [kind for kind in UNITS if any(hits(kind, other) for other in own)]
    return {
        "anything": [],
        "harvesters": MINERS,
        "threats": threats,
        "threats, then harvesters": threats + MINERS,
        "hq": [kind for kind in KINDS if KINDS[kind]["vital"]],
    }[PLAN["shoot"]]


def attack(view, wave):
    front, kinds = middle(wave), prey(wave)
    goal = objective(view, front)
    if PLAN["aim"] == "prefer":
        return send(wave, goal, prefer=kinds[:8])
    marks = [
        enemy
        for enemy in view["enemies"] + view["enemy_buildings"]
        if enemy["kind"] in kinds
        and apart(at(enemy), front) <= 12
        and any(hits(unit["kind"], enemy["kind"]) for unit in wave)
    ]
    if marks:
        mark = min(marks, key=lambda enemy: (enemy["kind"] in MINERS, enemy["hp"], apart(at(enemy), front)))
        for unit in wave:
            memory["goals"].pop(unit["id"], None)
        return [{"attack": [f"#{unit['id']}" for unit in wave], "target": mark["id"]}]
    return send(wave, goal, "move" if PLAN["sneak"] and apart(front, goal) > 10 else "attack_move")


def take_uplinks(view, reserve):
    """One unit to each Uplink on this side of the map. Returns the orders, and who is left."""
    orders = []
    for uplink in view["uplinks"]:
        ours = apart(at(uplink), HOME) <= apart(at(uplink), view["enemy_start"]) + 3
        if ours and reserve and not uplink["island"] and uplink["owner"] != "ours":
            posted = [unit for unit in reserve if unit["id"] == memory["posted"].get(uplink["id"])]
            unit = posted[0] if posted else nearest(reserve, at(uplink))
            memory["posted"][uplink["id"]] = unit["id"]
            reserve = [other for other in reserve if other["id"] != unit["id"]]
            orders += send([unit], at(uplink))
    return orders, reserve


def command(view):
    army = [unit for unit in view["units"] if UNITS[unit["kind"]]["weapons"]]
    if PLAN.get("others_stay_home"):
        army = [unit for unit in army if unit["kind"] in [PLAN["first"], *PLAN["mix"]]]
    wave = [unit for unit in army if unit["id"] in memory["wave"]]
    if worth(wave) * 100 < memory["worth"] * PLAN["retreat"]:
        wave = []
    reserve = [unit for unit in army if not wave or unit["id"] not in memory["wave"]]
    if not wave and reserve and (worth(reserve) >= PLAN["wave"] or view["round"] > 0.7 * view["rounds"]):
        wave, reserve = reserve, []
        memory["worth"], memory["legs"] = worth(wave), route(view)
    elif wave and worth(reserve) * 100 >= PLAN["wave"] * PLAN["reinforce"]:
        wave, reserve = wave + reserve, []
    memory["wave"] = [unit["id"] for unit in wave]
    orders = attack(view, wave) if wave else []
    raiders = [enemy for enemy in view["enemies"] if UNITS[enemy["kind"]]["weapons"]]
    raiders = [enemy for enemy in raiders if apart(at(enemy), HOME) <= PLAN["defend"]]
    if raiders:
        return orders + send(reserve, at(nearest(raiders, HOME)))
    errands, reserve = take_uplinks(view, reserve) if PLAN["uplinks"] else ([], reserve)
    return orders + errands + send(reserve, toward(HOME, view["enemy_start"], PLAN["gather"]))


def call_down(view):
    """Its chosen calldown, and any that is free: units land as near to the enemy HQ as it can see."""
    orders, start = [], view["enemy_start"]
    for name, state in view["calldowns"].items():
        rule = RULES["calldowns"][name]
        if not state["ready"] or (rule["meter"] and name != PLAN["calldown"]):
            continue
        fighting = [unit for unit in view["units"] if unit.get("fighting")]
        if rule["units"] and view["units"]:
            orders.append({"calldown": name, "at": at(nearest(view["units"], start))})
        elif rule["to_buildings"]:
            orders.append({"calldown": name, "at": [start[0] + 1, start[1] + 1]})
        elif len(view["enemies"]) > 3 and fighting:
            orders.append({"calldown": name, "at": middle(view["enemies"])})
    return orders


def play(view):
    if view["round"] == 0:
        return [{"opener": PLAN["opener"]}] if PLAN["opener"] else []
    return spend(view) + command(view) + call_down(view)
