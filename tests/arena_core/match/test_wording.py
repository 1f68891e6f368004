from arena_core.match.setup import Setup, new_record
from arena_core.match.wording import fingerprint

SOURCE = 'def line(n):\n    """Says it."""\n    return f"Costs {n}."\n'


def test_any_change_of_wording_changes_the_fingerprint():
    assert fingerprint([SOURCE]) != fingerprint([SOURCE.replace("Costs", "It costs")])


def test_names_and_docstrings_are_no_part_of_it():
    assert fingerprint([SOURCE]) == fingerprint([SOURCE.replace("line", "row").replace("Says it", "Other")])


def test_it_is_the_same_on_every_map_and_absent_where_nobody_is_prompted():
    prompts = {new_record(Setup("seat", "scripted", map=name)).prompt for name in ("riverlands", "random")}
    assert len(prompts - {None}) == 1 == len(prompts)
    assert new_record(Setup("ai:rush:easy", "scripted")).prompt is None
