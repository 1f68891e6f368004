"""Reads tool calls that are oddly spelled or packed, or written as text, if they have one plain meaning.

JSON that breaks off is never completed, since that could give an order that was never meant.
"""

import ast
import json
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, Final, NamedTuple

from arena_core.orders.registry import ORDERS
from arena_core.prompts.tools import TOOLS
from arena_core.text import slug

RAW: Final = "_raw"  # holds arguments that cannot be read, as in llm
MOST_VALUES: Final = 200  # read from one text
_LONGEST_LOOSE: Final = 50_000  # characters; Python's parser needs far more memory than JSON's
_UNREADABLE = (ValueError, SyntaxError, TypeError, RecursionError, MemoryError)

_NAME_KEYS: Final = ("name", "tool", "function", "tool_name", "recipient_name")
_ARGUMENT_KEYS: Final = ("arguments", "parameters", "args", "input", "params")
_LIST_KEYS: Final = ("tool_calls", "tool_uses")
_TOOL_BY_LETTERS: Final = {name.replace("_", ""): name for name in TOOLS}
_CONSTANTS: Final = {"true": True, "false": False, "null": None}

_NAMES = "|".join(name.replace("_", "_?") for name in TOOLS)
# Where a call may start: `<function=NAME>`, `NAME(` or `NAME[ARGS]`, or a JSON object or list of them.
_START = re.compile(
    r"<(?:function=|invoke name=\")(?P<tag>[\w.:-]{1,80})\"?>"
    rf"|(?<![a-z])(?P<name>{_NAMES})(?:\[ARGS\])?(?=\{{|\(\s*+(?:[{{\[)]|\w++\s*+=))"
    r"|(?=(?:\[\s*+)?\{\s*+(?:[\"'}]|\w++\s*+:))",
    re.IGNORECASE,
)
_TOKEN = re.compile(r"\"(?:[^\"\\]|\\.)*+\"?|'(?:[^'\\\n]|\\.){0,2000}+'|//[^\n]*|[(\[{}\])]", re.DOTALL)
_MID_SENTENCE = re.compile(r"[a-z,] [`\"']?[\w.]*\Z", re.IGNORECASE)
_MORE_WORDS = re.compile(r"\W*+\w")
_TAG_END = re.compile(r"</(?:function|invoke)>")
_PARAMETER = re.compile(r"<parameter(?:=| name=\")(\w+)\"?>")


class Call(NamedTuple):
    name: str  # one of TOOLS, or as written if it is none of them
    arguments: dict[str, Any]


def tool_named(name: str) -> str | None:
    """The tool meant by `end_round`, `functions.BattleDrones_endRound` or the like."""
    last = re.split(r"[.:/]", name.partition("<|")[0].strip())[-1]
    return _TOOL_BY_LETTERS.get(re.sub(r"[^a-z]", "", last.lower()).removeprefix("battledrones"))


def plain_arguments(tool: str, arguments: Any) -> dict[str, Any]:
    """The arguments as the tool takes them. They are under RAW if they cannot be read."""
    fields = TOOLS[tool].arguments.model_fields
    given = arguments
    for _ in range(5):  # Each pass takes off one layer of packing.
        if isinstance(given, str):
            given = _only_value(given)
        elif isinstance(given, dict) and (key := _packed_in(given, tool)):
            given = given[key]
    if "orders" in fields and _are_orders(given):
        return {"orders": given if isinstance(given, list) else [given]}
    if not isinstance(given, dict):
        return arguments if isinstance(arguments, dict) else {RAW: arguments}
    spelled = {(_key(key) if _key(key) in fields else key): value for key, value in given.items()}
    return spelled if len(spelled) == len(given) else given


def calls_in(text: str) -> list[Call]:
    """The calls that a reply writes out. If it names no tool, its last answer is the one meant."""
    named: list[Call] = []
    unnamed: list[Any] = []
    for name, value in islice(_written(text), MOST_VALUES):
        calls = [_call(name, value)] if name else _named_calls(value)
        named += calls
        unnamed += [] if calls else [value]
    if named:
        return named
    answers = [value for value in unnamed if _is_answer(value)]
    # A lone order is an answer too, but one among others may only be an example.
    if not answers and len(unnamed) == 1 and (unnamed[0] == {} or _are_orders(unnamed[0])):
        answers = unnamed
    if not answers:
        return []
    waits = isinstance(answers[-1], dict) and answers[-1].get("rounds")
    return [_call("wait" if waits else "end_round", answers[-1])]


def _call(name: str, arguments: Any) -> Call:
    tool = tool_named(name)
    return Call(tool, plain_arguments(tool, arguments)) if tool else Call(name, {})


def _key(key: str) -> str:
    return key.strip().lower()


def _packed_in(given: dict[str, Any], tool: str) -> str | None:
    """The key that holds the real arguments, if there is nothing beside it but the tool's name."""
    keys = [key for key in given if _key(key) not in _NAME_KEYS or tool_named(str(given[key])) != tool]
    if len(keys) != 1 or _key(keys[0]) in TOOLS[tool].arguments.model_fields:
        return None
    return keys[0] if _key(keys[0]) in (RAW, *_ARGUMENT_KEYS) or tool_named(keys[0]) == tool else None


