"""The routes under `/watch/<token>/`: a battle's page, its film, its reasoning, and a log to go with it."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Final

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from arena_core.errors import BadInput
from arena_core.records.schema import Colour
from arena_core.records.store import read_record
from arena_core.text import printable
from arena_server.viewer.film_cache import FilmCache
from arena_server.viewer.log_upload import keep_log
from arena_server.viewer.pages import battle_page, script
from arena_server.viewer.reasoning import read_reasoning

FILMS_KEPT: Final = 8
BARE_ADDRESS: Final = (
    "Battle Drones is running here. Open the whole address that the command printed: "
    "it holds a secret, so that a player cannot see through the fog."
)


def viewer_routes(
    find: Callable[[str], Path | None],
    thinking: Callable[[str], list[Colour]] | None = None,
    gallery: str = "",
    uploads: Path | None = None,
) -> list[Route]:
    """`find` gives a token's record, `thinking` the seats that its battle waits for, `gallery` a way back.

    A record in the folder `uploads` came from the browser, which may send its log database after it.
    """
    film_cache = lru_cache(FILMS_KEPT)(FilmCache)

    def path_of(request: Request) -> Path:
        if path := find(request.path_params["token"]):
            return path
        raise HTTPException(404, "This URL shows no battle here; use the one that the arena printed.")

    def page(request: Request) -> Response:
        record = None
        with suppress(BadInput):  # The page will be told why when it asks for the film.
            record = read_record(path_of(request))
        return HTMLResponse(battle_page(record, script_at="viewer.js", gallery=gallery))

    def code(request: Request) -> Response:
        path_of(request)
        return Response(script(), media_type="text/javascript")

    def film(request: Request) -> Response:
        shown, reel = film_cache(path_of(request)), number_in(request, "reel") or 0
        thinkers = thinking(request.path_params["token"]) if thinking else None
        try:
            return JSONResponse(shown.deliver(reel, request.query_params.get("stamp", ""), thinkers))
        except BadInput as error:
            return refusal(error)

    def reasoning(request: Request) -> Response:
        return JSONResponse(read_reasoning(path_of(request), number_in(request, "round")))

    async def log(request: Request) -> Response:
        record = path_of(request)
        if record.parent != uploads:
            raise HTTPException(403, "Only a record that was opened in the browser can be given a log.")
        try:
            await keep_log(record, request.stream(), request.query_params.get("name", "That"))
        except BadInput as error:
            return refusal(error)
        return JSONResponse({})

    def bare_address(request: Request) -> Response:
        raise HTTPException(404, BARE_ADDRESS)

    endpoints = {"": page, "viewer.js": code, "film": film, "reasoning": reasoning}
    return [
        *(Route(f"/watch/{{token}}/{name}", endpoint) for name, endpoint in endpoints.items()),
        Route("/watch/{token}/log", log, methods=["POST"]),
        Route("/", bare_address),
    ]


def refusal(error: BadInput) -> Response:
    """A sentence for the page to show. Like a refused order it is a 200, since the request was sound."""
    return JSONResponse({"refusal": printable(str(error))})


def number_in(request: Request, name: str) -> int | None:
    given = request.query_params.get(name)
    if given is not None and not (given.isdecimal() and len(given) < 10):
        raise HTTPException(400, f"{name} must be a whole number.")
    return None if given is None else int(given)
