import pytest

from arena_core.analysis.review.deeds import deeds
from support.reviews import rounds_of


def suspect_of(*orders):
    [suspect] = deeds(rounds_of(lambda round, view, _: [order(view) for order in orders] * (round == 1)))
    return suspect


@pytest.mark.parametrize(
    ("verb", "goal", "fault"),
    [
        ("move", lambda view: (0, 0), ", where it knew of nothing to guard or attack"),
        ("move", lambda view: view.map.enemy_start, ", deep in the enemy's ground"),
        ("attack_move", lambda view: view.map.enemy_start, None),
        ("move", lambda view: (view.map.width // 2, view.map.height // 2), None),
        ("move", lambda view: (view.uplinks[0].x, view.uplinks[0].y), None),
    ],
)
def test_where_a_whole_army_is_sent_may_be_a_plain_fault(verb, goal, fault):
    suspect = suspect_of(lambda view: {verb: ["army"], "to": list(goal(view))})
    assert suspect.plain == bool(fault)
    assert suspect.deed.endswith(fault or ")")


@pytest.mark.parametrize(("kind", "plain"), [("flak-crawler", True), ("stinger", False)])
def test_fighters_with_nothing_to_shoot_are_tried_against_spending_on_others(kind, plain):
    suspect = suspect_of(lambda view: {"produce": kind, "count": 3})
    assert (suspect.plain, "little that they could hit" in suspect.deed) == (plain, plain)
    assert (suspect.alternative.each_round is not None) == plain


def test_the_two_arms_of_a_pincer_leave_nothing_behind():
    def pincer(round, view, stingers):
        x, y = view.map.enemy_start
        arms = {(x - 5, y): stingers[:2], (x, y + 5): [*stingers[2:], "all trooper"]}
        return [{"attack_move": units, "to": list(goal)} for goal, units in arms.items() if round == 1]

    assert not [suspect for suspect in deeds(rounds_of(pincer)) if suspect.plain]


def test_an_army_that_joins_its_harvesters_has_something_to_guard():
    orders = {1: {"move": ["all harvester"], "to": [3, 3]}, 14: {"attack_move": ["army"], "to": [3, 3]}}
    rounds = rounds_of(lambda round, *_: [orders[round]] if round in orders else [], 16)
    assert [suspect.plain for suspect in deeds(rounds) if suspect.kind == "army_order"] == [False]


@pytest.mark.parametrize(
    ("order", "plain"),
    [
        ({"stop": ["all harvester"]}, True),
        ({"move": ["all harvester"], "to": [0, 30]}, True),
        ({"harvest": ["all harvester"]}, False),
    ],
)
def test_taking_the_harvesters_from_their_work_in_peace_is_a_plain_fault(order, plain):
    orders = {1: [{"produce": "harvester"}], 5: [order]}
    suspects = deeds(rounds_of(lambda round, *_: orders.get(round, [])))
    assert [suspect.plain for suspect in suspects if suspect.kind == "harvester_order"] == [plain]


def test_a_rally_point_at_the_enemys_base_is_a_plain_fault_unless_the_army_goes_too():
    def rally(view):
        [plant] = [one for one in view.buildings if one.kind.name == "fab-plant"]
        return {"rally": f"#{plant.id}", "to": list(view.map.enemy_start)}

    def is_plain_after(sent, rounds):
        def orders(round, view, _):
            attack = {"attack_move": [sent], "to": list(view.map.enemy_start)}
            return [attack] * (round == 1) + [rally(view)] * (round == 1 + rounds)

        return any(suspect.plain for suspect in deeds(rounds_of(orders)))

    assert suspect_of(rally).plain
    assert is_plain_after("all scout", 0)
    assert not is_plain_after("army", 0)
    assert not is_plain_after("army", 1)


@pytest.mark.parametrize(("parties", "found"), [(3, False), (4, True)])
def test_an_army_that_is_sent_to_many_far_places_is_one_plain_fault(parties, found):
    def orders(round, view, _):
        army = [f"#{unit.id}" for unit in view.units if unit.kind.in_army]
        goals = [(2, 2), (25, 2), (25, 25), (45, 45)][:parties]
        return [{"move": army[n::parties], "to": list(goal)} for n, goal in enumerate(goals) if round == 1]

    splits = [suspect for suspect in deeds(rounds_of(orders)) if suspect.deed.startswith("split")]
    assert [(split.plain, len(split.alternative.without)) for split in splits] == [(True, 4)] * found
