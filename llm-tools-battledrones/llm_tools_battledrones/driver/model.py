"""A seat's model, ready to be sent requests."""

from collections.abc import Sequence

import llm

from arena_core.records.schema import SeatInfo
from llm_tools_battledrones.driver.flags import ModelSettings, checked
from llm_tools_battledrones.driver.specs import PLAYBOOK, PROMPT, find_model, model_options
from llm_tools_battledrones.providers.answer import Answer
from llm_tools_battledrones.providers.families import family_of


class ConfiguredModel:
    def __init__(self, seat: SeatInfo) -> None:
        self.model = find_model(seat.player)
        self.name = self.model.model_id
        self.settings = checked(ModelSettings, seat.settings)
        ours = {*ModelSettings.model_fields, PLAYBOOK, PROMPT}
        theirs = {key: value for key, value in seat.settings.items() if key not in ours}
        options = model_options(self.model, theirs)
        self.family = family_of(self.model, options)(self.model, options, self.settings.context == "full")

    @property
    def names(self) -> list[str]:
        """Its id in llm, then the name that an entry in extra-openai-models.yaml sends to the provider."""
        return [self.name, getattr(self.model, "model_name", None) or self.name]

    @property
    def price_context(self) -> dict[str, str]:
        """What its options do to the price, as genai-prices takes it."""
        return self.family.price_context

    async def request(self, messages: Sequence[llm.Message], tools: Sequence[llm.Tool], cap: int) -> Answer:
        """Ask once, for at most `cap` tokens. Raises Outage if the provider gave no answer."""
        return await self.family.request(messages, tools, cap)
