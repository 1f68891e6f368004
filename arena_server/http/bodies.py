"""Request bodies: how large they may be, what they must hold, and what happens when their sender leaves."""

import json
from typing import Any, Final, NoReturn, TypeVar

import anyio
from pydantic import BaseModel, ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from arena_core.errors import BadInput, first_problem

MOST_BYTES: Final = 256 * 1024
BODY: Final = "battledrones.body"  # in the scope, for an app that must also hand the request on unread

Model = TypeVar("Model", bound=BaseModel)


class BodyLimit:
    """Reads a POST in full before the app sees it, and cancels the app's work if the client hangs up.

    A seat that has left must not be sent its next observation, or the round would count as seen.
    """

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] != "POST":
            return await self.app(scope, receive, send)
        try:
            body = await _read(Request(scope, receive))
        except ClientDisconnect:
            return None
        except BadInput as error:
            return await PlainTextResponse(str(error), 413)(scope, receive, send)
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def replay() -> Message:
            if not unread:
                await anyio.sleep_forever()
            return unread.pop()

        async with anyio.create_task_group() as tasks:

            async def cancel_on_hang_up() -> None:
                await receive()
                tasks.cancel_scope.cancel()

            tasks.start_soon(cancel_on_hang_up)
            await self.app({**scope, BODY: body}, replay, send)
            tasks.cancel_scope.cancel()
        return None


async def _read(request: Request) -> bytes:
    too_large = BadInput(f"The request is too large: the limit is {MOST_BYTES // 1024} KB.")
    if int(request.headers.get("content-length", 0)) > MOST_BYTES:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MOST_BYTES:
            raise too_large
    return bytes(body)


def insist_on_post(request: Request) -> None:
    """Routes take GET too, and refuse it here, so that an unknown token is 404 by either method."""
    if request.method != "POST":
        raise HTTPException(405, "Use POST, with the arguments as JSON.", {"Allow": "POST"})


async def arguments_of(request: Request) -> dict[str, Any]:
    """The JSON object in a request. An empty body is no arguments."""
    body = await request.body()
    try:
        arguments = json.loads(body, parse_constant=_not_json) if body.strip() else {}
    except RecursionError:
        raise BadInput("The body's JSON is nested too deeply.") from None
    except ValueError as error:
        raise BadInput(f"The body is not JSON: {error}.") from None
    if not isinstance(arguments, dict):
        raise BadInput('The body must be a JSON object of arguments, such as {"orders": [...]}.')
    return arguments


def _not_json(constant: str) -> NoReturn:
    raise ValueError(f"{constant} is not a number")


def checked(model: type[Model], arguments: dict[str, Any]) -> Model:
    try:
        return model.model_validate(arguments)
    except ValidationError as error:
        raise BadInput(f"Bad arguments: {first_problem(error)}.") from None
