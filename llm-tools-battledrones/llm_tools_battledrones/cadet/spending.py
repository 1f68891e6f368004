"""What cadet buys: harvesters, then buildings in a fixed order, then a mixed army."""

from collections import Counter
from typing import Any

from llm_tools_battledrones.cadet.handbook import Handbook, HandbookEntry
from llm_tools_battledrones.cadet.situation import Listed, Situation

# Shares of the army's worth. Kinds that the rules lack, or that cadet cannot make yet, are passed over.
MIX = {"stinger": 2, "lancer": 4, "mastodon": 4, "mortar": 1, "flak-crawler": 0.5}
MIX |= {"wasp": 4, "raptor": 2, "hornet": 4, "trooper": 3, "rocket-squad": 4, "sniper": 1}
PRODUCERS = ("fab-plant", "airpad", "assembly-bay")
# The second at which each is due. A producer is the first of those above that can make a fighter.
BUILDINGS = (
    (0, "producer"),
    (40, "producer"),
    (70, "depot"),
    (130, "tech-lab"),
    (220, "depot"),
    (330, "depot"),
    (450, "depot"),
    (600, "depot"),
    (750, "depot"),
)
MOST_HARVESTERS = 12
RICH = 900  # scrap in hand that calls for another producer


class Shopping:
    def __init__(self, book: Handbook, now: Situation, air_seen: bool, in_danger: bool) -> None:
        self.orders: list[dict[str, Any]] = []
        self.bought: list[str] = []
        self._book, self._now, self._air_seen = book, now, air_seen
        self._scrap = now.scrap
        self._finished = Counter(building.kind for building in now.buildings)
        self._producers = [*now.buildings, *(unit for unit in now.units if unit.anchored)]
        self._owned = Counter(unit.kind for unit in now.units)
        self._owned.update(kind for producer in self._producers for kind in producer.queue)

        if not self._producers:
            return
        miners = [kind for kind in book.kinds.values() if kind.mines]
        wanted = 2 if in_danger else min(MOST_HARVESTERS, 5 + now.seconds // 20)
        if sum(self._owned[kind.name] for kind in miners) < wanted:
            self._train(miners, depth=1)
        if not now.construction and (due := self._building_due()) and not in_danger:
            self._pay(due, {"build": due.name})
        for depth in (1, 2):
            self._train([book.kinds[name] for name in MIX if name in book.kinds], depth)

    def _building_due(self) -> HandbookEntry | None:
        kinds = self._book.kinds
        makers = {kinds[name].maker for name in MIX if name in kinds}
        producer = next((name for name in PRODUCERS if name in makers), "")
        due = [
            producer if name == "producer" else name for when, name in BUILDINGS if when <= self._now.seconds
        ]
        lacking = Counter(due) - self._finished
        if self._scrap >= RICH and self._finished[producer] < 6:
            lacking[producer] += 1
        return next((kinds[name] for name in lacking if name in kinds and kinds[name].cost is not None), None)

    def _train(self, choices: list[HandbookEntry], depth: int) -> None:
        """Fill queues to this depth, each with the kind of which there is least for its share."""
        for producer in self._producers:
            possible = [kind for kind in choices if self._makes(producer, kind)]
            if possible and len(producer.queue) < depth:
                kind = min(possible, key=lambda kind: (self._owned[kind.name] + 0.5) * self._weight(kind))
                if self._pay(kind, {"produce": kind.name, "producer": f"#{producer.id}"}):
                    producer.queue.append(kind.name)
                    self._owned[kind.name] += 1

    def _makes(self, producer: Listed, kind: HandbookEntry) -> bool:
        able = kind.name in self._book.anchored_makes if producer.anchored else kind.maker == producer.kind
        return able and all(self._finished[needed] for needed in kind.needs)

    def _weight(self, kind: HandbookEntry) -> float:
        share = MIX.get(kind.name, 1) + (2 if self._air_seen and kind.hits_air else 0)
        return (kind.cost or 1) / share

    def _pay(self, kind: HandbookEntry, order: dict[str, Any]) -> bool:
        """What cannot be afforded is saved for: nothing later in the round gets the scrap."""
        self._scrap -= kind.cost or 0
        if self._scrap >= 0:
            self.orders.append(order)
            self.bought.append(kind.name)
        return self._scrap >= 0
