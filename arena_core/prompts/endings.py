"""The words for how a battle ended, for players and for people."""

from typing import Final, NamedTuple


class Ending(NamedTuple):
    cause: str  # follows "by"
    lost: str  # what befell the loser
    drawn: str  # what befell both


ENDINGS: Final = {
    "hq": Ending("destruction", "{loser}'s {vital} fell", "both sides fell at once"),
    "time": Ending("the time limit", "time ran out", "time ran out"),
    "resign": Ending("resignation", "{loser} resigned", "both sides resigned"),
    "forfeit": Ending("forfeit", "{loser} forfeited", "both sides forfeited"),
    "adjudicated": Ending("adjudication", "{loser} was adjudged beaten", "it was adjudged drawn"),
    "drill": Ending("the end of a drill", "the drill ended", "the drill ended"),
    "stopped": Ending("a stop", "it was stopped", "it was stopped"),
}


def how(reason: str) -> str:
    return f"by {ENDINGS[reason].cause}"


def why(reason: str, loser: str | None, has_hq: bool) -> str:
    """A clause such as `red resigned`. With no loser, the battle was drawn."""
    ending = ENDINGS[reason]
    return (
        ending.lost.format(loser=loser, vital="HQ" if has_hq else "last Goliath") if loser else ending.drawn
    )
