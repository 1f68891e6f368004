"""The rules in words, with every figure taken from the rules file. It states rules and never advises."""

from arena_core.prompts import tables
from arena_core.prompts.tables import Table, listing
from arena_core.rules.model import ORE_PARTS, Rules, Unit

DRIVE = 5  # tiles from field to drop-off, for which a harvester's earnings are given

Passage = list[str | Table]


def rulebook(rules: Rules, round_seconds: float) -> dict[str, Passage]:
    """By heading. What the rules have no use for is left out."""
    sections: dict[str, Passage] = {
        "Start": _start(rules),
        "Units": [
            "Speeds are tiles a second. Ground includes buildings. Infantry is whatever moves on foot.",
            tables.units_table(rules),
        ],
        "Buildings": _buildings(rules),
        "Damage": _damage(rules),
        "Terrain": [
            "Speeds in percent; - is impassable. Aircraft ignore terrain.",
            tables.terrain_table(rules),
        ],
        "What units do alone": _alone(rules),
        "Fog": _fog(rules),
        "Uplinks and supply drops": _objectives(rules),
        "Calldowns": _calldowns(rules, round_seconds),
        "Carriers and anchoring": _transport(rules),
    }
    return {heading: passage for heading, passage in sections.items() if passage}


def _start(rules: Rules) -> Passage:
    start = rules.start
    given = [*start.buildings, *(f"anchored {name}" for name in start.anchored), *start.units]
    given += [f"{name} lifted by its own {start.carrier}s" for name in start.lifted]
    passage: Passage = [f"Each side starts with {start.scrap} scrap and: {listing(given)}."]
    if rules.openers:
        passage += [
            "Round 0 takes one order only: the opener, which the other side does not yet see.",
            tables.openers_table(rules),
        ]
    return passage


def _buildings(rules: Rules) -> Passage:
    economy = rules.economy
    return [
        "All have structure armour. A building's position is its top-left tile.",
        tables.buildings_table(rules),
        f"One building is built at a time and {economy.build_queue - 1} more can queue, all paid up front. "
        "Needs must be finished before you order a thing. A building needs no builder, and "
        f"appears when ready, on buildable ground in sight, within {economy.build_radius} tiles (across or "
        "diagonally, from the nearest tile) of any building of yours, never closing a passage. If its spot "
        "will not do by then, it takes the nearest that will.",
        f"A producer makes one unit at a time and queues up to {economy.unit_queue}, paid when queued. "
        f"Cancelling refunds all, selling {economy.sell_refund}%"
        f"{' times its health' * (rules.revision >= 2)}. A side holds at most {economy.unit_cap} units.",
    ]


def _damage(rules: Rules) -> Passage:
    combat = rules.combat
    passage: Passage = [
        "In percent, by armour.",
        tables.damage_table(rules),
        f"Splash is full at the centre and {combat.splash_edge}% at the edge. Nothing harms its own side.",
    ]
    if combat.ranks:
        steps = ", ".join(f"{step:g}" for step in combat.ranks)
        ranks = ", ".join(str(rank + 1) for rank in range(len(combat.ranks)))
        start = f" Armed units start at rank {rules.start.rank}." if rules.start.rank else ""
        passage.append(
            f"Kills in sight worth {steps} times a unit's own cost raise it to rank (★) {ranks}, each worth "
            f"{combat.rank_bonus}% more damage.{start}"
        )
    return passage


def _alone(rules: Rules) -> Passage:
    economy, combat = rules.economy, rules.combat
    return [
        f"Harvesters carry {economy.load} ore, mine {economy.mine_rate:g} a second and unload "
        f"{economy.unload_rate:g} a second at the nearest drop-off. They start work unasked, and change "
        "field when theirs runs dry. After move or stop, one idles until told to harvest.",
        *_earnings(rules),
        *(_raids(rules) if rules.revision >= 2 else []),
        f"An idle or attack-moving unit engages what it can hit within its range plus {combat.engage:g}: "
        "menders first, then what is armed, then other units, then buildings. It answers fire and helps "
        f"neighbours within {combat.help:g} tiles; an idle one goes at most {combat.leash:g} tiles for "
        "that, and returns. An attack-moving one shoots scouts and carriers only in passing.",
        *(_standing_and_chasing(rules) if rules.revision >= 2 else []),
        "Units sent by one attack_move, aircraft included, keep the road and the pace of the slowest until "
        "they meet the enemy. A group spreads round its destination; an unreachable one becomes the "
        "nearest reachable tile. Units pass through each other, but not through buildings.",
        "A unit whose target slips into fog goes to where it was last seen. Menders follow the wounded in "
        "their sight, unless on a move, and repair buildings and what is anchored only when idle.",
    ]


