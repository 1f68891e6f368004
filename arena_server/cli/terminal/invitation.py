"""The commands, ready to paste, that put a player in each open seat."""

import json
import shlex
from typing import Final

from arena_core.records.schema import COLOURS, Record
from arena_core.text import printable
from arena_server.cli.options import launcher
from arena_server.http.served import ServedBattle

TASK: Final = "Play this Battle Drones battle to its end. Start with the briefing."


def invitation(battle: ServedBattle, record: Record) -> str:
    urls, database = battle.urls, battle.path.with_suffix(".logs.db")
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
            "  Talk a model through the battle (add -m MODEL to choose one):",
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
