"""Keeping the harvesters at work, alive, and near a drop-off."""

from arena_core.players.commander.ground import at, distance, nearest, within
from arena_core.players.commander.purchases import build, can_build, train
from arena_core.players.commander.staff import Staff
from arena_core.view.model import Field, Own, Tile

SERVED = 6  # tiles from a field to a drop-off
LOOK_AHEAD = 100  # seconds of ore in served fields, below which it expands
ORE_EACH = 400  # scrap left on its half of the map that makes another harvester worth having
FARTHEST = 60  # steps to a field that it would build toward
SHIFT = 150  # ticks between two moves of a harvester


class Mining:
    def __init__(self, staff: Staff) -> None:
        self._staff = staff
        self._moved: dict[int, int] = {}
        self._tries: dict[Tile, int] = {}
        kinds = staff.view.kinds.values()
        self._miners = [kind for kind in kinds if kind.mines]
        buildable = sorted((kind for kind in kinds if kind.buildable), key=lambda kind: kind.cost)
        self._depots = [kind for kind in buildable if kind.drop_off]
        self._lookouts = sorted(buildable, key=lambda kind: -kind.sight)

    def act(self) -> None:
        staff = self._staff
        tick = staff.view.tick
        moves: dict[Tile, list[Own]] = {}
        fields = self._fields()
        safe = [field for field in fields if not self._is_raided(at(field))]
        served = [at(field) for field in safe if self._is_served(field)]
        for miner in staff.miners:
            if not safe or tick - self._moved.get(miner.id, -SHIFT) < SHIFT:
                continue
            if miner.goal in served and miner.order == "harvest":
                continue
            if served or miner.order != "harvest" or all(at(field) != miner.goal for field in safe):
                goal = min(served, key=lambda tile: distance(tile, at(miner))) if served else at(safe[0])
                moves.setdefault(goal, []).append(miner)
                self._moved[miner.id] = tick
        for goal, miners in moves.items():
            staff.order("harvest", miners, goal)

    def hire(self) -> bool:
        staff = self._staff
        if not self._miners:
            return True
        ore = sum(field.left for field in self._fields() if staff.ground.is_ours(at(field)))
        ore += sum(field.left for field in self._fields()) // 4
        wanted = min(staff.personality.miners * staff.difficulty.miners // 100, ore // ORE_EACH)
        return staff.count(self._miners[0]) >= wanted or train(staff, self._miners[0])

    def expand(self) -> bool:
        """A building must stand near another, so the way to a far field is a chain of them."""
        staff = self._staff
        view = staff.view
        if not self._depots or not staff.miners or view.construction or not can_build(staff):
            return True
        fields = self._fields()
        stock = sum(field.left for field in fields if self._is_served(field))
        if stock * 60 > LOOK_AHEAD * view.income:
            return True
        for field in fields:
            road = staff.ground.road_home(at(field))
            worthwhile = field.left > 8 * self._depots[0].cost and len(road) <= FARTHEST
            tired = self._tries.get(at(field), 0) > 1 + len(road) // 5
            if worthwhile and not tired and not self._is_served(field) and not staff.intel.near(at(field), 9):
                return self._build_toward(field, road)
        return True

    def _build_toward(self, field: Field, road: list[Tile]) -> bool:
        staff = self._staff
        reach = staff.view.rules.economy.build_radius + 1
        steps = next((i for i, tile in enumerate(road) if within(staff.bases, tile, reach)), len(road) - 1)
        spot = road[max(steps, min(2, len(road) - 1))]
        blind = steps > 3 and not staff.view.sight.covers(*road[max(0, steps - reach)])
        before = staff.scrap
        paid = build(staff, self._lookouts[0] if blind else self._depots[0], spot)
        self._tries[at(field)] = self._tries.get(at(field), 0) + (staff.scrap < before)
        return paid

    def _fields(self) -> list[Field]:
        """Those that have ore and can be driven to, the handiest first."""
        staff = self._staff
        ground = staff.ground
        fields = [
            field
            for field in staff.view.fields
            if field.left and ground.connects("tracks", at(field), ground.home)
        ]
        return sorted(fields, key=lambda field: len(ground.road_home(at(field))))

    def _is_served(self, field: Field) -> bool:
        drop_offs = [base for base in self._staff.bases if base.kind.drop_off]
        if not drop_offs:
            return False
        base = nearest(drop_offs, at(field))
        half = base.kind.size // 2
        return distance((base.x + half, base.y + half), at(field)) <= SERVED

    def _is_raided(self, tile: Tile) -> bool:
        staff = self._staff
        raiders = [enemy for enemy in staff.intel.near(tile, 7) if enemy.kind.hits_ground]
        return len(raiders) > 1 and staff.chances(within(staff.army, tile, 10), raiders) < 100
