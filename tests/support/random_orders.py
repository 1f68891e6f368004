"""Orders of every kind, picked at random from a side's view, and rules under which they come to something."""

from arena_core.rules.load import load_rules

# Everything happens early and often, so that a minute of play has it all.
_HASTY = """\
economy = { build_speed = 400, mine_rate = 50 }
meter.per_second = 9
drops = { first = 6, warning = 2, every = 6, lasts = 30, touch = 5 }
uplinks = { rate = 12, most = 40, radius = 4 }
calldowns.hammer = { unlocks = 10, recharge = 15 }
calldowns.emp.recharge = 10
calldowns.barrage.recharge = 15
calldowns.droppod.recharge = 15
terrain."$".ore = 97
"""


def rich_rules():
    """A rules file that starts each side with every producer and every kind of unit, all of them fast."""
    rules = load_rules()
    army = [*rules.units, "harvester", "condor", "condor", "condor", "trooper", "stinger", "wasp", "lancer"]
    buildings = ["hq", "fab-plant", "airpad", "assembly-bay", "tech-lab", "gantry"]
    speeds = [f"units.{name}.speed = {min(7, 2.5 * unit.speed)}" for name, unit in rules.units.items()]
    return "\n".join(
        [_HASTY, f"start = {{ scrap = 9000, units = {army}, buildings = {buildings} }}", *speeds]
    )


def random_orders(view, rng, count):
    """Mostly sensible, so that armies meet; the rest is there to be refused."""
    if view.tick == 0 and view.opener is None and view.rules.openers:
        return [{"opener": rng.choice(list(view.rules.openers))}]
    return [rng.choice(ORDERS)(_Picker(view, rng)) for _ in range(count)]


class _Picker:
    def __init__(self, view, rng):
        self.view, self.rng = view, rng

    def one(self, things):
        """An id of one of these, or now and then any number."""
        return self.rng.choice(things).id if things and self.rng.random() < 0.95 else self.rng.randint(1, 560)

    def some(self, most=6, where=lambda unit: True):
        units = [unit for unit in self.view.units if where(unit)]
        return [self.one(units) for _ in range(self.rng.randint(1, most))]

    def free_carriers(self):
        return [
            unit for unit in self.view.units if unit.kind.carries and unit.order != "lift" and not unit.cargo
        ]

    def selector(self):
        kind = self.rng.choice(list(self.view.rules.units))
        return [
            self.rng.choice(
                ["idle army", f"all {kind}", f"idle {kind}", "army near {},{}".format(*self.tile())]
            )
        ]

    def near(self, x, y, spread):
        game_map = self.view.map
        x, y = x + self.rng.randint(-spread, spread), y + self.rng.randint(-spread, spread)
        return [min(max(x, 0), game_map.width - 1), min(max(y, 0), game_map.height - 1)]

    def middle(self):
        return self.near(self.view.map.width // 2, self.view.map.height // 2, 4)

    def tile(self):
        view = self.view
        places = self.rng.choice([view.enemies, view.drops, view.uplinks, view.fields, []])
        if not places:
            return [self.rng.randrange(view.map.width), self.rng.randrange(view.map.height)]
        place = self.rng.choice(places)
        return self.near(place.x, place.y, 1)

    def front(self):
        enemy = self.rng.choice(self.view.enemies) if self.view.enemies else None
        return self.near(enemy.x, enemy.y, 1) if enemy else self.middle()

    def home(self):
        return self.near(*self.view.map.start, 7)

    def unit(self):
        return self.rng.choice(list(self.view.rules.units))

    def building(self):
        return self.rng.choice(list(self.view.rules.buildings))

    def kinds(self):
        return self.rng.sample(list(self.view.kinds), self.rng.randint(0, 6))

    def queued(self):
        view = self.view
        kinds = [kind for base in view.buildings + view.units for kind in base.queue]
        return self.rng.choice([*kinds, *(site.kind.name for site in view.construction)] or [self.unit()])

    def saved_for(self):
        return self.rng.choice(self.view.savings or [self.unit()])


def _can_anchor(unit):
    return unit.kind.anchor_ticks


ORDERS = [
    lambda pick: {"move": pick.some(), "to": pick.tile()},
    lambda pick: {"move": pick.selector(), "to": pick.tile()},
    lambda pick: {"move": pick.some(2, lambda unit: unit.cargo or unit.lifters), "to": pick.front()},
    lambda pick: {"attack_move": pick.some(), "to": pick.tile()},
    lambda pick: {"attack_move": ["army"], "to": pick.front()},
    lambda pick: {"attack_move": ["army"], "to": pick.middle()},
    lambda pick: {"attack": pick.some(), "target": pick.one(pick.view.enemies + pick.view.enemy_buildings)},
    lambda pick: {"stop": pick.some(3)},
    lambda pick: {"hold": pick.some(), "prefer": pick.kinds()},
    lambda pick: {"attack_move": pick.some(12), "to": pick.front(), "prefer": pick.kinds()},
    lambda pick: {"produce": pick.unit(), "repeat": True},
    lambda pick: {"harvest": pick.some(2, lambda unit: unit.kind.mines), "at": pick.tile()},
    lambda pick: {"rally": pick.one(pick.view.buildings), "to": pick.tile()},
    lambda pick: {"produce": pick.unit(), "count": pick.rng.randint(1, 4)},
    lambda pick: {"cancel": pick.queued()},
    lambda pick: {"cancel": pick.saved_for()},
    lambda pick: {"build": pick.building()},
    lambda pick: {"build": pick.building(), "at": pick.home()},
    lambda pick: {"sell": pick.one(pick.view.buildings)},
    lambda pick: {"calldown": pick.rng.choice(list(pick.view.calldowns)), "at": pick.front()},
    lambda pick: {"calldown": pick.rng.choice(list(pick.view.calldowns)), "at": pick.tile()},
    lambda pick: {
        "board": pick.some(2, lambda unit: unit.kind.infantry),
        "condor": pick.one(pick.free_carriers()),
    },
    lambda pick: {"unload": pick.some(2, lambda unit: unit.cargo or unit.lifters), "at": pick.tile()},
    lambda pick: {"anchor": pick.some(1, _can_anchor)},
    lambda pick: {"pack_up": pick.some(1, lambda unit: unit.anchored)},
    lambda pick: {
        "lift": [unit.id for unit in pick.free_carriers()[:2]],
        "goliath": pick.some(1, _can_anchor)[0],
    },
]
