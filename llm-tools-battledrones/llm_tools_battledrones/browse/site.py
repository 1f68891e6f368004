"""Datasette over a library, with a page for each battle and each round. This module is its plugin."""

import asyncio
import sqlite3
import sys
import tomllib
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode

from datasette import NotFound, Response, hookimpl
from datasette.app import Datasette
from datasette.plugins import pm
from datasette.utils import escape_fts, tilde_decode, tilde_encode
from markupsafe import Markup
from starlette.types import ASGIApp, Receive, Scope, Send

from arena_core.analysis.chronicle.chronicler import follow
from arena_core.analysis.habits import habit_rows, usual_habits
from arena_core.analysis.review import stored_review
from arena_core.analysis.review.words import facts, heading
from arena_core.chance.model import why_uncalibrated
from arena_core.errors import BadInput
from arena_core.prompts.endings import how
from arena_core.records.schema import COLOURS
from arena_core.records.store import read_record
from arena_core.text import TICKS_PER_SECOND, clock
from arena_server.cli.options import command_line
from llm_tools_battledrones.browse.database import SEARCHED
from llm_tools_battledrones.browse.spreadsheets import with_safe_csv

HERE = Path(__file__).parent
PROSE = {"reasoning", "text", "notes", "told", "output", "saw", "hidden"}
LISTINGS = {"observation", "tool_calls"}
MOST_MATCHES = 20  # of each table, on the page of a search


def application(library: Path, notes: list[str]) -> ASGIApp:
    """`library` must be named battles.db. The home page shows the `notes`."""
    if not pm.is_registered(sys.modules[__name__]):
        pm.register(sys.modules[__name__])
    # Where it finds rich, Datasette prints pages of traceback for every 404.
    pm.get_plugin("datasette.handle_exception").rich = None
    pages = _datasette(library, notes).app()
    # A page says where it stops, but a file cannot, so it gets every row.
    files = with_safe_csv(_datasette(library, notes, max_returned_rows=10**9, max_csv_mb=0).app())

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            scope = {**scope, "query_string": _without_empty_search(scope["query_string"])}
        await (files if scope.get("path", "").endswith(".csv") else pages)(scope, receive, send)

    return serve


def _datasette(library: Path, notes: list[str], **settings: int) -> Datasette:
    return Datasette(
        immutables=[str(library)],
        metadata=tomllib.loads((HERE / "metadata.toml").read_text(encoding="utf-8")) | {"notes": notes},
        template_dir=str(HERE / "templates"),
        static_mounts=[("style", str(HERE / "style"))],
        cache_headers=False,
        settings={"suggest_facets": False, "sql_time_limit_ms": 10_000, "facet_time_limit_ms": 2000}
        | settings,
    )


def _without_empty_search(query: bytes) -> bytes:
    """Datasette makes invalid SQL of a search for nothing."""
    pairs = parse_qsl(query.decode("latin-1"), keep_blank_values=True)
    return urlencode([(key, value) for key, value in pairs if key != "_search" or escape_fts(value)]).encode()


def link(battle: str, round: int | None = None) -> str:
    return f"/battle/{tilde_encode(battle)}" + ("" if round is None else f"/{round}")


@hookimpl
def register_routes() -> list[tuple[str, Callable[..., Any]]]:
    return [
        (r"^/$", _home),
        (r"^/search$", _search),
        (r"^/battle/(?P<battle>[^/]+)$", _battle),
        (r"^/battle/(?P<battle>[^/]+)/(?P<round>[0-9]{1,6})$", _round),
    ]


@hookimpl
def extra_css_urls() -> list[str]:
    return ["/style/browse.css"]


@hookimpl
def render_cell(row: sqlite3.Row, value: Any, column: str) -> Markup | None:
    """`Markup.format` escapes what it is given, so whatever a model wrote stays text."""
    battle = dict(row).get("battle")
    if isinstance(battle, str) and column == "battle":
        return Markup('<a href="{}">{}</a>').format(link(battle), value)
    if isinstance(battle, str) and column.endswith("round") and isinstance(value, int):
        return Markup('<a href="{}">{}</a>').format(link(battle, value), value)
    if not isinstance(value, str) or not value:
        return None
    if column == "observation":
        return Markup("<details><summary>{}</summary><pre>{}</pre></details>").format(
            value.partition("\n")[0][:24], value
        )
    style = "listing" if column in LISTINGS else "prose" if column in PROSE else "plain"
    return Markup('<div class="{}">{}</div>').format(style, value)


