"""The search for a blind strategy: the same orders in every instance, whatever the player is shown."""

from collections.abc import Sequence
from copy import deepcopy
from random import Random
from statistics import fmean
from typing import Any, Final

from arena_core.drills.kit.deal import played_by, script_of
from arena_core.drills.kit.drill import Drill
from arena_core.drills.kit.plans import Plan
from arena_core.players.scripted import Script, read_script
from arena_core.records.schema import Record

FIRST_HEAT: Final = 4  # instances on which a plan must do half as well as the best, to be tried on the rest
PARENTS: Final = 4


def blind_score(plan: Plan, instance: Record) -> float:
    return played_by(Script(script_of(plan), "blind"), instance).score or 0


def best_blind_plan(drill: Drill, instances: Sequence[Record], trials: int, rng: Random) -> Plan:
    """It starts from the reference's own answers and from random plans, and then varies the best so far."""
    variations = _Variations(drill, instances, rng)
    means: list[tuple[float, Plan]] = [(0, [[] for _ in range(drill.rounds)])]

    def try_out(plan: Plan, others: Sequence[Record]) -> None:
        order = rng.sample(others, len(others))
        scores = [blind_score(plan, instance) for instance in order[:FIRST_HEAT]]
        if fmean(scores) > means[0][0] / 2:
            scores += [blind_score(plan, instance) for instance in order[FIRST_HEAT:]]
            means.append((fmean(scores), plan))
            means.sort(key=lambda tried: -tried[0])

    for instance, answer in zip(instances, variations.answers, strict=True):
        try_out(answer, [other for other in instances if other is not instance])
    for trial in range(trials):
        parent = rng.choice(means[:PARENTS])[1]
        try_out(variations.fresh() if trial < trials // 3 else variations.varied(parent), instances)
    return means[0][1]


class _Variations:
    def __init__(self, drill: Drill, instances: Sequence[Record], rng: Random) -> None:
        self._drill, self._instances, self._rng = drill, instances, rng
        scripts = (read_script(instance.seats["blue"].source or "{}", "answer") for instance in instances)
        self.answers: list[Plan] = [
            [script.get(n + 1, []) for n in range(drill.rounds)] for script in scripts
        ]
        self._orders = [order for answer in self.answers for orders in answer for order in orders]

    def fresh(self) -> Plan:
        return [[self._order() for _ in range(self._rng.randint(0, 2))] for _ in range(self._drill.rounds)]

    def varied(self, parent: Plan) -> Plan:
        rng, plan = self._rng, deepcopy(parent)
        orders = rng.choice(plan)
        change = rng.choice(["add", "drop", "alter", "alter"]) if orders else "add"
        if change == "add":
            orders.insert(rng.randint(0, len(orders)), self._order())
        elif change == "drop":
            orders.pop(rng.randrange(len(orders)))
        else:
            order = rng.choice(orders)
            key = rng.choice(list(order))
            order[key] = self._value(key, order[key])
        return plan

    def _order(self) -> dict[str, Any]:
        """One of the reference's with some of it changed, or any other that the drill takes."""
        rng = self._rng
        if rng.random() < 0.5:
            model = rng.choice(self._orders)
            return {key: self._value(key, old) if rng.random() < 0.5 else old for key, old in model.items()}
        verb = rng.choice(self._drill.verbs)
        keys = {
            "move": ["to"],
            "attack_move": ["to", *["prefer"] * rng.randint(0, 1)],
            "attack": ["target"],
            "hold": ["prefer"],
            "produce": ["count"],
            "calldown": ["at"],
            "rally": ["to"],
        }.get(verb, ["at"] * rng.randint(0, 1) if verb in ("harvest", "build") else [])
        return {key: self._value(key, None) for key in (verb, *keys)}

    def _value(self, key: str, old: Any) -> Any:
        rng = self._rng
        instance = rng.choice(self._instances)
        assert instance.drill
        blue, red, rules = (
            instance.drill.position.blue.pieces,
            instance.drill.position.red.pieces,
            instance.rules,
        )
        own = [f"#{number}" for number, piece in enumerate(blue, 1) if piece.kind in rules.units]
        kinds = [f"all {piece.kind}" for piece in blue if piece.kind in rules.units]
        tile = [rng.randrange(instance.terrain.width), rng.randrange(instance.terrain.height)]
        near = [part + rng.randint(-3, 3) for part in old] if old and key in ("to", "at") else tile
        choices: dict[str, list[Any]] = {
            "to": [tile, near],
            "at": [tile, near],
            "target": [f"#{501 + len(instance.terrain.uplinks) + rng.randrange(len(red))}"],
            "prefer": [[rng.choice(red).kind for _ in range(2)]],
            "produce": list(rules.units),
            "build": ["depot", rng.choice(list(rules.buildings))],
            "count": [1, 2, 3, 6],
            "calldown": ["hammer"],
            "rally": [f"#{rng.randint(1, len(blue))}"],
        }
        units = [["army"], rng.sample(kinds, min(1, len(kinds))), rng.sample(own, min(2, len(own)))]
        return rng.choice(choices.get(key, [selection for selection in units if selection]))
