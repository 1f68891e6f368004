"""A script for a stand-in provider that does what `check` asks, from nothing but what it was sent."""

import json
import re

from support.provider import Reply


def obedient(request):
    role, asked = request.said[-1]
    if role == "tool":
        return Reply(text=asked)
    if "Call observe" in asked:
        return Reply([("observe", {})], reasoning="I must observe.")
    if "check word" in asked:
        return Reply(text=" ".join(re.findall(r"check word is (\w+)", request.system)))
    answer = {"orders": [{"produce": "harvester"}], "notes": "Mine."}
    return Reply([("end_round", answer)]) if request.tools else Reply(text=json.dumps(answer))
