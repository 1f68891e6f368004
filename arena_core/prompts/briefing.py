"""The briefing: all that stays the same for a side all battle."""

from arena_core.orders.registry import orders_of
from arena_core.orders.selectors import NEAR
from arena_core.prompts import waking
from arena_core.prompts.drawing import whole_map
from arena_core.prompts.rulebook import Passage, rulebook
from arena_core.prompts.tables import in_play, listing
from arena_core.rules.model import ORE_PARTS, Rules
from arena_core.sim.scale import SCRAP
from arena_core.text import TICKS_PER_SECOND, clock
from arena_core.view.model import View


def briefing(view: View, clock_seconds: float | None = None, open_radio: bool = False) -> str:
    """It reads only what is public, so it is the same text for both sides and in every round."""
    return sections_text(
        {
            "Battle Drones": _rounds(view, clock_seconds, open_radio),
            **common_sections(view, view.rules),
            "Map": map_passage(view),
        }
    )


def common_sections(view: View, rules: Rules) -> dict[str, Passage]:
    """Those that a drill's briefing has too."""
    return {
        **rulebook(rules, view.round_ticks / TICKS_PER_SECOND),
        "Orders": _orders(view),
        "Observations": _observations(),
    }


def sections_text(sections: dict[str, Passage]) -> str:
    return "\n\n".join(f"{heading.upper()}\n{passage_text(passage)}" for heading, passage in sections.items())


def passage_text(passage: Passage) -> str:
    return "\n".join(map(_text, passage))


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
        "Your tools: observe, look(x, y, r), orders(orders), end_round(orders, notes, radio) and "
        "wait(rounds, orders, notes, radio).",
        _waiting(vital),
        "Your notes are shown back to you alone, each turn. Your radio line goes to "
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


def _waiting(vital: list[str]) -> str:
    return (
        "Every turn that you take is counted and paid for; rounds that you skip are free. wait gives your "
        "orders as end_round does, then skips any number of rounds while they go on. It wakes you when: "
        f"anything of yours but a scout is hit in a place calm for {waking.FIGHT_SECONDS} s; fighters or "
        f"carriers come within {waking.BASE} tiles of your producers or drop-offs, or double there; a strike "
        "is about to land on you; a building that allows something new is done; or, since your turn, you "
        f"lost a building, {waking.HEAVY_HEALTH}% of the health of your {' or '.join(vital)}, or "
        f"{waking.HEAVY_SHARE}% or {waking.HEAVY_SCRAP} scrap of your units, or scrap has doubled and grown "
        f"by {waking.PILE} with an army producer idle and no fight on."
    )


def _orders(view: View) -> Passage:
    orders = orders_of(view.rules.revision).values()
    return [
        "One verb to an object. Each is checked against the scrap that earlier ones left; a refused one "
        "affects no other.",
        *(f"{order.example} {order.meaning}" for order in orders if order.applies(view)),
        *(_standing_orders() if view.rules.revision >= 2 else []),
        'A list of units holds ids and selectors, never a tile. Selectors: "army", "idle army", '
        f'"all <kind>", "idle <kind>", and any of them with " near 30,25" (within {NEAR} tiles). The army is '
        "every armed unit and mender that is not anchored or aboard a carrier.",
    ]


def _standing_orders() -> Passage:
    return [
        '"repeat": true on produce keeps making that kind, even while you wait, at any empty producer, as '
        "scrap allows. Repeats take turns, each saving up for its own. While any runs, a build or produce "
        "that you cannot pay for is saved for, ahead of them. cancel ends a repeat; with "
        '"repeat": true it spares the queue.',
        '"prefer": ["harvester", "turret"] on attack_move or hold shoots those first, in that order; '
        "attack_move seeks them within its sight.",
    ]


def _observations() -> Passage:
    return [
        "Units are listed as `id x,y health`, with no health at 100% or out of sight. Harvesters at work are "
        "only counted; look gives their ids. Income is over the last 30 s. FIELDS gives the scrap left in "
        "those known to be mined, CALLDOWNS those that you have the meter for."
    ]


def map_passage(view: View) -> Passage:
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
