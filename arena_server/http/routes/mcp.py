"""`/mcp/<token>`: the six tools over MCP Streamable HTTP. The SDK is slow to import."""

from importlib.metadata import version
from typing import Any

import anyio
import mcp_types as types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from pydantic import ValidationError
from starlette.types import Receive, Scope, Send

from arena_core.errors import BadInput, Paused
from arena_core.prompts.replies import STILL_WAITING
from arena_core.prompts.tools import tools_of
from arena_core.text import printable
from arena_server.http.bodies import BODY
from arena_server.http.registry import TokenRegistry

Context = ServerRequestContext[Any]


class McpSeats:
    """An ASGI app for every seat. It holds no sessions, so a client carries on when a battle is resumed."""

    def __init__(self, registry: TokenRegistry, patience: float) -> None:
        self._registry = registry
        self._patience = patience
        self._waits: dict[anyio.CancelScope, tuple[str, types.RequestId | None]] = {}
        server: Server[Any] = Server(
            "battledrones",
            version=version("battledrones-arena"),
            on_list_tools=self._list_tools,
            on_call_tool=self._call_tool,
        )
        self.sessions = StreamableHTTPSessionManager(server, stateless=True, json_response=True)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        token = scope["path_params"]["token"]
        self._registry.seat(token)
        self._heed_cancellation(token, scope.get(BODY, b""))
        await self.sessions.handle_request(scope, receive, send)

    async def _list_tools(
        self, context: Context, params: types.PaginatedRequestParams | None
    ) -> types.ListToolsResult:
        assert context.request is not None  # Every message comes over HTTP.
        seat = self._registry.seat(context.request.path_params["token"])
        return types.ListToolsResult(
            tools=[
                types.Tool(name=tool.name, description=tool.description, input_schema=tool.schema)
                for tool in tools_of(seat.battle.revision).values()
            ]
        )

    async def _call_tool(self, context: Context, params: types.CallToolRequestParams) -> types.CallToolResult:
        assert context.request is not None  # Every message comes over HTTP.
        token = context.request.path_params["token"]
        seat = self._registry.seat(token)
        patience = anyio.move_on_after(self._patience)
        self._waits[patience] = (token, context.request_id)
        try:
            reply = await seat.call(params.name, params.arguments or {})
            with patience:
                return _result((await seat.finish(reply)).text)
            return _result(reply.text + STILL_WAITING)
        except (BadInput, Paused) as refusal:
            return _result(str(refusal), is_error=True)
        finally:
            del self._waits[patience]

    def _heed_cancellation(self, token: str, body: bytes) -> None:
        """Older clients time out with a notice and leave the call open; newer ones hang up.

        Were the call answered, its round would count as seen, and the call sent again would end it.
        Without sessions, the SDK does not match the notice to the call.
        """
        try:
            notice = types.CancelledNotification.model_validate_json(body)
        except ValidationError:
            return
        for patience, call in self._waits.items():
            if call == (token, notice.params.request_id):
                patience.cancel()


def _result(text: str, is_error: bool = False) -> types.CallToolResult:
    return types.CallToolResult(content=[types.TextContent(text=printable(text))], is_error=is_error)
