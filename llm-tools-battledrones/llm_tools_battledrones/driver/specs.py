"""From what a user typed for a seat to the player that the record names."""

import os
import re
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path
from typing import Any, Final

import llm
from pydantic import ValidationError

from arena_core.errors import BadInput, first_problem, nearest, unknown
from arena_core.files import read_text
from arena_core.players.specs import read_seat
from arena_core.prompts.system import BRIEFING
from arena_core.records.identity import digest
from arena_core.records.schema import SeatInfo
from arena_core.text import one_line, printable, quote
from llm_tools_battledrones.driver.flags import ModelSettings, checked
from llm_tools_battledrones.providers.family import AnyModel

PLAYBOOK: Final = "playbook"
PROMPT: Final = "prompt"
LONGEST_PROMPT: Final = 200_000  # bytes
_SECRET = re.compile(r"(^|_)(api_?)?(key|secret|password|token)$")


def seat_info(
    spec: str,
    models: ModelSettings | None = None,
    options: Iterable[tuple[str, str]] = (),
    needs_tools: bool = True,
) -> SeatInfo:
    """The player for any seat. All that can be checked of a model without paying is checked here."""
    if (seat := read_seat(spec)).kind != "model":
        if list(options):
            raise BadInput(f"Only a model takes options, and {quote(seat.player)} is not one.")
        return seat
    name, *own = spec.split(",")
    model = find_model(name.strip())
    pairs = [*(_pair(setting) for setting in own if setting.strip()), *options]
    given = {key.strip().lower().replace("-", "_"): printable(value) for key, value in pairs}
    ours = {key: given.pop(key) for key in ModelSettings.model_fields if key in given}
    settings = checked(ModelSettings, dict(models or ModelSettings()) | ours).model_dump(
        exclude_defaults=True
    )
    if needs_tools and not model.supports_tools and "calls" not in settings:
        raise BadInput(
            f"{model.model_id} cannot call tools; seat it as {model.model_id},calls=text, "
            "or choose from `llm models --tools`."
        )
    if prompt := _read_prompt(given.pop(PROMPT)) if PROMPT in given else None:
        settings[PROMPT] = digest(prompt)[:8]
    settings |= model_options(model, given)
    try:
        model.get_key()
    except llm.NeedsKeyException as error:
        raise BadInput(f"{model.model_id}: {error}.") from None
    installed = llm.get_plugins()  # type: ignore[no-untyped-call]
    plugins = {plugin["name"]: plugin["version"] for plugin in installed if "version" in plugin}
    versions = {"llm": version("llm"), **dict(sorted(plugins.items()))}
    return SeatInfo(kind="model", player=model.model_id, settings=settings, versions=versions, prompt=prompt)


def with_playbook(seat: SeatInfo, text: str) -> SeatInfo:
    """The same model as a learning player, with this text at the end of its system prompt."""
    return seat.model_copy(update={"settings": {**seat.settings, PLAYBOOK: True}, "source": printable(text)})


def find_model(name: str) -> AnyModel:
    """The model with this id or alias: its async form, if it has one."""
    known: dict[str, AnyModel] = {}
    for entry in llm.get_models_with_aliases():
        either = entry.async_model or entry.model
        known |= dict.fromkeys([*entry.aliases, either.model_id], either)
    if model := known.get(name) or known.get(name.lower()):
        return model
    if guess := nearest(name, [*known, "scripted", "seat", "human", "ai:balanced:normal"]):
        raise BadInput(f"Unknown model {quote(name)}; did you mean {guess}?")
    raise BadInput(f"Unknown model {quote(name)}; `llm models --tools` lists them, and cadet needs no key.")


def model_options(model: AnyModel, given: dict[str, Any]) -> dict[str, Any]:
    """These options as the model reads them, so that `.5` and `0.50` make the same player."""
    for key in given:
        if _SECRET.search(key):
            raise BadInput(f"The option {quote(key)} would be saved in the record; use `llm keys set`.")
        if key not in model.Options.model_fields:
            choices = [*ModelSettings.model_fields, PROMPT, *model.Options.model_fields]
            raise unknown(f"{model.model_id} option", key, choices)
    try:
        return model.Options(**given).model_dump(mode="json", exclude_unset=True)
    except ValidationError as error:
        raise BadInput(f"Bad option for {model.model_id}, {one_line(first_problem(error))}.") from None


def _read_prompt(name: str) -> str:
    if not name.strip():
        raise BadInput("The setting prompt needs a file, as in prompt=my-prompt.txt.")
    path = Path(os.path.expanduser(name))  # noqa: PTH111 - Path's own raises on an unknown ~user.
    prompt = printable(read_text(path, "prompt file", LONGEST_PROMPT)).strip()
    if (marks := prompt.count(BRIEFING)) != 1:
        raise BadInput(
            f"{path} must hold {BRIEFING} once, where the rules and the map go, not {marks} times."
        )
    return prompt


def _pair(setting: str) -> tuple[str, str]:
    key, equals, value = setting.partition("=")
    if not equals:
        raise BadInput(f"{quote(setting)} is not a setting; write KEY=VALUE, as in context=last:3.")
    return key, value.strip()
