import json
import random

import pytest

from arena_core.prompts.calls import RAW, calls_in, plain_arguments, tool_named

ORDER = {"produce": "stinger"}
GIVEN = {"orders": [ORDER], "notes": "It's } on"}
JSON = json.dumps(GIVEN)


@pytest.mark.parametrize(
    "name",
    [
        "end_round",
        "BattleDrones_end_round",
        "functions.BattleDrones_end_round",
        "default_api:battledrones_endRound",
        "BattleDrones.End-Round ",
        "BattleDrones_end_round<|channel|>commentary",
    ],
)
def test_a_tool_is_known_however_it_is_spelled(name):
    assert tool_named(name) == "end_round"


def test_a_name_that_only_resembles_a_tool_is_unknown():
    assert [tool_named(name) for name in ("end", "end_rounds", "order", "")] == [None] * 4


@pytest.mark.parametrize(
    "packed",
    [
        GIVEN,
        {RAW: json.dumps(JSON)},
        {RAW: f"```json\n{JSON}\n```"},
        {RAW: "{}" + JSON},
        {RAW: repr(GIVEN)},
        {RAW: JSON[:-1] + ",}"},
        {"arguments": GIVEN},
        {"name": "BattleDrones_end_round", "parameters": JSON},
        {"end_round": GIVEN},
        {"Orders": [ORDER], " notes": GIVEN["notes"]},
    ],
)
def test_arguments_are_unpacked(packed):
    assert plain_arguments("end_round", packed) == GIVEN


@pytest.mark.parametrize("bare", [ORDER, {RAW: json.dumps([ORDER])}])
def test_orders_need_no_key(bare):
    assert plain_arguments("orders", bare) == {"orders": [ORDER]}


@pytest.mark.parametrize("raw", [JSON[:-1], JSON + '{"notes": "other"}', "7", "[1, 2]", "[" * 5000])
def test_arguments_with_no_one_meaning_stay_unread(raw):
    assert plain_arguments("end_round", {RAW: raw}) == {RAW: raw}


@pytest.mark.parametrize(
    "text",
    [
        JSON,
        f"I'll hold [3, 4] {{for now}}.\n```json\n{JSON}\n```\nThat's all.",
        f'Not {{"orders": []}}, but {JSON}',
        f'Orders look like {{"hold": ["army"]}}. So: {JSON}',
        '{orders: [{"produce": "stinger",},], // cheap\n "notes": "It\'s } on"}',
        f'<tool_call>\n{{"name": "BattleDrones_end_round", "arguments": {JSON}}}\n</tool_call>',
        f'<|python_tag|>{{"type": "function", "name": "end_round", "parameters": {JSON}}}',
        f'[TOOL_CALLS][{{"name": "end_round", "arguments": {json.dumps(JSON)}}}]',
        f"[TOOL_CALLS]BattleDrones_end_round[ARGS]{JSON}",
        f'{{"tool_calls": [{{"function": {{"name": "end_round", "arguments": {JSON}}}}}]}}',
        f"<function=BattleDrones_end_round>{JSON}</function>",
        f"<function=end_round>\n<parameter=orders>\n{json.dumps([ORDER])}\n</parameter>\n"
        "<parameter=notes>\nIt's } on\n</parameter>\n</function>",
        f"end_round({JSON})",
        f'[BattleDrones_end_round(orders={[ORDER]}, notes="It\'s }} on")]',
    ],
)
def test_a_call_is_found_in_text(text):
    assert calls_in(text) == [("end_round", GIVEN)]


def test_calls_in_text_keep_their_order_and_an_unknown_name():
    text = 'look(x=1, y=-2) {"name": "fly", "arguments": {}} {"name": "observe"} wait({"rounds": 2})'
    expected = [("look", {"x": 1, "y": -2}), ("fly", {}), ("observe", {}), ("wait", {"rounds": 2})]
    assert calls_in(text) == expected


def test_an_answer_may_wait_or_be_empty_or_be_orders_alone():
    assert calls_in('{"rounds": 3}') == [("wait", {"rounds": 3})]
    assert calls_in("{}") == [("end_round", {})]
    assert calls_in(json.dumps([ORDER] * 2)) == [("end_round", {"orders": [ORDER] * 2})]


@pytest.mark.parametrize(
    "text", ["", "I shall wait (for now) and look.", '{"weather": "fine"}', '{"sell": "a"} or {"sell": "b"}']
)
def test_prose_holds_no_call(text):
    assert calls_in(text) == []


@pytest.mark.parametrize("prose", ["I could wait(rounds=3), but no.", "Before I call `end_round()`:"])
def test_a_call_that_a_sentence_only_mentions_is_not_carried_out(prose):
    assert calls_in(f"{prose}\n{JSON}") == [("end_round", GIVEN)]
    assert calls_in("Nothing to do, so wait(rounds=3).") == [("wait", {"rounds": 3})]


def test_json_that_breaks_off_gives_no_order():
    whole = f'{{"name": "end_round", "arguments": {JSON}}}'
    for text in (whole, JSON, json.dumps([ORDER] * 2), f"<function=end_round>{JSON}"):
        for length in range(len(text)):
            assert all(RAW in call.arguments for call in calls_in(text[:length])), text[:length]


def test_no_text_makes_it_raise():
    rng = random.Random(1)
    pieces = [
        *"{}[]()\"':,=\\\0 1",
        '"orders"',
        '"name"',
        '"arguments"',
        "wait",
        "<function=look>",
        "**",
        "[" * 999,
    ]
    for _ in range(3000):
        for call in calls_in("".join(rng.choices(pieces, k=rng.randrange(25)))):
            assert isinstance(call.arguments, dict)
