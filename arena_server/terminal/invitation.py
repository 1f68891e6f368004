"""The commands, ready to paste, that put a player in each open seat."""

import json
import shlex
from typing import Final

from arena_core.text import printable
from arena_server.battle import Battle
from arena_server.options import launcher

TASK: Final = "Play this Battle Drones battle to its end. Start with the briefing."


def invitation(battle: Battle, mcp: bool = True) -> str:
    lines = [f"Record:   {battle.path}", f"Watch:    {battle.urls.watch}", f"Control:  {battle.urls.control}"]
    log = shlex.quote(str(battle.path.with_suffix(".logs.db").absolute()))
    for colour, url in battle.urls.seats.items():
        flags = f"""-T 'BattleDrones("{url}")' --cl 0 --td -d {log}"""
        lines += [
            "",
            f"{colour.upper()} SEAT  {url}",
            "  Talk a model through the match (add -m MODEL to choose one):",
            f"    {launcher()}llm chat {flags}",
            "  Or let it play alone:",
            f"    {launcher()}llm {flags} {shlex.quote(TASK)}",
        ]
        if mcp:
            servers = {"mcpServers": {"battledrones": {"type": "http", "url": battle.urls.mcp[colour]}}}
            lines += [
                "  Or seat a coding agent over MCP, with its own tools off:",
                f"    claude {shlex.quote(TASK)} --tools '' --allowedTools mcp__battledrones"
                f" --strict-mcp-config --mcp-config {shlex.quote(json.dumps(servers))}",
            ]
    if battle.clock:
        lines += ["", f"Each round closes after {battle.clock:g} s. The clock starts at a seat's first call."]
    return printable("\n".join([*lines, ""]))
