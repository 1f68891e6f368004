"""The briefing: all that stays the same for a side all battle."""

from arena_core.orders.registry import orders_of
from arena_core.orders.selectors import NEAR
from arena_core.prompts import waking
from arena_core.prompts.drawing import whole_map
from arena_core.prompts.rulebook import Passage, rulebook
from arena_core.prompts.tables import in_play, listing
from arena_core.rules.model import ORE_PARTS
from arena_core.sim.scale import SCRAP
from arena_core.text import TICKS_PER_SECOND, clock
from arena_core.view.model import View


def briefing(view: View, clock_seconds: float | None = None, open_radio: bool = False) -> str:
    """It reads only what is public, so it is the same text for both sides and in every round."""
    sections = {
        "Battle Drones": _rounds(view, clock_seconds, open_radio),
        **rulebook(view.rules, view.round_ticks / TICKS_PER_SECOND),
        "Orders": _orders(view),
        "Observations": _observations(),
        "Map": _map(view),
    }
    return "\n\n".join(
        "\n".join([heading.upper(), *(_text(part) for part in passage)])
        for heading, passage in sections.items()
    )


def _text(part: str | list[list[str]]) -> str:
    return part if isinstance(part, str) else "\n".join("|".join(row).rstrip("|") for row in part)


def _rounds(view: View, clock_seconds: float | None, open_radio: bool) -> Passage:
    rules = view.rules
    vital = [
        name for name, kind in view.kinds.items() if kind.vital and (not kind.size or in_play(rules, name))
    ]
    passage: Passage = [
        "You command one of two sides: mine scrap, build, fight. A side loses when it resigns or has no "
        f"{' and no '.join(sorted(vital, key=lambda name: -view.kinds[name].size))} left. Both at once is a "
        f"draw, and so is reaching {clock(view.max_ticks)}.",
        f"Round 1 starts at 0:00, and each round is {view.round_ticks / TICKS_PER_SECOND:g} s of game time. "
        "Both sides see the same moment, and their orders take effect together. Units keep an order until "
        "it is done or replaced.",
        _waiting(rules.revision),
        "Your notes are shown back to you each turn, and to nobody else in the battle. Your radio line "
        "goes to "
        + (
            "the audience and to the enemy, whose last line you hear." if open_radio else "the audience only."
        ),
    ]
    if clock_seconds:
        passage.append(
            f"Each round closes {clock_seconds:g} s of real time after it opens, whether you have ended it "
            "or not. Late orders apply in the round in which they arrive."
        )
    return passage


def _waiting(revision: int) -> str:
    going_on = (
        "Orders, queues, repeats and rally points" if revision >= 2 else "Orders, queues and rally points"
    )
    return (
        f"The wait tool skips any number of rounds. {going_on} go on meanwhile, and you get all the news "
        "afterward. Every round is checked, and you are woken at the first in which: anything of yours but a "
        f"scout is hit where nothing was for {waking.FIGHT_SECONDS} s; an armed enemy or carrier newly comes "
        f"within {waking.BASE} tiles of a producer or drop-off of yours (an unarmed one, only the first "
        "time); the enemy orders a calldown; your last queued building is done; since your last turn you "
        f"have lost a building, {waking.HEAVY_HEALTH}% of the health of something vital, or units costing "
        f"{waking.HEAVY_SCRAP} scrap or {waking.HEAVY_SHARE}% of all you had; or your scrap has doubled and "
        f"grown by {waking.PILE} from its lowest since then, and a producer is idle (one of harvesters "
        "counts only if you have no other)."
    )


def _orders(view: View) -> Passage:
    orders = orders_of(view.rules.revision).values()
    return [
        "One verb to an object. Orders are checked in the order written, each against the scrap that the "
        "earlier ones left; a refused one does not affect the others.",
        *(f"{order.example} {order.meaning}" for order in orders if order.applies(view)),
        *(_standing_orders() if view.rules.revision >= 2 else []),
        'A list of units holds ids and selectors, never a tile. Selectors: "army", "idle army", '
        f'"all <kind>", "idle <kind>", and any of them with " near 30,25" (within {NEAR} tiles). The army is '
        "every armed unit and mender that is not anchored or aboard a carrier.",
    ]


def _standing_orders() -> Passage:
    return [
        '{"produce": "harvester", "repeat": true} keeps making them, even while you wait: whenever a '
        'producer of theirs (or the one named by "producer") is empty and you have the scrap, one is queued. '
        "Several repeats take turns, and scrap is saved up for the one whose turn it is. Your own orders are "
        'paid first. cancel ends a kind\'s repeat too; with "repeat": true it ends only that.',
        '"prefer": ["harvester", "turret"] on attack_move or hold: they shoot these kinds first, in this '
        "order, until their next order. Unless holding, they go after any that is within their own sight.",
    ]


def _observations() -> Passage:
    return [
        "Units are listed by kind and order, as `id x,y health`. Health is left out at 100%, and for an "
        "enemy building out of sight. Unhurt harvesters at work in peace are only counted; look gives their "
        "ids. Income is what was delivered in the last 30 s. An Uplink in sight shows its bar. FIELDS gives "
        "the scrap left in those that you know to have been mined. CALLDOWNS lists those that you have the "
        "meter for."
    ]


def _map(view: View) -> Passage:
    gamemap, board, rules = view.map, view.board, view.rules
    fields = []
    for field, tiles in zip(view.fields, board.fields, strict=True):
        worth = rules.ore_worth(board.terrain[tiles[0]])
        scrap = sum(board.ore[tile] for tile in tiles) * worth // (ORE_PARTS * SCRAP)
        fields.append(f"{field.x},{field.y} {gamemap.rows[field.y][field.x]} {scrap}")
    uplinks = [f"{link.x},{link.y}{' (island)' if link.island else ''}" for link in view.uplinks]
    extra = [name for name in gamemap.units if name in rules.units]
    return [
        f"{gamemap.width}x{gamemap.height} tiles, the same for both sides. x grows right and y down. You "
        f"start at {gamemap.start[0]},{gamemap.start[1]} and the enemy at "
        f"{gamemap.enemy_start[0]},{gamemap.enemy_start[1]}."
        + (f" Each side also starts with: {listing(extra)}." if extra else ""),
        f"Fields, with their scrap: {'; '.join(fields)}.",
        f"Uplinks: {'; '.join(uplinks) or 'none'}.",
        whole_map(view),
    ]
