"""Producers for blue, and enemy armies that few kinds beat."""

from typing import Final

from arena_core.drills.kit.layout import Layout, Unfit
from arena_core.players.commander.odds import Odds
from arena_core.rules.model import Rules
from arena_core.sim.kinds import kinds_of

PRODUCERS: Final = ("fab-plant", "airpad", "assembly-bay")
ARMIES_TRIED: Final = 40


def add_producers(layout: Layout) -> None:
    x, y = layout.home
    for kind, plot in zip(PRODUCERS, [(x + 3, y), (x + 3, y - 4), (x - 1, y - 4)], strict=True):
        layout.add("blue", kind, plot)
    layout.add("blue", "tech-lab", (x + 6, y + 1))


def on_sale(rules: Rules) -> list[str]:
    """The armed units that those producers make."""
    return [name for name, unit in rules.units.items() if unit.weapons and unit.built_at in PRODUCERS]


def mixed_army(
    layout: Layout, answer: str, purse: float, worth: float, barred: tuple[str, ...] = ()
) -> list[str]:
    """Two kinds, against which a purse of `answer` has the best odds, by as far as can be found."""
    kinds, names = kinds_of(layout.rules), [name for name in on_sale(layout.rules) if name not in barred]
    odds = Odds(kinds)

    def lead(army: list[str]) -> float:
        theirs = {kinds[name]: 100 * army.count(name) for name in dict.fromkeys(army)}
        ours = {name: odds.of({kinds[name]: 100 * int(purse // kinds[name].cost)}, theirs) for name in names}
        return min(ours.pop(answer), 250) / max(100, *ours.values())

    armies = []
    for _ in range(ARMIES_TRIED):
        (one, other), share = layout.rng.sample(names, 2), layout.rng.uniform(0.25, 0.5)
        armies.append(layout.worth_of(one, worth * share) + layout.worth_of(other, worth * (1 - share)))
    army = max(armies, key=lead)
    if lead(army) < 1:
        raise Unfit
    return army
