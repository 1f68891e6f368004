"""`/play/<token>/...`: a person's page, what it is shown, and the orders that it gives."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Final

from pydantic import AfterValidator, BaseModel, ConfigDict, Field
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import Route

from arena_core.analysis.review import stored_review
from arena_core.errors import Paused, unknown
from arena_core.records.identity import digest
from arena_core.records.schema import Colour, other
from arena_core.records.store import read_record
from arena_core.text import printable
from arena_server.http.bodies import arguments_of, checked
from arena_server.http.lessons import HeldLessons
from arena_server.http.registry import TokenRegistry
from arena_server.http.served import ServedBattle
from arena_server.viewer.export import export_page
from arena_server.viewer.pages import player_page, script
from arena_server.viewer.player.turn import plots
from arena_server.viewer.reasoning import read_reasoning

POLL_SECONDS: Final = 20  # well within what a tunnel waits for an answer
MOST_AT_ONCE: Final = 10  # orders in one request
ORDER_BYTES: Final = 4000
TOO_LATE: Final = "That round has ended already."

Plain = str | bool | int | None
Name = Annotated[str, Field(pattern=r"^[0-9a-z-]{1,40}$")]


def _small_and_plain(order: dict[str, Any]) -> dict[str, Any]:
    """It is kept on disk and sent back as it came. What JSON or UTF-8 cannot hold raises ValueError too."""
    if len(json.dumps(order, ensure_ascii=False, allow_nan=False).encode()) > ORDER_BYTES:
        raise ValueError(f"an order may be {ORDER_BYTES} bytes at most")
    return order


class PageRequest(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class StateRequest(PageRequest):
    reel: int = Field(default=0, ge=0)  # the first that the page lacks
    stamp: str = ""  # of the state that it has


class RoundRequest(PageRequest):
    round: int


class GiveRequest(RoundRequest):
    orders: dict[Name, Annotated[dict[str, Plain | list[Plain]], AfterValidator(_small_and_plain)]] = Field(
        max_length=MOST_AT_ONCE
    )


class TakeBackRequest(RoundRequest):
    names: list[Name] = Field(max_length=MOST_AT_ONCE)


class EndRequest(RoundRequest):
    radio: Annotated[str, Field(max_length=1000), AfterValidator(printable)] = ""
    unattended: bool = False  # "keep going" ended it


class PlotsRequest(PageRequest):
    kind: str


async def _state(battle: ServedBattle, colour: Colour, arguments: dict[str, Any]) -> object:
    """Answers once there is something that the page does not have, or after a while."""
    asked, human = checked(StateRequest, arguments), battle.humans[colour]
    human.visited = True
    deadline = asyncio.get_running_loop().time() + POLL_SECONDS
    while True:
        async with battle.between_rounds():
            state = human.state() | {"delay": _delay(battle, other(colour))}
            seconds_left = battle.seconds_left()
            stamp, changed = digest(state, seconds_left is None), battle.next_change
            answer = state | {
                "stamp": stamp,
                "secondsLeft": seconds_left,
                "reels": human.film.reels[asked.reel :],
                "reload": asked.reel > len(human.film.reels),
            }
            if not asked.reel:
                answer["setup"] = human.setup()
        if stamp != asked.stamp:
            return answer
        try:
            async with asyncio.timeout_at(deadline):
                await changed.wait()
        except TimeoutError:
            return answer


def _delay(battle: ServedBattle, enemy: Colour) -> str | None:
    """What holds up a model, in one word: the driver's own words may quote a provider, or name a cost."""
    if battle.pause:
        return "cap" if battle.pause.at_cap else "paused"
    return "retrying" if (battle.notes.get(enemy) or "").startswith("retrying") else None


async def _give(battle: ServedBattle, colour: Colour, arguments: dict[str, Any]) -> object:
    given, human = checked(GiveRequest, arguments), battle.humans[colour]
    async with battle.between_rounds():
        refusals = human.give(given.orders) if human.is_open(given.round) else [TOO_LATE]
        battle.announce()
    return {"refusals": refusals}


