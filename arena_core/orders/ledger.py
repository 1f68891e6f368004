"""A side's round so far: its view, less what its accepted orders have spent or changed."""

from dataclasses import replace

from arena_core.orders.refusal import Refusal
from arena_core.sim.commands import Command
from arena_core.sim.kinds import Kind
from arena_core.view.model import Own, Tile, View


class Ledger:
    def __init__(self, view: View, opening: bool, verbs: list[str] | None = None) -> None:
        self.view = view
        self.opening = opening  # round 0
        self.verbs = verbs  # the only orders that a drill takes
        self.opener: str | None = None
        self.commands: list[Command] = []
        self.scrap = view.scrap
        self.meter = view.meter
        self.called: list[str] = []
        self.sites = list(view.construction)
        self.repeats = list(view.repeats)
        self.savings = list(view.savings)
        self.own: dict[int, Own] = {
            own.id: replace(own, queue=list(own.queue), paid=list(own.paid), cargo=list(own.cargo))
            for own in view.units + view.buildings
        }

    @property
    def units(self) -> list[Own]:
        return [own for own in self.own.values() if not own.kind.size]

    @property
    def bases(self) -> list[Own]:
        return [own for own in self.own.values() if own.kind.size or own.anchored]

    def find(self, number: int) -> Own:
        if number not in self.own:
            raise Refusal("rule", f"You have no #{number}; use an id from your own lists.")
        return self.own[number]

    def headcount(self) -> int:
        dropping = [strike.kind for strike in self.view.strikes if strike.ours] + self.called
        queued = sum(len(base.queue) for base in self.bases)
        return len(self.units) + queued + sum(len(self.view.rules.calldowns[name].units) for name in dropping)

    def check_needs(self, kind: Kind) -> None:
        missing = kind.lacks([base.kind.name for base in self.bases if base.kind.size])
        if missing:
            raise Refusal("rule", f"Needs {self.wanting(missing)}.")

    def wanting(self, missing: list[str]) -> str:
        """Buildings that the side lacks, as words."""
        queued = [site.kind.name for site in self.sites]
        return " and ".join(
            f"{'an' if need[0] in 'aeiou' else 'a'} {need}"
            + (" (yours is not finished yet)" if any(name in queued for name in need.split(" or ")) else "")
            for need in missing
        )

    def price(self, kind: Kind) -> int:
        return kind.price(sum((own.kind is kind) + own.queue.count(kind.name) for own in self.own.values()))

    def pay(self, cost: int) -> None:
        if cost > self.scrap:
            raise Refusal("rule", f"Costs {cost}, you have {self.scrap}.")
        self.scrap -= cost

    def must_save(self, cost: int) -> bool:
        """Repeats spend scrap as it comes in, so what cannot be paid for beside them is saved for instead."""
        return cost > self.scrap and bool(self.repeats)

    def save_for(self, kind: Kind, producer: int = 0, spot: Tile | None = None) -> None:
        if len(self.savings) >= self.view.rules.economy.unit_queue:
            raise Refusal(
                "rule", f"You are saving for {len(self.savings)} things already; wait or cancel one."
            )
        self.savings.append(kind.name)
        x, y = spot or (-1, -1)
        self.commands.append(Command("save_for", target=producer, kind=kind.name, x=x, y=y))

    def refund_queue(self, producer: Own) -> None:
        self.scrap += sum(producer.paid)
        producer.queue, producer.paid = [], []

    def reassign(self, unit: Own, order: str) -> None:
        """A new order frees the seat that the unit was walking to."""
        if unit.order == "board" and unit.target in self.own:
            self.own[unit.target].cargo.remove(unit.id)
        unit.order, unit.target = order, 0
