"""The words that a seat is shown, in a battle or a drill."""

import json

from arena_core.prompts.briefing import briefing
from arena_core.prompts.drill import drill_briefing, drill_facts, with_drill
from arena_core.prompts.observation_json import as_data
from arena_core.prompts.observation_text import as_text
from arena_core.records.schema import Record
from arena_core.view.model import Observation, View


def briefing_in(record: Record, view: View) -> str:
    return drill_briefing(view) if record.drill else briefing(view, record.clock, record.open_radio)


def observation_in(record: Record, observation: Observation, as_json: bool) -> str:
    facts = record.drill and drill_facts(record.drill, observation.view, record.income["blue"] > 0)
    if as_json:
        data = as_data(observation) | ({"drill": facts} if facts else {})
        return json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return with_drill(as_text(observation), facts, observation.view) if facts else as_text(observation)