async def _home(datasette: Datasette, request: Any) -> Response:
    battles = await datasette.get_database().execute(
        """select *, (
            select round from review where review.battle = battles.battle and side = loser order by number
        ) as mistaken_round from battles order by battle desc"""
    )
    queries = await datasette.get_canned_queries("battles", None)
    shown = {"battles": battles.rows, "queries": queries.values(), "notes": datasette.metadata("notes")}
    return await _page(datasette, request, "home.html", **shown)


async def _search(datasette: Datasette, request: Any) -> Response:
    words, db = request.args.get("q", "").replace("\0", " "), datasette.get_database()
    if not (query := escape_fts(words)):
        return Response.redirect("/")
    found = {}
    for table in SEARCHED:
        matching = (
            f"from {table}_fts join {table} on {table}.rowid = {table}_fts.rowid where {table}_fts match ?"
        )
        total = await db.execute(f"select count(*) {matching}", [query])
        rows = await db.execute(
            f"""select battle, round, side, player, snippet({table}_fts, -1, '', '', '...', 40) as excerpt
            {matching} order by {table}.rowid limit {MOST_MATCHES}""",
            [query],
        )
        found[table] = total.single_value(), rows.rows
    return await _page(datasette, request, "search.html", words=words, found=found)


async def _battle(datasette: Datasette, request: Any) -> Response:
    battle = await _find(datasette, request)
    if battle["record"] is None:
        return Response.redirect(link(battle["battle"], 1))
    try:
        story = await asyncio.to_thread(_story, battle["record"])
        review = await asyncio.to_thread(stored_review, Path(battle["record"]))
    except BadInput as problem:
        raise NotFound(str(problem)) from None
    habits = review and habit_rows(*(review.habits.get(colour, {}) for colour in COLOURS), usual_habits())
    command = command_line("review", Path(battle["record"]), with_models=True)
    shown = {"review": review, "habits": habits, "command": command, "heading": heading, "facts": facts}
    return await _page(datasette, request, "battle.html", battle=battle, **story, **shown)


async def _round(datasette: Datasette, request: Any) -> Response:
    battle, number = await _find(datasette, request), int(request.url_vars["round"])
    if number > battle["last_round"] + 1:
        raise NotFound(f"That battle has {battle['last_round']} rounds.")
    sides = {}
    for side in filter(battle.__getitem__, COLOURS):
        # A side in a `wait` has no turn of its own, and what holds is what it decided before.
        given = {"battle": battle["battle"], "side": side, "round": number}
        ours = "battle = :battle and side = :side"
        latest = await datasette.get_database().execute(
            f"""select max(round) from (
                select battle, side, round from rounds union all select battle, side, round from thinking
            ) where {ours} and round <= :round""",
            given,
        )
        given["round"] = latest.single_value()
        mistakes = f"select * from review where {ours} and round = {number} order by number"
        sides[side] = {"round": given["round"]}
        sides[side]["mistakes"] = (await datasette.get_database().execute(mistakes, given)).rows
        for table in ("thinking", "rounds", "orders"):
            sql = f"select * from {table} where {ours} and round = :round order by rowid"
            sides[side][table] = (await datasette.get_database().execute(sql, given)).rows
    time = battle["record"] and clock(max(number - 1, 0) * battle["round_seconds"] * TICKS_PER_SECOND)
    return await _page(datasette, request, "round.html", battle=battle, round=number, time=time, sides=sides)


async def _find(datasette: Datasette, request: Any) -> sqlite3.Row:
    name = tilde_decode(request.url_vars["battle"])
    found: sqlite3.Row | None = (
        await datasette.get_database().execute("select * from battles where battle = ?", [name])
    ).first()
    if found is None:
        raise NotFound("No such battle.")
    return found


async def _page(datasette: Datasette, request: Any, template: str, **context: Any) -> Response:
    context |= {"link": link, "clock": clock, "how": how}
    return Response.html(await datasette.render_template(template, context, request=request))


@lru_cache(maxsize=64)
def _story(path: str) -> dict[str, Any]:
    """Told on demand, because it takes a replay, and a folder may hold a thousand battles."""
    record = read_record(Path(path))
    last = record.round_at(record.tick - 1)
    chronicler = follow(record)
    return {
        "moments": [(min(record.round_at(moment.tick), last), moment) for moment in chronicler.moments()],
        "chances": chronicler.chances(),
        "uncalibrated": why_uncalibrated(record),
        "top": max([1, *(max(sample.blue.army, sample.red.army) for sample in record.timeline)]),
        "armies": [(sample.tick, sample.blue.army, sample.red.army) for sample in record.timeline],
    }
