"""A short battle worth watching, a server for the viewer, and a page that must log no error."""

from contextlib import contextmanager
from functools import cache

from click.testing import CliRunner

from arena_core.battle.engine import Engine
from arena_core.battle.new import new_record
from arena_core.battle.settings import Settings
from arena_server.cli import main
from arena_server.loopback import listen, serving
from arena_server.viewer.gallery import Gallery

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


def play_round(engine):
    for colour in engine.waiting_for():
        engine.seats[colour].observation()
        engine.seats[colour].call("end_round", _turn(colour, engine.round, engine.record.terrain.enemy_start))
    engine.play_round()


def new_skirmish():
    """Two outside players who march on each other's base and back, and write markup."""
    engine = Engine(new_record("seat:Ada", "seat:Bob", Settings(map="proving-grounds", max_seconds=80)))
    engine.record.seats["red"].player = f"seat:{MARKUP}"
    return engine


@cache
def _skirmish():
    engine = new_skirmish()
    while not engine.over:
        play_round(engine)
    return engine.record


def skirmish():
    return _skirmish().model_copy(deep=True)


def airlift():
    """Ten seconds on Archipelago, at the end of which blue has troopers aboard a Condor."""
    engine = Engine(
        new_record(
            "seat:Ada", "scripted", Settings(map="archipelago", mutators=("infantry-war",), max_seconds=10)
        )
    )
    while not engine.over:
        condors = [unit.id for unit in engine.world.sides[0].units if unit.kind.carries]
        orders = [
            {"board": "all trooper", "condor": f"#{condors[0]}"} if engine.round else {"opener": "airwing"}
        ]
        engine.seats["blue"].observation()
        engine.seats["blue"].call("end_round", {"orders": orders})
        engine.play_round()
    return engine.record


def saved(record, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(record.model_dump_json(), encoding="utf-8")
    return path


def arena(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@contextmanager
def shelved(folder, scratch):
    """What `arena watch FOLDER` serves. Yields a function from a record's path, or nothing, to its URL."""
    gallery = Gallery(folder, scratch, "arena")
    with listen(0) as listener, serving(gallery.app(), listener):
        origin = f"http://127.0.0.1:{listener.getsockname()[1]}"
        yield lambda record=None: origin + (gallery.address_of(record) if record else gallery.address)


def show(page, url):
    page.goto(url)
    page.locator("body[data-ready][data-tick]").wait_for()


def reach(page, tick):
    page.locator(f'body[data-tick="{tick}"]').wait_for()


def drop(page, *paths):
    """As the desktop drops files and folders, which a script cannot do."""
    data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    desktop = page.context.new_cdp_session(page)
    for kind in ("dragEnter", "dragOver", "drop"):
        desktop.send("Input.dispatchDragEvent", {"type": kind, "x": 5, "y": 5, "data": data})
