"""`/control/<token>/...`: what a driver reads, with no fog, and what it reports about its seats."""

from collections.abc import Callable
from typing import Annotated, Any, Final

from pydantic import AfterValidator, ConfigDict, Field, JsonValue
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from arena_core.errors import BadInput, unknown
from arena_core.match.match import Match
from arena_core.match.record import Colour, Count, Part, Spend
from arena_core.text import one_line
from arena_core.tools.arguments import Format
from arena_server.bodies import arguments_of, checked, insist_on_post
from arena_server.directory import Directory


class Report(Part):
    model_config = ConfigDict(extra="forbid")


class Seating(Report):
    player: Annotated[str, Field(min_length=1, max_length=200), AfterValidator(one_line)] | None = None
    settings: dict[str, JsonValue] | None = None
    versions: dict[str, str] | None = None
    format: Format | None = None


class Spending(Spend, Report):
    round: Count


class Fault(Report):
    kind: str = Field(alias="class", pattern=r"^[a-z_]{1,40}$")


def _seat(match: Match, colour: Colour, arguments: dict[str, Any]) -> None:
    given = checked(Seating, arguments)
    try:
        given.model_dump_json()
    except ValueError:  # Found only at the next save, it would stop the battle.
        raise BadInput(
            "The settings hold text that is not valid Unicode, or are nested too deeply."
        ) from None
    changes = given.model_dump(exclude={"format"}, exclude_none=True)
    match.record.seats[colour] = match.record.seats[colour].model_copy(update=changes)
    match.seats[colour].format = given.format or match.seats[colour].format


def _spend(match: Match, colour: Colour, arguments: dict[str, Any]) -> None:
    given = checked(Spending, arguments)
    if given.round > match.round:
        raise BadInput(f"Round {given.round} has not begun; this is round {match.round}.")
    match.spend(colour, given.round, Spend(**given.model_dump(exclude={"round"})))


def _fault(match: Match, colour: Colour, arguments: dict[str, Any]) -> None:
    match.fault(colour, checked(Fault, arguments).kind)


def _forfeit(match: Match, colour: Colour, arguments: dict[str, Any]) -> None:
    checked(Report, arguments)
    match.forfeit(colour)


REPORTS: Final[dict[str, Callable[[Match, Colour, dict[str, Any]], None]]] = {
    "seat": _seat,
    "spend": _spend,
    "fault": _fault,
    "forfeit": _forfeit,
}


def control_routes(directory: Directory) -> list[Route]:
    async def read(request: Request) -> Response:
        battle, name = directory.control(request.path_params["token"]), request.path_params["name"]
        if name == "state":
            return JSONResponse({"record": str(battle.path), **battle.state.as_json()})
        if name == "record":
            async with battle.between_rounds() as match:
                return Response(match.record.model_dump_json(), media_type="application/json")
        raise HTTPException(404, str(unknown("route", name, ["state", "record"])))

    async def report(request: Request) -> Response:
        battle = directory.control(request.path_params["token"])
        insist_on_post(request)
        colour, name = request.path_params["colour"], request.path_params["name"]
        if colour not in battle.urls.seats:
            raise HTTPException(404, str(unknown("outside seat", colour, battle.urls.seats)))
        if name not in REPORTS:
            raise HTTPException(404, str(unknown("route", name, REPORTS)))
        arguments = await arguments_of(request)
        async with battle.between_rounds() as match:
            REPORTS[name](match, colour, arguments)
            battle.save_soon()
        return JSONResponse({"ok": True})

    return [
        Route("/control/{token}/{name}", read, methods=["GET", "POST"]),
        Route("/control/{token}/{colour}/{name}", report, methods=["GET", "POST"]),
    ]
