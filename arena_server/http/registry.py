"""Which battle, and which role in it, each token names."""

from starlette.exceptions import HTTPException

from arena_core.records.schema import Colour
from arena_server.http.seat import OutsideSeat
from arena_server.http.served import ServedBattle


class TokenRegistry:
    """A token opens one thing. Anywhere else it is as unknown as one that was never issued."""

    def __init__(self) -> None:
        self.seats: dict[str, OutsideSeat] = {}
        self.controls: dict[str, ServedBattle] = {}
        self.watches: dict[str, ServedBattle] = {}
        self.pages: dict[str, tuple[ServedBattle, Colour]] = {}

    def add(self, battle: ServedBattle) -> None:
        tokens = battle.tokens.by_role
        self.seats.update({tokens[colour]: OutsideSeat(battle, colour) for colour in battle.urls.seats})
        self.controls[tokens["control"]] = self.watches[tokens["watch"]] = battle
        self.pages.update({tokens[colour]: (battle, colour) for colour in battle.humans})

    def admit_guests(self, battle: ServedBattle, private: "TokenRegistry") -> None:
        """Take from another registry only what a battle's guests may reach."""
        tokens = battle.tokens.by_role
        self.seats.update(
            {tokens[colour]: private.seats[tokens[colour]] for colour in battle.guest_urls.seats}
        )
        self.pages.update({tokens[colour]: (battle, colour) for colour in battle.humans})

    def remove(self, battle: ServedBattle) -> None:
        for token in battle.tokens.by_role.values():
            for opened in (self.seats, self.controls, self.watches, self.pages):
                opened.pop(token, None)

    def page(self, token: str) -> tuple[ServedBattle, Colour]:
        if page := self.pages.get(token):
            return page
        raise _unknown()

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
