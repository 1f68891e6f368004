"""A short battle worth watching, a server for the viewer, and a page that must log no error."""

from contextlib import contextmanager
from functools import cache

from click.testing import CliRunner

from arena_core.match.match import Match
from arena_core.match.setup import Setup, new_record
from arena_server.cli import main
from arena_server.loopback import listen, serving
from arena_server.viewer.shelf import Shelf

MARKUP = "</script><img src=x onerror=\"document.title='broken'\"> <b>&amp;</b>"
TOKEN = "blue-0123456789abcdef01234567"
REFUSED_ROUND = 3


def _turn(colour, round, enemy_start):
    orders = [{"produce": "stinger"}] if round % 2 else [{"attack_move": ["army"], "to": enemy_start}]
    if round == 0:
        orders = [{"opener": "blitz" if colour == "red" else "airwing"}]
    # Whoever wins the fight, a scout sees the enemy's base and all leave it again, so that it is remembered.
    if colour == "blue" and round in (1, 4):
        orders.append({"produce": "scout"} if round == 1 else {"move": "all scout", "to": enemy_start})
    if round >= 10:
        orders = [{"move": ["army", "all scout"], "to": enemy_start[::-1]}]
    if round == REFUSED_ROUND:
        orders = [{"move": "army", "to": "20,30"}, {"calldown": "hammer", "at": [10, 12]}, {MARKUP: 1}]
    radio = MARKUP if round == REFUSED_ROUND else f"{colour} calling, round {round}"
    return {"orders": orders, "notes": f"{colour} plan {round} {MARKUP} /seat/{TOKEN}", "radio": radio}


def play_round(match):
    for colour in match.waiting_for():
        match.seats[colour].observation()
        match.seats[colour].call("end_round", _turn(colour, match.round, match.record.terrain.enemy_start))
    match.play_round()


def new_skirmish():
    """Two outside players who march on each other's base and back, and write markup."""
    match = Match(new_record(Setup("seat:Ada", "seat:Bob", map="proving-grounds", max_seconds=80)))
    match.record.seats["red"].player = f"seat:{MARKUP}"
    return match


@cache
def _skirmish():
    match = new_skirmish()
    while not match.over:
        play_round(match)
    return match.record


def skirmish():
    return _skirmish().model_copy(deep=True)


def saved(record, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(record.model_dump_json(), encoding="utf-8")
    return path


def arena(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@contextmanager
def shelved(folder, scratch):
    """What `arena watch FOLDER` serves. Yields a function from a record's path, or nothing, to its URL."""
    shelf = Shelf(folder, scratch, "arena")
    with listen(0) as listener, serving(shelf.app(), listener):
        origin = f"http://127.0.0.1:{listener.getsockname()[1]}"
        yield lambda record=None: origin + (shelf.address_of(record) if record else shelf.address)


def show(page, url):
    page.goto(url)
    page.locator("body[data-ready][data-tick]").wait_for()


def reach(page, tick):
    page.locator(f'body[data-tick="{tick}"]').wait_for()
