"""The commands, ready to paste, that put a player in each open seat."""

import json
import shlex
from importlib.metadata import entry_points
from typing import Final

from arena_core.match.record import COLOURS, Record
from arena_core.text import printable
from arena_server.battle import Battle
from arena_server.options import launcher

TASK: Final = "Play this Battle Drones battle to its end. Start with the briefing."


def invitation(battle: Battle, record: Record) -> str:
    """The commands, once the database that they log to is safe for them to use."""
    urls, database = battle.urls, battle.path.with_suffix(".logs.db")
    if all(seat.kind == "seat" for seat in record.seats.values()):
        # Two `llm` processes that start together crash if both must create it. The plugin knows how to.
        for plugin in entry_points(group="battledrones.logbook"):
            plugin.load()(database).close()
    lines = [f"Record:   {battle.path}", f"Watch:    {urls.watch}", f"Control:  {urls.control}"]
    log = shlex.quote(str(database.absolute()))
    for colour in COLOURS:
        if record.seats[colour].kind != "seat":
            continue
        flags = f"""-T 'BattleDrones("{urls.seats[colour]}")' --cl 0 --td -d {log}"""
        servers = {"mcpServers": {"battledrones": {"type": "http", "url": urls.mcp[colour]}}}
        lines += [
            "",
            f"{colour.upper()} SEAT  {urls.seats[colour]}",
            "  Talk a model through the match (add -m MODEL to choose one):",
            f"    {launcher()}llm chat {flags}",
            "  Or let it play alone:",
            f"    {launcher()}llm {flags} {shlex.quote(TASK)}",
            "  Or seat a coding agent over MCP, with its own tools off:",
            f"    claude {shlex.quote(TASK)} --tools '' --allowedTools mcp__battledrones"
            f" --strict-mcp-config --mcp-config {shlex.quote(json.dumps(servers))}",
        ]
    if record.clock:
        lines += ["", f"Each round closes after {record.clock:g} s. The clock starts at a seat's first call."]
    return printable("\n".join([*lines, ""]))
