"""Which battle, and which role in it, each token names."""

from starlette.exceptions import HTTPException

from arena_server.battle import Battle
from arena_server.outside import OutsideSeat


class Directory:
    """A token opens one thing. Anywhere else it is as unknown as one that was never issued."""

    def __init__(self) -> None:
        self.seats: dict[str, OutsideSeat] = {}
        self.controls: dict[str, Battle] = {}
        self.watches: dict[str, Battle] = {}

    def add(self, battle: Battle) -> None:
        tokens = battle.tokens.by_role
        self.seats.update({tokens[colour]: OutsideSeat(battle, colour) for colour in battle.urls.seats})
        self.controls[tokens["control"]] = self.watches[tokens["watch"]] = battle

    def remove(self, battle: Battle) -> None:
        tokens = battle.tokens.by_role
        for colour in battle.urls.seats:
            del self.seats[tokens[colour]]
        del self.controls[tokens["control"]], self.watches[tokens["watch"]]

    def seat(self, token: str) -> OutsideSeat:
        if seat := self.seats.get(token):
            return seat
        raise _unknown()

    def control(self, token: str) -> Battle:
        if battle := self.controls.get(token):
            return battle
        raise _unknown()


def _unknown() -> HTTPException:
    return HTTPException(404, "This URL opens no battle here; use the one that the arena printed.")
