import pytest

from arena_core import BadInput, standard_drills
from arena_core.drills import all_drills


@pytest.mark.parametrize("only", [["Memory", " maze", "maze"], "memory, maze,"])
def test_only_takes_skills_and_drills_together(only):
    wanted = [name for name, drill in all_drills().items() if drill.skill == "memory" or name == "maze"]
    assert [(one["drill"], one["seed"]) for one in standard_drills(only, each=2, seed=7)] == [
        (name, seed) for seed in (7, 8) for name in wanted
    ]


def test_an_unknown_word_is_answered_with_every_skill_and_drill():
    with pytest.raises(BadInput) as refusal:
        standard_drills(["zzz"])
    assert all(
        name in str(refusal.value) and drill.skill in str(refusal.value)
        for name, drill in all_drills().items()
    )


@pytest.mark.parametrize("each", [0, -1, "many"])
def test_a_set_needs_an_instance_of_each(each):
    with pytest.raises(BadInput, match="each"):
        standard_drills(each=each)
