"""Datasette's CSV holds what models wrote, and a spreadsheet would run a cell that starts like a formula."""

import csv
import io

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from arena_core.text import spreadsheet_text


def with_safe_csv(app: ASGIApp) -> ASGIApp:
    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        body = bytearray()

        async def hold_back(message: Message) -> None:
            if message["type"] != "http.response.body":
                return await send(message)
            body.extend(message.get("body", b""))
            if not message.get("more_body"):
                await send({"type": "http.response.body", "body": _as_text(body.decode()).encode()})
            return None

        await app(scope, receive, hold_back)

    return serve


def _as_text(table: str) -> str:
    csv.field_size_limit(max(len(table), csv.field_size_limit()))
    safe = io.StringIO()
    csv.writer(safe).writerows(map(spreadsheet_text, row) for row in csv.reader(io.StringIO(table, "")))
    return safe.getvalue()
