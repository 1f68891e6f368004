"""Which battle, and which role in it, each token names."""

from starlette.exceptions import HTTPException

from arena_server.http.seat import OutsideSeat
from arena_server.http.served import ServedBattle


class TokenRegistry:
    """A token opens one thing. Anywhere else it is as unknown as one that was never issued."""

    def __init__(self) -> None:
        self.seats: dict[str, OutsideSeat] = {}
        self.controls: dict[str, ServedBattle] = {}
        self.watches: dict[str, ServedBattle] = {}

    def add(self, battle: ServedBattle) -> None:
        tokens = battle.tokens.by_role
        self.seats.update({tokens[colour]: OutsideSeat(battle, colour) for colour in battle.urls.seats})
        self.controls[tokens["control"]] = self.watches[tokens["watch"]] = battle

    def remove(self, battle: ServedBattle) -> None:
        tokens = battle.tokens.by_role
        for colour in battle.urls.seats:
            del self.seats[tokens[colour]]
        del self.controls[tokens["control"]], self.watches[tokens["watch"]]

    def seat(self, token: str) -> OutsideSeat:
        if seat := self.seats.get(token):
            return seat
        raise _unknown()

    def control(self, token: str) -> ServedBattle:
        if battle := self.controls.get(token):
            return battle
        raise _unknown()


def _unknown() -> HTTPException:
    return HTTPException(404, "This URL opens no battle here; use the one that the arena printed.")
