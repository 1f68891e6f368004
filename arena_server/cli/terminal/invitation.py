"""The commands, ready to paste, that put a player in each open seat."""

import json
from dataclasses import asdict
from typing import TYPE_CHECKING, Final

from arena_core.records.schema import COLOURS, Colour, Record
from arena_core.text import printable, shell_line
from arena_server.cli.options import launcher

if TYPE_CHECKING:
    from arena_server.http.served import ServedBattle
    from arena_server.http.tokens import Urls

TASK: Final = "Play this Battle Drones battle to its end. Start with the briefing."


def addresses(battle: "ServedBattle") -> dict[str, object]:
    """A battle's URLs, for `--json`."""
    public = battle.tokens.public
    return asdict(battle.guest_urls) | ({"local": public.local} if public else {})


def invitation(battle: "ServedBattle", record: Record) -> str:
    path, urls = battle.path, battle.guest_urls
    lines = [f"Record:   {path}", f"Watch:    {urls.watch}", f"Control:  {urls.control}"]
    if urls.play:
        lines[1] += "  (it has no fog, so it is not for players)"
    if public := battle.tokens.public:
        lines.append(f"Tunnel:   point {public.url} at {public.local}")
    for colour, url in urls.play.items():
        lines += ["", f"{colour.upper()} PLAYS AT  {url}"]
        lines += [f"  or on this machine at {battle.urls.play[colour]}"] if public else []
    log = str(path.with_suffix(".logs.db").absolute())
    for colour in COLOURS:
        if record.seats[colour].kind != "seat":
            continue
        lines += ["", f"{colour.upper()} SEAT  {urls.seats[colour]}", *ways_in(urls, colour, TASK, log)]
    if record.clock:
        lines += ["", f"Each round closes after {record.clock:g} s. The clock starts at a seat's first call."]
    return printable("\n".join([*lines, ""]))


def ways_in(urls: "Urls", colour: Colour, task: str, log: str) -> list[str]:
    flags = ["-T", f'BattleDrones("{urls.seats[colour]}")', "--cl", "0", "--td", "-d", log]
    servers = {"mcpServers": {"battledrones": {"type": "http", "url": urls.mcp[colour]}}}
    agent = ["claude", task, "--tools", "", "--allowedTools", "mcp__battledrones", "--strict-mcp-config"]
    return [
        "  Talk a model through the battle (add -m MODEL to choose one):",
        f"    {launcher()}llm chat {shell_line(flags)}",
        "  Or let it play alone:",
        f"    {launcher()}llm {shell_line([*flags, task])}",
        "  Or seat a coding agent over MCP, with its own tools off:",
        f"    {shell_line([*agent, '--mcp-config', json.dumps(servers)])}",
    ]
