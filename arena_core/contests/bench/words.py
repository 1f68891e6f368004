"""A report card in words, for the terminal and for its page alike."""

from collections.abc import Iterator
from typing import Final

from arena_core.analysis.review.words import points
from arena_core.contests.bench.card import CardBattle, ReportCard
from arena_core.contests.bench.plan import FIRST_WAVE, SEED
from arena_core.editions import EDITION
from arena_core.players.specs import LEAST_PERCENT, MOST_PERCENT
from arena_core.records.identity import marked, unsealed_note
from arena_core.text import clock, counted, dollars

MANY_FAULTS: Final = 0.1  # of its turns
WHAT_PAR_IS: Final = (
    "Par is how rich the built-in commanders must be to hold a player even, in percent of the player's own "
    "income. A player with a par of 100 is as good as a normal commander, and higher is better."
)
CLAIMS: Final = (
    f"Each bench was checked: it follows edition {EDITION}'s plan, its commanders give the same commands "
    "again, and its card was worked out afresh. Who played, what it cost, that it kept to the fog, and that "
    "no worse battles were thrown away remain claims."
)


def name(card: ReportCard) -> str:
    return marked(card.player, card.kind)


def par(card: ReportCard) -> str:
    return {"below": f"below {LEAST_PERCENT}", "above": f"above {MOST_PERCENT}", None: f"{card.par:.0f}"}[
        card.beyond
    ]


def interval(card: ReportCard) -> str:
    """An end that reaches the end of the scale may lie beyond it."""
    low, high = round(card.low), round(card.high)
    if card.high <= LEAST_PERCENT or card.low >= MOST_PERCENT:
        return "all off the scale"
    if card.low <= LEAST_PERCENT:
        return "the whole scale" if card.high >= MOST_PERCENT else f"{high} or less"
    return f"{low} or more" if card.high >= MOST_PERCENT else f"{low} to {high}"


def headline(card: ReportCard) -> str:
    return (
        f"{name(card)} has a par {'' if card.beyond else 'of '}{par(card)} (95% interval: {interval(card)})."
    )


def meaning(card: ReportCard) -> str:
    if card.beyond == "below":
        how = f"It would score under half even against commanders that earn {LEAST_PERCENT}% of what it does."
    elif card.beyond == "above":
        how = f"It would score over half even against commanders that earn {MOST_PERCENT}% of what it does."
    else:
        how = (
            f"It is an even match for the built-in commanders when they earn {card.par:.0f}% of what it does."
        )
    return f"{how} A normal commander has a par of 100, and higher is better."


def warnings(card: ReportCard) -> Iterator[str]:
    if card.belied:
        yield (
            "Some battles that looked hopeless were not lost when they were played out. So any that were "
            "stopped count for less, which widens its interval."
        )
    if card.stalls:
        yield (
            "It has drawn, and seldom won, so it likely scores about half against any commander that it can "
            "hold off. Its interval spans those, and its par is the middle of them."
        )
    if len(card.battles) < len(FIRST_WAVE):
        yield "It has not played the whole first wave, so most of the scale is untried."
    if (faulty := sum(card.faults.values())) > MANY_FAULTS * card.turns:
        yield (
            f"It had a fault in {faulty:,} of its {counted(card.turns, 'turn')}, most often "
            f"`{next(iter(card.faults))}`, so its par may say more about that than about its play."
        )
    if card.seed != SEED:
        yield f"It was played on seed {card.seed}, so its maps are not those of the edition's seed, {SEED}."
    yield from unsealed_note([card.kind])


def spending(card: ReportCard) -> str:
    played = counted(len(card.battles), "battle")
    played += f" and {counted(card.drills.overall.instances, 'drill')}" if card.drills else ""
    free = "at an unknown cost" if card.cost is None else "at no cost"
    cost = f"for {dollars(card.cost)}" if card.cost else free
    return f"It played {played} in {counted(card.turns, 'turn')}, {cost}."


def skills(card: ReportCard) -> str:
    if not card.drills:
        return "The drills were not played, so there are no scores for its skills."
    overall, weakest = card.drills.overall, card.drills.weakest
    said = f"It scores {overall.score:.0f} of 100 in the drills ({overall.low:.0f} to {overall.high:.0f})."
    return f"{said} Its weakest skill is {weakest}." if weakest else said


def mistake(card: ReportCard) -> str | None:
    if card.reviewed is None:
        return None
    if not (worst := card.mistake):
        return f"In battle {card.reviewed}, no alternative that was tried did clearly better."
    where = f"In battle {worst.battle}, its worst mistake as blue was at {clock(worst.tick)}"
    return f"{where}, and cost {points(worst.cost)}. {worst.text}"


def standing(battle: CardBattle) -> str:
    """The player's win chance at the first check."""
    if battle.chance is None:
        return "-"
    return ">99%" if battle.chance > 0.99 else "<1%" if battle.chance < 0.01 else f"{battle.chance:.0%}"


def ending(battle: CardBattle) -> str:
    if battle.points is None:
        return f"stopped at {clock(battle.tick)}, as lost"
    return f"{ {1: 'won', 0.5: 'drew', 0: 'lost'}[battle.points] } at {clock(battle.tick)}"


def to_watch(card: ReportCard) -> list[tuple[str, CardBattle]]:
    best, worst = card.best_and_worst()
    return (
        [("its best", best), ("its worst", worst)]
        if best is not worst
        else [("the battle nearest its par", best)]
    )


def remarks(card: ReportCard) -> str:
    """What a row of a board must say of it."""
    said = [
        f"baseline: {card.baseline}" if card.baseline else "",
        f"seed {card.seed}" if card.seed != SEED else "",
        "it came back from hopeless battles" if card.belied else "",
        "it draws, and seldom wins" if card.stalls else "",
    ]
    return "; ".join(filter(None, said))


def citation(card: ReportCard) -> str:
    seed = f", seed {card.seed}" if card.seed != SEED else ""
    drills = f", drills {card.drills.overall.score:.0f} of 100" if card.drills else ""
    return (
        f"{card.player}: par {par(card)} (95% interval: {interval(card)}; "
        f"{counted(len(card.battles), 'battle')}){drills}. Battle Drones bench, edition {card.edition}{seed}."
    )


def comparison(one: ReportCard, other: ReportCard) -> str:
    chance = one.estimate.chance_above(other.estimate)
    likely = "over 99%" if chance > 0.99 else f"{chance:.0%}"
    return f"{one.player} is {likely} likely to be stronger than {other.player}."
