"""One moment of a battle, as a table for a terminal or as a line for a log."""

from collections.abc import Mapping
from typing import Final

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from arena_core.records.schema import Colour, Usage
from arena_core.text import TICKS_PER_SECOND, clock, counted, dollars, one_line
from arena_server.http.state import SideState, State

STYLES: Final = {"blue": "bright_blue", "red": "bright_red"}
RADIO_LINES: Final = 4
HQ_BLOCKS: Final = 10


def board(state: State, notes: Mapping[Colour, str | None], ascii_only: bool = False) -> RenderableType:
    """Everything is `Text`, never a string, so that no player's words are read as markup."""
    spending = any(tokens(side.usage) for side in state.sides.values())
    table = Table(
        box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, header_style="dim", padding=(0, 1, 0, 0)
    )
    table.add_column(
        Text(when(state), "bold not dim"),
        no_wrap=True,
        overflow="crop" if ascii_only else "ellipsis",
        max_width=28,
    )
    for heading in ("scrap", "army", "HQ", *(("tokens", "cost") if spending else ())):
        table.add_column(heading, justify="right", no_wrap=True)
    full, empty = "#-" if ascii_only else "█░"
    for colour, side in state.sides.items():
        blocks = -(-side.standing.hq * HQ_BLOCKS // 100)
        table.add_row(
            _name(colour, side),
            f"{side.standing.scrap:>5,}",
            f"{side.standing.army:>6,}",
            Text.assemble(
                (full * blocks, STYLES[colour]),
                (empty * (HQ_BLOCKS - blocks), "dim"),
                f"{side.standing.hq:>4}%",
            ),
            *((f"{tokens(side.usage):,}", dollars(side.usage.cost)) if tokens(side.usage) else ()),
        )
    parts: list[RenderableType] = [table]
    if state.radio:
        radio = Table.grid(padding=(0, 1))
        for tick, colour, words in state.radio[-RADIO_LINES:]:
            radio.add_row(Text(clock(tick), "dim"), Text(colour, STYLES[colour]), Text(one_line(words)))
        parts += [Text(), radio]
    if state.end is None:
        # A line for each side, awaited or not, so that the board keeps its height.
        parts.append(Text())
        for colour, side in state.sides.items():
            parts.append(Text(waiting_line(state, colour, notes) if side.awaited else "", STYLES[colour]))
    return Group(*parts)


def _name(colour: Colour, side: SideState) -> Text:
    """Each setting has a line of its own, since the column is narrow."""
    player = one_line(side.player)
    settings = [(f"\n{'':5}{setting}", "dim") for setting in side.name.removeprefix(player).split(",")[1:]]
    return Text.assemble((f"{colour:<5}", f"bold {STYLES[colour]}"), player, *settings)


def when(state: State) -> str:
    return f"{clock(state.tick)}/{clock(state.max_ticks)}  round {min(state.round, state.rounds)}"


def standing_line(state: State) -> str:
    sides = (
        f"{colour}: scrap {side.standing.scrap}, army {side.standing.army}, HQ {side.standing.hq}%"
        + (f", {spent(side.usage)}" if tokens(side.usage) else "")
        for colour, side in state.sides.items()
    )
    return " | ".join([when(state), *sides])


def waiting_line(state: State, colour: Colour, notes: Mapping[Colour, str | None]) -> str:
    waited = clock(int(state.waited() * TICKS_PER_SECOND))
    side = state.sides[colour]
    doing = one_line(notes.get(colour) or ("thinking" if side.present else "not here yet"))
    return f"Waiting for {colour} ({side.name}): {doing}, {waited}"


def tokens(usage: Usage) -> int:
    return usage.input + usage.output


def spent(usage: Usage) -> str:
    return f"{tokens(usage):,} tokens, cost {dollars(usage.cost)}"


def possibly(worst: Usage) -> str:
    """What follows `spent`, given the worst cases of the requests that reported no usage."""
    amount = f"{tokens(worst):,} tokens" if worst.cost is None else dollars(worst.cost)
    requests = counted(worst.responses, "request")
    return (
        f", and possibly up to {amount} more in {requests} that reported no usage" if worst.responses else ""
    )
