from arena_core.analysis.review.alternatives import SPAN, spend_surplus
from arena_core.analysis.review.deeds import deeds
from support.reviews import rounds_of


def attack(units, view):
    return [{"attack_move": units, "to": list(view.map.enemy_start)}]


def test_an_army_that_is_fed_in_is_one_suspect_that_is_tried_for_the_whole_journey():
    rounds = rounds_of(
        lambda round, view, stingers: attack([stingers[round - 1]], view) if round <= 3 else []
    )
    [fed] = deeds(rounds)
    assert fed.deed.endswith(
        ", and left 2 stingers and a trooper behind. Later orders sent 2 more after them"
    )
    assert (fed.tick, fed.stake, fed.plain) == (0, 450, True)
    assert fed.alternative.span > SPAN


def test_an_attack_with_the_whole_army_is_no_plain_fault():
    [whole] = deeds(rounds_of(lambda round, view, _: attack(["army"], view) * (round == 1)))
    assert (whole.plain, whole.alternative.span) == (False, SPAN)


def test_nor_is_one_in_two_orders_of_a_round():
    def split(round, view, stingers):
        return attack(["all trooper"], view) + attack(stingers, view) if round == 1 else []

    [whole] = deeds(rounds_of(split))
    assert not whole.plain
    assert "behind" not in whole.deed


def test_a_change_of_mind_within_a_round_is_no_plain_fault():
    orders = [{"produce": "stinger", "count": 3}, {"cancel": "stinger", "count": 3}]
    assert not any(one.plain for one in deeds(rounds_of(lambda round, *_: orders * (round == 1))))


def test_a_scout_that_goes_alone_leaves_nobody_behind():
    assert not list(deeds(rounds_of(lambda round, view, _: attack(["all scout"], view) * (round == 1))))


def test_without_a_harvester_order_only_what_more_is_earned_is_spent():
    rounds = rounds_of(lambda round, *_: [{"stop": ["all harvester"]}] * (round == 1))
    [stopped] = deeds(rounds)
    view = rounds[2].view
    assert stopped.alternative.give(view, first=False) == ([], [])
    assert {"produce": "harvester"} in spend_surplus(((view.tick, view.scrap - 300),), (), view)


def test_a_later_attack_by_far_more_units_is_not_left_out_with_the_first():
    rounds = rounds_of(
        lambda round, view, stingers: (
            attack({1: stingers[:1], 3: ["army"]}[round], view) if round in (1, 3) else []
        )
    )
    first, second = deeds(rounds)
    given = [command for seen in rounds for command in seen.commands if command.units]
    assert first.alternative.edit(given) == [*second.alternative.without] == given[1:]


def test_only_the_sales_of_one_round_are_one_decision():
    def orders(round, view, _):
        kinds = {1: "fab-plant", 12: "fab-plant", 14: "radar"}
        ids = [f"#{one.id}" for one in view.buildings if one.kind.name == kinds.get(round)]
        return [{"build": "radar"}] if round == 1 else [{"sell": one} for one in ids]

    sales = [suspect for suspect in deeds(rounds_of(orders, 16)) if suspect.kind == "sale"]
    assert [(sale.tick, sale.deed.split(",")[0]) for sale in sales] == [
        (550, "sold a fab-plant"),
        (650, "sold a radar"),
    ]
