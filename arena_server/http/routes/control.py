"""`/control/<token>/...`: what a driver reads, with no fog, and what it reports about its seats."""

from collections.abc import Callable
from typing import Annotated, Any, Final

from pydantic import AfterValidator, ConfigDict, Field, JsonValue
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from arena_core.battle.engine import Engine
from arena_core.errors import BadInput, unknown
from arena_core.prompts.arguments import Format
from arena_core.prompts.replies import too_early
from arena_core.records.schema import Colour, Count, Part, Record, Spend
from arena_core.records.store import why_unreadable
from arena_core.text import one_line
from arena_server.http.bodies import arguments_of, checked, insist_on_post
from arena_server.http.registry import TokenRegistry


class Report(Part):
    model_config = ConfigDict(extra="forbid")


class SeatReport(Report):
    player: Annotated[str, Field(min_length=1, max_length=200), AfterValidator(one_line)] | None = None
    settings: dict[str, JsonValue] | None = None
    versions: dict[str, str] | None = None
    format: Format | None = None


class SpendReport(Spend, Report):
    round: Count


class FaultReport(Report):
    kind: str = Field(alias="class", pattern=r"^[a-z_]{1,40}$")


def _check_readable(record: Record, **changes: object) -> None:
    """Refuse a change that would stop the battle at its next save."""
    if why := why_unreadable(record.model_copy(update=changes)):
        raise BadInput(f"The record could not be read back with that in it: {why}.")


def _seat(engine: Engine, colour: Colour, arguments: dict[str, Any]) -> None:
    given = checked(SeatReport, arguments)
    changes = {name: value for name, value in given if name != "format" and value is not None}
    seat = engine.record.seats[colour].model_copy(update=changes)
    _check_readable(engine.record, seats=engine.record.seats | {colour: seat})
    engine.record.seats[colour] = seat
    engine.seats[colour].format = given.format or engine.seats[colour].format


def _spend(engine: Engine, colour: Colour, arguments: dict[str, Any]) -> None:
    given = checked(SpendReport, arguments)
    if given.round > engine.round:
        raise BadInput(too_early(given.round, engine.round))
    spend, usage = Spend(**given.model_dump(exclude={"round"})), engine.record.usage
    _check_readable(engine.record, usage=usage | {colour: usage[colour].model_copy().add(spend)})
    engine.spend(colour, given.round, spend)


def _possibly_spent(engine: Engine, colour: Colour, arguments: dict[str, Any]) -> None:
    given = checked(SpendReport, arguments)
    if given.round > engine.round:
        raise BadInput(too_early(given.round, engine.round))
    engine.record.possibly_spent.append((given.round, colour, Spend(**given.model_dump(exclude={"round"}))))


def _fault(engine: Engine, colour: Colour, arguments: dict[str, Any]) -> None:
    engine.fault(colour, checked(FaultReport, arguments).kind)


def _forfeit(engine: Engine, colour: Colour, arguments: dict[str, Any]) -> None:
    checked(Report, arguments)
    engine.forfeit(colour)


REPORTS: Final[dict[str, Callable[[Engine, Colour, dict[str, Any]], None]]] = {
    "seat": _seat,
    "spend": _spend,
    "possibly-spent": _possibly_spent,
    "fault": _fault,
    "forfeit": _forfeit,
}


def control_routes(registry: TokenRegistry) -> list[Route]:
    async def read(request: Request) -> Response:
        battle, name = registry.control(request.path_params["token"]), request.path_params["name"]
        if name == "state":
            return JSONResponse({"record": str(battle.path), **battle.state.as_json()})
        if name == "record":
            async with battle.between_rounds() as engine:
                return Response(engine.record.model_dump_json(), media_type="application/json")
        raise HTTPException(404, str(unknown("route", name, ["state", "record"])))

    async def report(request: Request) -> Response:
        battle = registry.control(request.path_params["token"])
        insist_on_post(request)
        colour, name = request.path_params["colour"], request.path_params["name"]
        if colour not in battle.urls.seats:
            raise HTTPException(404, str(unknown("outside seat", colour, battle.urls.seats)))
        if name not in REPORTS:
            raise HTTPException(404, str(unknown("route", name, REPORTS)))
        arguments = await arguments_of(request)
        async with battle.between_rounds() as engine:
            REPORTS[name](engine, colour, arguments)
            battle.save_soon()
        return JSONResponse({"ok": True})

    return [
        Route("/control/{token}/{name}", read, methods=["GET", "POST"]),
        Route("/control/{token}/{colour}/{name}", report, methods=["GET", "POST"]),
    ]
