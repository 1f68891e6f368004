"""The six tools, defined once for HTTP, MCP and llm."""

from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any, Final, get_args

from pydantic import ValidationError
from pydantic.fields import FieldInfo

from arena_core.editions import SIM_REVISION
from arena_core.errors import BadInput, first_problem, nearest
from arena_core.orders.registry import orders_of
from arena_core.prompts.arguments import Arguments, EndRound, Look, Observe, Orders, Wait
from arena_core.text import one_line, quote

ENDS_ROUND: Final = ("end_round", "wait")
_STRING: Final = {"type": "string"}
_TILE: Final = {"type": "array", "items": {"type": "integer"}}
_SUBJECTS: Final = {
    "units": {"type": "array", "items": _STRING},
    "name": _STRING,
    "flag": {"type": "boolean"},
}
_KEYS: Final[dict[str, Any]] = {
    "to": _TILE,
    "at": _TILE,
    "count": {"type": "integer"},
    "prefer": _SUBJECTS["units"],
    "repeat": _SUBJECTS["flag"],
}


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    arguments: type[Arguments]
    revision: int = SIM_REVISION  # of the sim, which decides what orders there are

    @cached_property
    def schema(self) -> dict[str, Any]:
        """The plainest JSON schema that every provider accepts: no anyOf, oneOf or $ref."""
        fields = self.arguments.model_fields
        schema = {
            "type": "object",
            "properties": {name: self._shape(name, field) for name, field in fields.items()},
        }
        required = [name for name, field in fields.items() if field.is_required()]
        return schema | ({"required": required} if required else {})

    def _shape(self, name: str, field: FieldInfo) -> dict[str, Any]:
        whole = int in (field.annotation, *get_args(field.annotation))
        shape = _order_list(self.revision) if name == "orders" else {"type": "integer" if whole else "string"}
        # Every request pays for these words, so wait leaves it to end_round to describe what they share.
        shared = self.arguments is Wait and name in EndRound.model_fields
        return shape | ({"description": field.description} if field.description and not shared else {})

    def parse(self, given: Any) -> Arguments:
        if not isinstance(given, dict):
            raise BadInput(f"The arguments of {self.name} must be one JSON object.")
        fields = self.arguments.model_fields
        for key, value in given.items():
            if key not in fields and value is not None:
                guess = nearest(str(key), fields)
                hint = f"did you mean {guess}?" if guess else f"it takes {', '.join(fields) or 'none'}."
                raise BadInput(f"{self.name} has no argument {quote(str(key))}; {hint}")
        try:
            return self.arguments.model_validate(given)
        except ValidationError as error:
            raise BadInput(f"Bad argument to {self.name}, {one_line(first_problem(error))}.") from None


def _order_list(revision: int) -> dict[str, Any]:
    orders = orders_of(revision).values()
    verbs = {order.verb: _SUBJECTS[order.subject] for order in orders}
    keys = {key: _KEYS.get(key, _STRING) for order in orders for key in order.keys}
    return {"type": "array", "items": {"type": "object", "properties": verbs | keys}}


TOOLS: Final = {
    tool.name: tool
    for tool in [
        Tool(
            "briefing",
            "Start here. You command one side in Battle Drones, a real-time strategy game played in rounds. "
            "This gives the rules, units, buildings, orders and map, which never change. Then call observe, "
            "and end_round with your orders each round until the battle is over.",
            Arguments,
        ),
        Tool(
            "observe",
            "What your side knows at the start of this round. end_round and wait return the same for the "
            "next.",
            Observe,
        ),
        Tool("look", "A close-up of the terrain round a tile, with what you can see on it.", Look),
        Tool(
            "orders",
            "Give orders without ending the round, and learn at once which are accepted. Each is an object "
            'with one verb, such as {"attack_move": ["army"], "to": [30, 25]}.',
            Orders,
        ),
        Tool(
            "end_round",
            "Give any orders and end your round. Game time passes only when both sides have ended theirs. "
            "Returns the next observation.",
            EndRound,
        ),
        Tool(
            "wait",
            "Give any orders as for end_round, then skip rounds at no cost while they go on. Returns sooner "
            "on a new fight, enemies near your base, a strike warning, heavy losses, a new kind of building, "
            "or scrap piling up.",
            Wait,
        ),
    ]
}


@cache
def tools_of(revision: int) -> dict[str, Tool]:
    """The tools of a battle under this sim revision, whose schemas name only the orders that it has."""
    return {name: replace(tool, revision=revision) for name, tool in TOOLS.items()}
