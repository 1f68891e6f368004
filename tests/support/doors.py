"""The three ways to reach a seat, behind one interface. Each is a context manager that starts a battle.

`say` makes blue's call, and raises BadInput if it is refused. Against another `seat` it never blocks, and
the test ends red's round with `end_red`.
"""

from contextlib import ExitStack

import mcp
from anyio.from_thread import start_blocking_portal

from arena_core import BadInput, Battle
from arena_core.records.store import read_record
from support.serving import eventually, hosted, post, status


class InProcess(ExitStack):
    def __init__(self, out, red):
        super().__init__()
        self._out = out
        self._battle = Battle(red=red, seed=1, max_time="0:30")

    def say(self, tool, /, **arguments):
        return getattr(self._battle.seat("blue"), tool)(**arguments)

    def end_red(self):
        self._battle.seat("red").end_round()

    def turn(self):
        """The round, and whether blue may act in it."""
        return self._battle.round, self._battle.seat("blue").open

    def record(self):
        return read_record(self._battle.save(self._out))


class OverHttp(ExitStack):
    PATIENCE = None

    def __init__(self, out, red):
        super().__init__()
        self._blocks = red != "seat"
        patience = self.PATIENCE and (self.PATIENCE if self._blocks else 0.01)
        self._battle = self.enter_context(hosted(out, patience, red=red, seed=1, max_seconds=30))
        self._urls = self._battle.urls.seats

    def say(self, tool, /, **arguments):
        at_once = {"wait": False} if tool in ("end_round", "wait") and not self._blocks else {}
        answer = post(self._urls["blue"], tool, **arguments, **at_once)
        if answer.status_code == 400:
            raise BadInput(answer.text)
        assert answer.status_code == 200
        return answer.text

    def end_red(self):
        number = self.turn()[0]
        post(self._urls["red"], "end_round", round=number, wait=False)
        eventually(lambda: self.turn()[0] > number)

    def turn(self):
        blue = status(self._urls["blue"])
        return blue["round"], blue["open"]

    def record(self):
        return read_record(self._battle.path)


class OverMcp(OverHttp):
    PATIENCE = 60

    def __init__(self, out, red):
        super().__init__(out, red)
        self._portal = self.enter_context(start_blocking_portal())
        client = mcp.Client(self._battle.urls.mcp["blue"])
        self._client = self.enter_context(self._portal.wrap_async_context_manager(client))

    def say(self, tool, /, **arguments):
        result = self._portal.call(self._client.call_tool, tool, arguments)
        if result.is_error:
            raise BadInput(result.content[0].text)
        return result.content[0].text


DOORS = [InProcess, OverHttp, OverMcp]
