"""Keeping the harvesters at work, alive, and near a drop-off."""

from typing import Final

from arena_core.players.commander.ground import at, distance, within
from arena_core.players.commander.purchases import build, can_build, train
from arena_core.players.commander.staff import Staff
from arena_core.view.model import Field, Own, Tile

SERVED: Final = 5  # tiles from a field to a drop-off
LOOK_AHEAD: Final = 115  # seconds of ore in served fields, below which it expands
ORE_EACH: Final = 380  # scrap left on its half of the map that makes another harvester worth having
FEW: Final = 5  # harvesters
FARTHEST: Final = 60  # steps to a field that it would build toward
PAYBACK: Final = 2  # times over that a new harvester must be able to pay for itself
SHIFT: Final = 150  # ticks between two moves of a harvester


class Mining:
    def __init__(self, staff: Staff) -> None:
        self._staff = staff
        view, ground = staff.view, staff.ground
        self._miners = [kind for kind in view.kinds.values() if kind.mines]
        buildable = sorted(
            (kind for kind in view.kinds.values() if kind.buildable), key=lambda kind: kind.cost
        )
        self._depots = [kind for kind in buildable if kind.drop_off]
        self._lookouts = sorted(buildable, key=lambda kind: -kind.sight)
        places = [at(field) for field in view.fields]
        reachable = [n for n, place in enumerate(places) if ground.connects("tracks", place, ground.home)]
        self._riches = {place: view.board.terrain[view.board.tile(*place)].ore_value for place in places}
        self._handiest = sorted(
            reachable, key=lambda n: 1000 * len(ground.road_home(places[n])) // (self._riches[places[n]] or 1)
        )
        self._ours = [n for n in reachable if ground.is_ours(places[n])]
        self._fields: list[Field] = []  # those with ore, the handiest first
        self._drop_offs: list[Tile] = []
        self._served: list[Tile] = []
        self._moved: dict[int, int] = {}
        self._tries: dict[Tile, int] = {}

    def act(self) -> None:
        staff = self._staff
        self._survey()
        tick = staff.view.tick
        served = [at(field) for field in self._fields if at(field) in self._served and self._is_safe(field)]
        richest = max([self._riches[place] for place in served], default=0)
        served = [place for place in served if self._riches[place] == richest]
        moves: dict[Tile, list[Own]] = {}
        for miner in staff.miners:
            # One that flees finds its own shelter and safe work, which any order would take from it.
            if miner.fleeing or staff.is_busy(miner) or (miner.order == "harvest" and miner.goal in served):
                continue
            if miner.order != "harvest" or tick - self._moved.get(miner.id, -SHIFT) >= SHIFT:
                self._moved[miner.id] = tick
                if goal := self._better_field(miner, served):
                    moves.setdefault(goal, []).append(miner)
        for goal, miners in moves.items():
            staff.order("harvest", miners, goal)

    def _survey(self) -> None:
        fields = self._staff.view.fields
        self._fields = [fields[n] for n in self._handiest if fields[n].left]
        drop_offs = [
            (base.x + base.kind.size // 2, base.y + base.kind.size // 2)
            for base in self._staff.bases
            if base.kind.drop_off
        ]
        if drop_offs != self._drop_offs:
            self._drop_offs = drop_offs
            self._served = [at(field) for tile in drop_offs for field in within(fields, tile, SERVED)]

    def _better_field(self, miner: Own, served: list[Tile]) -> Tile | None:
        if miner.order == "harvest" and any(
            field.raided and at(field) == miner.goal for field in self._fields
        ):
            return None
        if served:
            return min(served, key=lambda tile: distance(tile, at(miner)))
        safe = [at(field) for field in self._fields if self._is_safe(field)]
        if miner.order == "harvest" and (not safe or miner.goal in safe[:2]):
            return None
        return safe[0] if safe else at(self._fields[0]) if self._fields else None

    def _is_safe(self, field: Field) -> bool:
        staff = self._staff
        if field.raided:
            return False
        raiders = [enemy for enemy in staff.intel.near(at(field), 7) if enemy.kind.hits_ground]
        if len(raiders) < 2:
            return True
        guards = within(staff.army, at(field), 10) + within(staff.bases, at(field), 6)
        return staff.chances([guard for guard in guards if guard.kind.armed], raiders) >= 70

    def _is_hiring(self) -> bool:
        staff = self._staff
        view, miners = staff.view, len(staff.miners)
        wanted = staff.personality.miners * staff.difficulty.miners // 100
        if not self._miners or miners >= wanted:
            return False
        ore = sum([view.fields[n].left for n in self._ours]) + sum([one.left for one in self._fields]) // 4
        earnings = view.income // (miners + 1) * (view.max_ticks * 4 // 5 - view.tick) // 600
        pays = miners < FEW or earnings >= PAYBACK * self._miners[0].cost
        return pays and staff.count(self._miners[0]) < min(wanted, ore // ORE_EACH)

    def outlay(self) -> int:
        """Scrap a minute that goes on new harvesters."""
        return 600 * self._miners[0].cost // self._miners[0].build_ticks if self._is_hiring() else 0

    def hire(self) -> bool:
        staff = self._staff
        if not self._is_hiring():
            return True
        kind = self._miners[0]
        paid = train(staff, kind)
        waits = [base.ready_in for base in staff.bases if kind.name in base.queue]
        if waits and not staff.alarm:
            # Put by for the next, since nothing else pays as well.
            staff.scrap -= max(0, kind.cost - staff.view.income * min(waits) // 600)
        return paid

    def expand(self) -> bool:
        """A building must stand near another, so the way to a far field is a chain of them."""
        staff = self._staff
        view = staff.view
        if not self._depots or len(staff.miners) < FEW or view.construction or not can_build(staff):
            return True
        stock = sum([field.left for field in self._fields if at(field) in self._served])
        if stock * 60 > LOOK_AHEAD * view.income:
            return True
        for field in self._fields:
            place = at(field)
            road = staff.ground.road_home(place)
            worthwhile = field.left > 10 * self._depots[0].cost and len(road) <= FARTHEST
            tired = self._tries.get(place, 0) > 1 + len(road) // 5
            if worthwhile and not tired and place not in self._served and not staff.intel.near(place, 9):
                return self._build_toward(place, road)
        return True

    def _build_toward(self, field: Tile, road: list[Tile]) -> bool:
        staff = self._staff
        reach = staff.view.rules.economy.build_radius + 1
        steps = next((n for n, tile in enumerate(road) if within(staff.bases, tile, reach)), len(road) - 1)
        spot = road[max(steps, min(2, len(road) - 1))]
        blind = steps > 3 and not staff.view.sight.covers(*road[max(0, steps - reach)])
        paid = build(staff, self._lookouts[0] if blind else self._depots[0], spot)
        self._tries[field] = self._tries.get(field, 0) + paid
        return paid