async def _take_back(battle: ServedBattle, colour: Colour, arguments: dict[str, Any]) -> object:
    given, human = checked(TakeBackRequest, arguments), battle.humans[colour]
    async with battle.between_rounds():
        if not human.is_open(given.round):
            return {"refusals": [TOO_LATE]}
        human.take_back(given.names)
        battle.announce()
    return {"refusals": []}


async def _end(battle: ServedBattle, colour: Colour, arguments: dict[str, Any]) -> object:
    given, human = checked(EndRequest, arguments), battle.humans[colour]
    async with battle.between_rounds() as engine:
        if human.is_open(given.round):
            battle.greet(colour)
            others_ready = engine.waiting_for() == [colour]
            human.end(given.radio, given.unattended, others_ready)
            if not others_ready:
                battle.announce()
    return {"refusals": []}


async def _plots(battle: ServedBattle, colour: Colour, arguments: dict[str, Any]) -> object:
    name = checked(PlotsRequest, arguments).kind
    async with battle.between_rounds():
        draft = battle.humans[colour].draft
        buildings = draft.ledger.view.rules.buildings
        if name not in buildings:
            raise unknown("building", name, buildings)
        return {"plots": plots(draft, buildings[name].size)}


CALLS: Final[dict[str, Callable[[ServedBattle, Colour, dict[str, Any]], Awaitable[object]]]] = {
    "state": _state,
    "give": _give,
    "take-back": _take_back,
    "end": _end,
    "plots": _plots,
}


def play_routes(registry: TokenRegistry, with_reasoning: bool) -> list[Route]:
    """`with_reasoning` says whether the replay of a finished battle shows what a model thought."""
    exporting, lessons = asyncio.Lock(), HeldLessons()

    async def seat_of(request: Request, again: bool = False) -> tuple[ServedBattle, Colour]:
        token, lesson = request.path_params["token"], request.path_params.get("lesson")
        battle, colour = registry.page(token)
        if lesson is None:
            return battle, colour
        return await lessons.get(token, lesson, battle.tokens, again), "blue"

    async def page(request: Request) -> Response:
        await seat_of(request, again=True)
        return HTMLResponse(player_page())

    async def add_slash(request: Request) -> Response:
        await seat_of(request)
        return RedirectResponse(f"{request.path_params['token']}/")

    async def code(request: Request) -> Response:
        await seat_of(request)
        return Response(script("play/main.js"), media_type="text/javascript")

    async def call(request: Request) -> Response:
        battle, colour = await seat_of(request)
        name = request.path_params["name"]
        if name not in CALLS:
            raise HTTPException(404, str(unknown("route", name, CALLS)))
        with suppress(Paused):
            return JSONResponse(await CALLS[name](battle, colour, await arguments_of(request)))
        return JSONResponse({"stopped": _delay(battle, other(colour)) or "stopped"})

    @lru_cache(2)
    def exported(path: Path, reviewing: bool) -> str:
        record, reasoning = read_record(path), read_reasoning(path) if with_reasoning else {}
        review = stored_review(path, record)
        return export_page(record, reasoning, lambda _: None, review=review, reviewing=reviewing)

    async def replay(request: Request) -> Response:
        battle, _ = await seat_of(request)
        if not battle.state.end:
            raise HTTPException(403, "The replay opens once the battle is over.")
        async with exporting:
            return HTMLResponse(await asyncio.to_thread(exported, battle.path, battle.reviewing))

    def page_routes(at: str) -> list[Route]:
        return [Route(at, page), Route(f"{at}play.js", code), Route(f"{at}{{name}}", call, methods=["POST"])]

    return [
        Route("/play/{token}", add_slash),
        Route("/play/{token}/replay", replay),
        *page_routes("/play/{token}/"),
        *page_routes("/play/{token}/lessons/{lesson}/"),
    ]
