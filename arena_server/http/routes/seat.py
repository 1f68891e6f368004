"""`/seat/<token>/...`: the six tools, `status` and `sync`."""

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from arena_core.errors import BadInput, unknown
from arena_core.prompts.arguments import Observe
from arena_core.prompts.replies import NOT_WAITING, seat_help
from arena_core.prompts.tools import ENDS_ROUND, TOOLS
from arena_core.text import printable
from arena_server.http.bodies import arguments_of, checked, insist_on_post
from arena_server.http.registry import TokenRegistry


def seat_routes(registry: TokenRegistry) -> list[Route]:
    async def answer(request: Request) -> Response:
        seat, name = registry.seat(request.path_params["token"]), request.path_params["name"]
        insist_on_post(request)
        arguments = await arguments_of(request)
        if name == "status":
            return JSONResponse(await seat.status())
        if name == "sync":
            given = checked(Observe, arguments)
            return JSONResponse(await seat.sync(given.format if given.model_fields_set else None))
        if name not in TOOLS:
            raise HTTPException(404, str(unknown("tool", name, [*TOOLS, "status", "sync"])))

        wait = arguments.pop("wait", None) if name in ENDS_ROUND else None
        if not isinstance(wait, bool | None):
            raise BadInput('"wait" must be true or false; to skip rounds, give the wait tool "rounds".')
        reply = await seat.call(name, arguments)
        if wait is not False or reply.turn == "open":
            reply = await seat.finish(reply)
        headers = {"Battle-Round": str(reply.round), "Battle-Turn": reply.turn}
        return PlainTextResponse(printable(reply.text or NOT_WAITING), headers=headers)

    async def name_tools(request: Request) -> Response:
        registry.seat(request.path_params["token"])
        return PlainTextResponse(seat_help(TOOLS) + "\n")

    methods = ["GET", "POST"]
    return [
        Route("/seat/{token}/{name}", answer, methods=methods),
        Route("/seat/{token}", name_tools, methods=methods),
        Route("/seat/{token}/", name_tools, methods=methods),
    ]
