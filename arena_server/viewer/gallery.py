"""What `arena watch` serves: a folder's battles, the showcase, and whatever record the page is given."""

import hashlib
import hmac
import secrets
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Final

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from arena_core.analysis.copies import copies_note, each_once, originals_first
from arena_core.errors import BadInput
from arena_core.files import with_subfolders
from arena_core.records.store import MOST_BYTES, is_being_played, parse_record, read_part
from arena_core.records.summary import Summary
from arena_core.text import counted, one_line, printable
from arena_server.viewer.cards import Card, Listing
from arena_server.viewer.pages import gallery_page, script
from arena_server.viewer.routes import refusal, viewer_routes

# Where a wheel carries the showcase, and where a checkout has it.
SHOWCASES: Final = [Path(__file__).parent / "showcase", Path(__file__).parents[2] / "battles" / "showcase"]


class Gallery:
    """`scratch` is a folder for the records that the page sends; `program` is what the user typed."""

    def __init__(self, folder: Path, scratch: Path, program: str, recursive: bool = False) -> None:
        self.folder = folder
        self.depth = None if recursive else 1
        self.scratch = scratch
        self.program = program
        self._secret = secrets.token_bytes()
        self._records: dict[str, Path] = {}
        self.address = f"/battles/{secrets.token_hex(12)}/"

    def app(self) -> Starlette:
        own = [Route(self.address, self._list), Route(f"{self.address}open", self._open, methods=["POST"])]
        return Starlette(
            routes=[*own, *viewer_routes(self._records.get, gallery=self.address, uploads=self.scratch)]
        )

    def address_of(self, record: Path) -> str:
        token = "watch-" + hmac.digest(self._secret, bytes(record.resolve()), "sha256").hex()[:24]
        self._records[token] = record
        return f"/watch/{token}/"

    def _list(self, request: Request) -> Response:
        showcase = [path for folder in SHOWCASES for path in sorted(folder.glob("*.json"))]
        shown = {path.resolve() for path in showcase}
        folders = with_subfolders(self.folder, self.depth)
        near = [path for folder in folders for path in sorted(folder.glob("[!.]*.json"))]
        found = [path for path in near if path.is_file() and path.resolve() not in shown]
        remarks: list[str] = []
        own = self._cards(found, remarks)
        sections = [("Your battles", own)]
        if showcase:
            sections.append(("Showcase", self._cards(showcase, remarks)))
        about = f"{counted(len(own), 'battle')} in {one_line(str(self.folder.resolve()))}"
        return HTMLResponse(
            gallery_page(about, sections, script=script("open.js"), program=self.program, remarks=remarks)
        )

    def _cards(self, paths: list[Path], remarks: list[str]) -> list[tuple[str, Card]]:
        """A card for each battle. What is left out is told of in `remarks`."""
        cards: list[tuple[Summary, tuple[str, Card]]] = []
        for path in originals_first(paths):
            try:
                card = _card(path, path.stat().st_mtime_ns)
            except BadInput as problem:
                remarks.append(printable(str(problem)))
                continue
            if card.battle.end is None and is_being_played(path):
                card = replace(card, live=True)
            cards.append((card.battle, (self.address_of(path), card)))
        kept = [addressed for _, addressed in each_once(cards)]
        remarks += copies_note(len(cards) - len(kept))
        return kept

    async def _open(self, request: Request) -> Response:
        name = one_line(request.query_params.get("name", "That")[:100])
        content = bytearray()
        async for chunk in request.stream():
            content += chunk
            if len(content) > MOST_BYTES:  # Enough for it to be refused by name.
                break
        try:
            return JSONResponse({"address": await run_in_threadpool(self._keep, bytes(content), name)})
        except BadInput as error:
            return refusal(error)

    def _keep(self, content: bytes, name: str) -> str:
        parse_record(content, name)
        path = self.scratch / f"{hashlib.sha256(content).hexdigest()[:16]}.json"
        if not path.exists():
            path.write_bytes(content)
        return self.address_of(path)


@lru_cache(100_000)
def _card(path: Path, modified: int) -> Card:
    return Card.of(read_part(path, Listing), path)
