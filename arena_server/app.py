"""The web app: every route of every battle in a directory."""

from pathlib import Path

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from arena_core.errors import BadInput
from arena_core.match.record import Colour
from arena_core.text import printable
from arena_server.bodies import WholeRequests
from arena_server.directory import Directory
from arena_server.exits import Paused
from arena_server.routes.control import control_routes
from arena_server.routes.seat import seat_routes
from arena_server.viewer.routes import viewer_routes


def create_app(directory: Directory, patience: float | None = None) -> Starlette:
    """With `patience`, the longest that an MCP call waits, the seats are offered over MCP too."""

    def record_of(token: str) -> Path | None:
        return battle.path if (battle := directory.watches.get(token)) else None

    def thinking(token: str) -> list[Colour]:
        return battle.state.waiting_for() if (battle := directory.watches.get(token)) else []

    routes = [*seat_routes(directory), *control_routes(directory), *viewer_routes(record_of, thinking)]
    mcp = None
    if patience is not None:
        from arena_server.routes.mcp import McpSeats

        mcp = McpSeats(directory, patience)
        routes.append(Route("/mcp/{token}", mcp))
    return Starlette(
        routes=routes,
        middleware=[Middleware(WholeRequests)],
        exception_handlers={BadInput: _refuse, Paused: _refuse},
        lifespan=(lambda app: mcp.sessions.run()) if mcp else None,
    )


async def _refuse(request: Request, error: Exception) -> Response:
    return PlainTextResponse(printable(str(error)), 503 if isinstance(error, Paused) else 400)
