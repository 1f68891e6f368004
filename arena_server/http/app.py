"""The web app: every route of every battle in a registry."""

from pathlib import Path

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from arena_core.errors import BadInput, Paused
from arena_core.records.schema import Colour
from arena_core.text import printable
from arena_server.http.bodies import BodyLimit
from arena_server.http.registry import TokenRegistry
from arena_server.http.routes.control import control_routes
from arena_server.http.routes.play import play_routes
from arena_server.http.routes.seat import seat_routes
from arena_server.viewer.routes import viewer_routes


def create_app(registry: TokenRegistry, patience: float | None = None) -> Starlette:
    """With `patience`, the longest that an MCP call waits, the seats are offered over MCP too."""

    def record_of(token: str) -> Path | None:
        return battle.path if (battle := registry.watches.get(token)) else None

    def thinking(token: str) -> list[Colour]:
        return battle.state.waiting_for() if (battle := registry.watches.get(token)) else []

    routes = [*seat_routes(registry), *control_routes(registry), *viewer_routes(record_of, thinking)]
    return _app([*routes, *play_routes(registry, with_reasoning=True)], registry, patience)


def create_public_app(registry: TokenRegistry, patience: float | None, with_reasoning: bool) -> Starlette:
    """What a tunnel reaches: seats, MCP and the players' pages. It has no other route."""
    app = _app([*seat_routes(registry), *play_routes(registry, with_reasoning)], registry, patience)
    app.router.redirect_slashes = False  # It would name whatever host the proxy did.
    return app


def _app(routes: list[Route], registry: TokenRegistry, patience: float | None) -> Starlette:
    mcp = None
    if patience is not None:
        from arena_server.http.routes.mcp import McpSeats

        mcp = McpSeats(registry, patience)
        routes.append(Route("/mcp/{token}", mcp))
    return Starlette(
        routes=routes,
        middleware=[Middleware(BodyLimit)],
        exception_handlers={BadInput: _refuse, Paused: _refuse},
        lifespan=(lambda app: mcp.sessions.run()) if mcp else None,
    )


async def _refuse(request: Request, error: Exception) -> Response:
    return PlainTextResponse(printable(str(error)), 503 if isinstance(error, Paused) else 400)
