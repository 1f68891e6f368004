"""A side's events as a few short lines."""

from collections import Counter
from typing import Final

from arena_core.sim.events import Event

ONE_PLACE: Final = 6  # tiles within which attacks are reported as one
MOST_IDS: Final = 8
MOST_NOTICES: Final = 8


def news_lines(events: list[Event]) -> list[str]:
    def of(what: str) -> list[Event]:
        return [event for event in events if event.what == what]

    lines = [
        f"{verb} {_tally(place)} near {place[0].x},{place[0].y}{_cause(link, place)}"
        for verb, link, what in (
            ("lost", " to ", "lost"),
            ("killed", "", "killed"),
            ("attacked:", " by ", "attacked"),
        )
        for place in _by_place(of(what))
    ]
    if made := of("made"):
        lines.append(f"finished {_tally(made)}")
    if sighted := of("sighted"):
        lines.append("first seen: " + ", ".join(f"{event.kind} at {event.x},{event.y}" for event in sighted))
    lines += dict.fromkeys(line for event in events if (line := _single(event)))
    notices = of("notice")
    lines += [
        " ".join(filter(None, [f"#{event.id}" if event.id else "", event.kind, event.note]))
        for event in notices[:MOST_NOTICES]
    ]
    if len(notices) > MOST_NOTICES:
        lines.append(f"and {len(notices) - MOST_NOTICES} more notices")
    return lines


def _by_place(events: list[Event]) -> list[list[Event]]:
    places: list[list[Event]] = []
    for event in events:
        for place in places:
            if abs(place[0].x - event.x) <= ONE_PLACE and abs(place[0].y - event.y) <= ONE_PLACE:
                place.append(event)
                break
        else:
            places.append([event])
    return places


def _tally(events: list[Event]) -> str:
    kinds = {event.id: event.kind for event in events}
    if len(kinds) > MOST_IDS:
        return ", ".join(f"{kind} x{count}" for kind, count in Counter(kinds.values()).items())
    return ", ".join(
        f"{kind} {' '.join(f'#{number}' for number in kinds if kinds[number] == kind)}"
        for kind in dict.fromkeys(kinds.values())
    )


def _cause(link: str, events: list[Event]) -> str:
    return link + ", ".join(dict.fromkeys(event.note for event in events)) if link else ""


def _single(event: Event) -> str:
    at = f"{event.x},{event.y}"
    return {
        "uplink_won": f"won Uplink #{event.id}",
        "uplink_lost": f"lost Uplink #{event.id}",
        "uplink_theirs": f"the enemy took Uplink #{event.id}",
        "crate": f"took the drop at {at}: {event.kind}",
        "warning": f"the enemy called {event.kind} on {at}",
        "field_dry": f"the field at {at} ran dry, and its harvesters moved on",
    }.get(event.what, "")
