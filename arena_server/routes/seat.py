"""`/seat/<token>/...`: the six tools, `status` and `sync`."""

from typing import Final

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from arena_core.errors import BadInput, unknown
from arena_core.text import printable
from arena_core.tools.arguments import Observe
from arena_core.tools.catalogue import TOOLS
from arena_server.bodies import arguments_of, checked, insist_on_post
from arena_server.directory import Directory
from arena_server.outside import ENDS_ROUND

NOT_WAITING: Final = "Your round has ended."


def seat_routes(directory: Directory) -> list[Route]:
    async def answer(request: Request) -> Response:
        seat, name = directory.seat(request.path_params["token"]), request.path_params["name"]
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
        answer = await seat.call(name, arguments)
        if wait is not False or answer.turn == "open":
            answer = await seat.finish(answer)
        headers = {"Battle-Round": str(answer.round), "Battle-Turn": answer.turn}
        return PlainTextResponse(printable(answer.text or NOT_WAITING), headers=headers)

    return [Route("/seat/{token}/{name}", answer, methods=["GET", "POST"])]
