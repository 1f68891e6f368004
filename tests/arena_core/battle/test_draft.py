import pytest

from arena_core.battle.draft import Draft
from arena_core.battle.engine import Engine
from arena_core.battle.new import new_record


@pytest.fixture
def draft():
    engine = Engine(new_record("human", "scripted"))
    engine.seats["blue"].call("end_round", {"orders": [{"opener": "blitz"}]})
    engine.play_round()
    return Draft(engine.seats["blue"].turn)


def ids(draft, kind):
    return [own.id for own in draft.ledger.own.values() if own.kind.name == kind]


def test_an_order_sent_twice_is_given_once_even_after_it_was_taken_back(draft):
    scrap = draft.ledger.scrap
    for _ in range(2):
        assert draft.add("a", {"produce": "stinger"}).ok
    assert draft.accepted() == [{"produce": "stinger"}]
    draft.remove("a")
    draft.add("a", {"produce": "stinger"})
    assert (draft.accepted(), draft.ledger.scrap) == ([], scrap)


def test_a_refused_order_is_left_out_and_replaces_nothing(draft):
    move = {"move": ids(draft, "stinger"), "to": [9, 40]}
    draft.add("a", move)
    assert "No enemy #777" in draft.add("b", {"attack": ids(draft, "stinger"), "target": 777}).message
    assert draft.accepted() == [move]


def test_a_later_errand_takes_its_units_from_an_earlier_one_until_it_is_taken_back(draft):
    first, *rest = ids(draft, "stinger")
    draft.add("a", {"move": [first, *rest], "to": [9, 40]})
    draft.add("b", {"hold": [first]})
    assert draft.accepted() == [{"move": rest, "to": [9, 40]}, {"hold": [first]}]
    draft.add("c", {"attack_move": rest, "to": [20, 30]})
    assert [line.name for line in draft.lines] == ["b", "c"]
    draft.remove("c")
    assert draft.accepted()[0] == {"move": rest, "to": [9, 40]}


def test_taking_back_a_sale_drops_what_it_paid_for(draft):
    draft.add("sale", {"sell": ids(draft, "fab-plant")[0]})
    for name in "abcdef":
        draft.add(name, {"produce": "harvester"})
    bought = len(draft.accepted()) - 1
    draft.remove("sale")
    assert len(draft.accepted()) < bought
    assert draft.lines[-1].result.message.startswith("Costs")


def test_asking_why_not_changes_nothing(draft):
    def held():
        return repr({name: value for name, value in vars(draft.ledger).items() if name != "view"})

    draft.add("a", {"produce": "stinger", "repeat": True})
    before = held()
    orders = [{"produce": "stinger", "count": 6}, {"build": "turret"}, {"produce": "goliath"}]
    assert [draft.why_not(order) for order in orders] == ["", "", "Needs a gantry."]
    assert held() == before