def _earnings(rules: Rules) -> list[str]:
    economy = rules.economy
    miner = next((unit for unit in rules.units.values() if unit.mines), None)
    pays = {
        terrain.name: economy.load * rules.ore_worth(terrain) / ORE_PARTS
        for terrain in rules.terrain.values()
        if terrain.ore
    }
    if miner is None or not pays:
        return []
    working = economy.load / economy.mine_rate + economy.load / economy.unload_rate
    loads = 60 / (working + 2 * DRIVE / miner.speed)
    earnings = " or ".join(f"{pay * loads:.0f} on {name}" for name, pay in pays.items())
    return [f"Driving {DRIVE} tiles each way, each earns {earnings} a minute, however crowded."]


def _raids(rules: Rules) -> list[str]:
    economy = rules.economy
    if not economy.flee_seconds:
        return []
    return [
        f"When one is shot, those near run to a drop-off, where they take {economy.shelter}% less damage, "
        f"and work other fields until theirs has been clear for {economy.flee_seconds:g} s."
    ]


def _standing_and_chasing(rules: Rules) -> list[str]:
    combat = rules.combat
    return [
        f"Idle and holding units return units' fire from {combat.return_fire:g} tiles beyond their range, "
        f"and let a charge come to them. An attack_move chases at most {combat.chase:g} tiles without a "
        "kill, and ground units let a faster aircraft fly off."
    ]


def _fog(rules: Rules) -> Passage:
    fog = rules.fog
    if not fog.enabled:
        return ["There is no fog: both sides see the whole map."]
    return [
        "You see within the sight of your units, buildings and Uplinks, and can shoot only what you see. "
        "Enemy buildings and fields are remembered as last seen. What hides in woods is seen only within "
        f"{fog.hidden_within:g} tiles. Whatever fires is seen for {fog.firing_shows:g} s. Public: the map, "
        "both openers, who holds or is taking each Uplink, supply drops and calldown warnings."
    ]


def _objectives(rules: Rules) -> Passage:
    link, drops = rules.uplinks, rules.drops
    return [
        f"Armed units within {link.radius:g} tiles of an Uplink move its bar, which runs from -100 to 100, "
        f"by {link.rate:g} a second each (infantry {link.infantry}%, aircraft {link.aircraft}%), at most "
        f"{link.most:g} a second. It is yours at 100, and stays so until they push it back to 0. With both "
        f"sides present it holds. Its owner gets {link.income:g} scrap and {link.meter:g} meter a second, "
        f"and sight {link.sight}. An island Uplink counts only infantry.",
        f"Supply drops land in mirrored pairs at {drops.first:g} s and every {drops.every:g} s after, "
        f"announced {drops.warning:g} s ahead, and last {drops.lasts:g} s. The first unit other than a "
        f"harvester to come within {drops.touch:g} tiles of one gets {drops.scrap} scrap, {drops.meter} "
        f"meter, or a rank or full repairs for your units within {drops.radius:g} tiles. While both sides "
        "are that near, it goes to neither.",
    ]


def _calldowns(rules: Rules, round_seconds: float) -> Passage:
    meter = rules.meter
    if not rules.calldowns:
        return []
    return [
        f"Your meter runs from 0 to 100. It gains {meter.per_second:g} a second, {meter.per_scrap_lost:g} "
        f"per scrap lost and {meter.per_scrap_destroyed:g} per scrap destroyed in sight.",
        tables.calldowns_table(rules, round_seconds),
    ]


def _transport(rules: Rules) -> Passage:
    transport = rules.transport
    carriers = any(unit.carries for unit in rules.units.values())
    passage: Passage = []
    if carriers:
        passage.append(
            f"Infantry board a carrier in {transport.board_seconds:g} s and unload in "
            f"{transport.unload_seconds:g} s. If it is shot down over walkable ground they bail out with at "
            f"most {transport.bail_health}% health; elsewhere they die."
        )
    for name, unit in rules.units.items():
        passage += _anchoring(name, unit)
        if unit.lifted_by and carriers:
            passage.append(
                f"{unit.lifted_by} empty carriers lift a {name} at {transport.lift_speed}% of their speed. "
                "In the air it cannot shoot and is hit as an aircraft. If a carrier dies it falls: "
                f"{transport.fall_damage}% of its full health on land, destroyed elsewhere."
            )
    return passage


def _anchoring(name: str, unit: Unit) -> list[str]:
    anchor = unit.anchor
    if anchor is None:
        return []
    trains = f"produces {', '.join(anchor.trains)}, " if anchor.trains else ""
    return [
        f"A {name} anchors in {anchor.seconds:g} s on buildable ground and packs up in "
        f"{anchor.pack_seconds:g} s. Anchored, it still shoots, is a drop-off, earns {anchor.income:g} "
        f"scrap a second, {trains}and allows building within {anchor.build_radius} tiles."
    ]
