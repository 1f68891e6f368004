"""Units and buildings as the world uses them: the rules' figures in integers, and what each can do."""

from arena_core.rules import model
from arena_core.sim.scale import HP, SCRAP, TILE, per_beat, span, ticks
from arena_core.text import TICKS_PER_SECOND


class WeaponKind:
    def __init__(self, name: str, rule: model.Weapon, rules: model.Rules) -> None:
        self.name: str = name
        self.damage: str = rule.damage
        self.ground: bool = "ground" in rule.hits
        self.air: bool = "air" in rule.hits
        self.reload: int = max(1, ticks(rule.every))
        self.shot: int = round(rule.dps * HP * self.reload / TICKS_PER_SECOND)
        self.range: int = span(rule.range)
        self.min_range: int = span(rule.min_range)
        self.against: dict[str, int] = rules.damage[rule.damage]
        self.against_air: int = rule.against_air
        self.splash: int = span(rule.splash)
        self.shell_speed: int = span(rule.shell_speed / TICKS_PER_SECOND)
        self.lost_below: int = rule.lost_below


class Kind:
    def __init__(self, name: str, rule: model.Unit | model.Building, rules: model.Rules) -> None:
        self.name: str = name
        self.cost: int = rule.cost
        self.hp: int = rule.hp * HP
        self.armour: str = rule.armour
        self.sight: int = rule.sight
        self.build_ticks: int = max(1, ticks(rule.seconds) * 100 // rules.economy.build_speed)
        self.needs: list[str] = rule.needs
        self.vital: bool = rule.vital
        self.weapons: list[WeaponKind] = [
            WeaponKind(key, rule.weapons[key], rules) for key in sorted(rule.weapons)
        ]
        self.armed: bool = bool(self.weapons)
        self.hits_ground: bool = any(weapon.ground for weapon in self.weapons)
        self.range: int = max([weapon.range for weapon in self.weapons], default=0)
        self.ground_range: int = max([weapon.range for weapon in self.weapons if weapon.ground], default=0)
        self.hits_air: bool = any(weapon.air for weapon in self.weapons)

        self.size: int = 0  # 0 for a unit
        self.buildable: bool = False
        self.needs_any: list[str] = []
        self.limit: int = 0
        # These four hold for a unit only while it is anchored.
        self.drop_off: bool = False
        self.income: int = 0  # a beat
        self.makes: list[str] = []
        self.build_radius: int = 0

        self.moves: str = ""
        self.speed: int = 0  # a tick
        self.mines: bool = False
        self.hides: bool = False
        self.carries: int = 0
        self.lifted_by: int = 0
        self.surcharge: int = 0
        self.repair: int = 0  # a beat
        self.repair_range: int = 0
        self.anchor_ticks: int = 0  # 0 if it cannot
        self.pack_ticks: int = 0

        if isinstance(rule, model.Unit):
            self._take_unit(rule, rules)
        else:
            self._take_building(rule, rules)
        self.radius: int = self.size * TILE // 2
        self.infantry: bool = self.moves == "foot"
        self.in_army: bool = not self.size and not self.mines and (self.armed or self.repair > 0)
        # The lower, the sooner it is shot at.
        self.priority: int = 0 if self.repair else 1 if self.armed else 3 if self.size else 2

    def _take_unit(self, rule: model.Unit, rules: model.Rules) -> None:
        self.hp = rule.hp * HP * rules.combat.unit_health // 100
        self.moves = rule.moves
        self.speed = span(rule.speed / TICKS_PER_SECOND)
        self.mines = rule.mines
        self.hides = rule.hides
        self.carries = rule.carries
        self.lifted_by = rule.lifted_by
        self.surcharge = rule.surcharge
        if rule.repair:
            self.repair = per_beat(rule.repair.rate, HP)
            self.repair_range = span(rule.repair.range)
        if rule.anchor:
            self.anchor_ticks = ticks(rule.anchor.seconds)
            self.pack_ticks = ticks(rule.anchor.pack_seconds)
            self.drop_off = True
            self.income = per_beat(rule.anchor.income, SCRAP)
            self.makes = rule.anchor.trains
            self.build_radius = rule.anchor.build_radius

    def _take_building(self, rule: model.Building, rules: model.Rules) -> None:
        self.size = rule.size
        self.buildable = rule.buildable
        self.needs_any = rule.needs_any
        self.limit = rule.limit
        self.drop_off = rule.drop_off
        self.income = per_beat(rule.income, SCRAP)
        self.makes = [name for name, unit in rules.units.items() if unit.built_at == self.name]
        self.build_radius = rules.economy.build_radius

    def price(self, owned: int) -> int:
        """In scrap, for a side that already has or has queued this many."""
        return self.cost * (100 + self.surcharge * owned) // 100

    def lacks(self, standing: list[str]) -> list[str]:
        """The buildings that a side with these still needs; a choice among several reads `a or b`."""
        missing = [name for name in self.needs if name not in standing]
        if self.needs_any and not any(name in standing for name in self.needs_any):
            missing.append(" or ".join(self.needs_any))
        return missing


def kinds_of(rules: model.Rules) -> dict[str, Kind]:
    kinds = {name: Kind(name, unit, rules) for name, unit in rules.units.items()}
    return kinds | {name: Kind(name, building, rules) for name, building in rules.buildings.items()}
