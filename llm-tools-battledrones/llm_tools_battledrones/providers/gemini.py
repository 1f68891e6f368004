"""Gemini, through llm-gemini."""

import re
from typing import Final

import llm

from llm_tools_battledrones.providers.answer import Answer, AnyResponse, tokens
from llm_tools_battledrones.providers.family import Family
from llm_tools_battledrones.providers.outage import Outage, cut_short, diagnose, from_words

_BOTCHED: Final = ("MALFORMED_FUNCTION_CALL", "UNEXPECTED_TOOL_CALL", "TOO_MANY_TOOL_CALLS")
# The plugin keeps an error's message and drops its status. Only these messages pass by themselves.
_PASSING = re.compile(
    r"overloaded|unavailable|high demand|internal error|exhausted|quota|try again|retry", re.I
)
_LOST = re.compile(r"deadline|timed out|cancelled", re.I)
_NO_QUOTA = re.compile(r"limit: 0\b")


class Gemini(Family):
    def read(self, response: AnyResponse, messages: list[llm.Message]) -> Answer:
        answer = super().read(response, messages)
        cached = (response.token_details or {}).get("cachedContentTokenCount")
        answer.spend = tokens(answer.spend.input, answer.spend.output, cached)
        finish = (answer.raw.get("candidates") or [{}])[0].get("finishReason")
        answer.capped, answer.garbled = finish == "MAX_TOKENS", finish in _BOTCHED
        if blocked := (answer.raw.get("promptFeedback") or {}).get("blockReason"):
            answer.outage = from_words(f"the prompt was blocked as {blocked}")
            answer.outage.lasting = True
        elif not finish:
            answer.outage = cut_short()
        return answer

    def diagnose(self, response: AnyResponse, error: Exception) -> Outage:
        if type(error).__module__.startswith("ijson"):
            return Outage("the response was not JSON", maybe_billed=True)
        if type(error) is not llm.ModelError:
            return diagnose(error)
        outage = from_words(words := str(error))
        outage.maybe_billed = bool(_LOST.search(words))
        outage.lasting |= bool(_NO_QUOTA.search(words)) or not (_PASSING.search(words) or outage.maybe_billed)
        return outage
