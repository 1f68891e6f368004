from arena_core.analysis.review.alternatives import Alternative
from arena_core.analysis.review.search import Finding, to_name
from arena_core.analysis.review.suspects import Suspect


def test_the_last_place_is_kept_for_an_order_that_was_plainly_wrong():
    def found(side, kind, cost, plain=True):
        return Finding(side, Suspect(0, kind, 1, "", Alternative(""), plain=plain), ((0, cost),))

    fights = [found("blue", "bad_fight", cost) for cost in (0.6, 0.5, 0.4)]
    red, subtle = found("red", "bad_fight", 0.3), found("blue", "army_order", 0.2, plain=False)
    sale, cancel = found("blue", "sale", 0.1), found("blue", "cancel", 0.05)
    assert to_name([*fights, red, subtle]) == [*fights, red]
    assert to_name([*fights, red, subtle, sale, cancel]) == [*fights[:2], red, sale]