def _are_orders(value: Any) -> bool:
    orders = value if isinstance(value, list) else [value]
    return not _is_answer(value) and all(
        isinstance(order, dict) and any(slug(key).replace("-", "_") in ORDERS for key in order)
        for order in orders
    )


def _is_answer(value: Any) -> bool:
    """Whether it has an argument of `wait`, or is JSON that cannot be read."""
    keys = (RAW, "orders", "notes", "radio", "rounds")
    return isinstance(value, dict) and any(_key(key) in keys for key in value)


def _named_calls(value: Any, depth: int = 0) -> list[Call]:
    """The calls in `{"name": ..., "arguments": ...}`, `{"end_round": ...}`, or a list of either."""
    if depth > 4:
        return []
    if isinstance(value, list):
        return [call for item in value for call in _named_calls(item, depth + 1)]
    if not isinstance(value, dict):
        return []
    for key, item in value.items():
        if key in _LIST_KEYS or (key == "function" and isinstance(item, dict)):
            return _named_calls(item, depth + 1)
    name = next((value[key] for key in _NAME_KEYS if isinstance(value.get(key), str)), None)
    packed = [value[key] for key in _ARGUMENT_KEYS if key in value]
    if name and (packed or tool_named(name)):
        rest = {key: item for key, item in value.items() if key not in _NAME_KEYS}
        return [_call(name, (packed[0] or {}) if packed else rest)]
    alone = len(value) == 1 and tool_named(name := next(iter(value))) not in (None, "orders")
    return [_call(str(name), value[name] or {})] if alone else []


def _only_value(text: str) -> Any:
    """The one JSON value in a string. Some servers put an empty object before it."""
    with suppress(*_UNREADABLE):
        return json.loads(text.strip() or "{}")
    values = [value for _, value in islice(_written(text), MOST_VALUES)]
    full = [value for value in values if value != {}] or values[:1]
    return full[0] if len(full) == 1 and not (isinstance(full[0], dict) and RAW in full[0]) else None


def _written(text: str) -> Iterator[tuple[str | None, Any]]:
    """Each outermost JSON value or call in a text, with the name before it if there is one."""
    at = 0
    while start := _START.search(text, at):
        if start["tag"]:
            closing = _TAG_END.search(text, start.end())
            at = closing.end() if closing else len(text)
            yield start["tag"], _tagged(text[start.end() : closing.start() if closing else at], bool(closing))
        else:
            at = _end_of_brackets(text, start.end())
            if not (start["name"] and _only_mentioned(text, start.start(), at)):
                yield start["name"], _value(text[start.end() : at])


def _only_mentioned(text: str, start: int, end: int) -> bool:
    """Whether a call gives no orders and stands among words, as in "I could wait(rounds=3), but"."""
    inside = _MID_SENTENCE.search(text[max(0, start - 80) : start]) and _MORE_WORDS.match(text, end)
    return bool(inside) and "{" not in text[start:end]


def _tagged(body: str, closed: bool) -> Any:
    """The arguments inside `<function=NAME>`: JSON, or a `<parameter=KEY>` for each."""
    _, *pieces = _PARAMETER.split(body)
    if not closed and (pieces or not body.strip()):
        return {RAW: None}
    if not pieces:
        return {RAW: body}
    values = (piece.partition("</parameter>")[0].strip() for piece in pieces[1::2])
    pairs = zip(pieces[::2], values, strict=True)
    return {key: (_only_value(value) or value) if key == "orders" else value for key, value in pairs}


def _end_of_brackets(text: str, start: int) -> int:
    depth = 0
    for token in _TOKEN.finditer(text, start):
        depth += (token[0] in "([{") - (token[0] in ")]}")
        if depth == 0:
            return token.end()
    return len(text)


def _value(written: str) -> Any:
    """JSON, with the liberties of Python and JavaScript, or the arguments of a call in round brackets."""
    with suppress(*_UNREADABLE):
        return json.loads(written, strict=False)
    if len(written) <= _LONGEST_LOOSE:
        source = _TOKEN.sub(lambda token: "" if token[0].startswith("//") else token[0], written)
        with suppress(*_UNREADABLE), warnings.catch_warnings(action="ignore"):
            match ast.parse("call" + (source if source[0] == "(" else f"({source})"), mode="eval").body:
                case ast.Call(args=[argument], keywords=[]):
                    return _literal(argument)
                case ast.Call(args=[], keywords=keywords):
                    return {str(keyword.arg): _literal(keyword.value) for keyword in keywords}
    return {RAW: written}


def _literal(node: ast.expr | None) -> Any:
    match node:
        case ast.Dict(keys, values):
            names = [key.id if isinstance(key, ast.Name) else str(_literal(key)) for key in keys]
            return dict(zip(names, map(_literal, values), strict=True))
        case ast.List(items) | ast.Tuple(items):
            return list(map(_literal, items))
        case ast.Name(name) if name in _CONSTANTS:
            return _CONSTANTS[name]
        case ast.Constant() | ast.UnaryOp() if isinstance(
            value := ast.literal_eval(node), str | int | float | None
        ):
            return value
    raise ValueError(node)
