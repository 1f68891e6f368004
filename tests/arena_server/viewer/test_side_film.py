"""The fog property for a player's page, and that its film shows what the side's view does."""

from random import Random

import pytest

from arena_core.battle.engine import Engine
from arena_core.battle.new import new_record
from arena_core.records.schema import COLOURS
from arena_core.records.store import RecordFile
from arena_server.viewer.film.reel import GRAIN
from arena_server.viewer.player import film
from support.fairness import SCOUTING, looks_alike_until, play_twins, rich_settings, take_turn
from support.people import PageCalls
from support.random_orders import random_orders
from support.serving import post


def played_in_the_page(host, folder, settings, twin):
    """Gives a twin's orders again, blue's as a person. Returns the record and, by round, what blue got."""
    sent = []
    entries = {(entry.round, entry.side): entry for entry in twin.log}
    with RecordFile.create(new_record("human", "seat", settings), folder) as file, host.hold(file) as battle:
        blue, state, reels = PageCalls(battle.urls.play["blue"]), {"end": None, "round": 0}, 0
        while not state["end"]:
            round = state["round"]
            own, enemy = (entries.get((round, colour)) for colour in COLOURS)
            orders = [order for order in own.orders if isinstance(order, dict)][-10:] if own else []
            named = {str(name): order for name, order in enumerate(orders)}
            answers = [blue.post("state", reel=reels), blue.post("give", round=round, orders=named)]
            reels += len(answers[0].json()["reels"])
            accepted = [order for order in enemy.orders if isinstance(order, dict)]
            post(
                battle.urls.seats["red"],
                "end_round",
                orders=accepted,
                radio=enemy.radio,
                round=round,
                wait=False,
            )
            answers += [blue.post("plots", kind="turret"), blue.post("state", reel=reels)]
            answers += [blue.post("end", round=round)]
            assert {answer.status_code for answer in answers} == {200}
            sent.append([answer.content for answer in answers])
            state = blue.until(lambda state, round=round: state["round"] > round or state["end"], reels)
    return file.record, sent


def check_page(host, folder, settings):
    """While two battles look alike to blue, its page gets the same. Counts the rounds that hid something."""
    records, sent = zip(
        *(played_in_the_page(host, folder, settings, twin) for twin in play_twins(settings)[0]), strict=True
    )
    alike_until = looks_alike_until(records)
    rounds = [number for number in range(len(sent[0])) if (number - 1) * records[0].round < alike_until]
    for number in rounds:
        assert sent[0][number] == sent[1][number], f"blue was sent something hidden in round {number}"
    assert records[0].hashes[-1] != records[1].hashes[-1], "like battles would prove nothing"
    return sum(number > SCOUTING + 1 for number in rounds)


@pytest.mark.parametrize(
    ("name", "mutators"),
    [
        ("riverlands", ()),
        pytest.param("frostbite", ("infantry-war", "veterans"), marks=pytest.mark.slow),
        pytest.param("archipelago", ("nomads",), marks=pytest.mark.slow),
        pytest.param("random", (), marks=pytest.mark.slow),
    ],
)
def test_battles_that_differ_only_in_the_fog_send_the_page_the_same_bytes(host, tmp_path, name, mutators):
    assert any(
        check_page(host, tmp_path, rich_settings(tmp_path, name, mutators, seed, 40)) for seed in range(8)
    )


@pytest.mark.slow
def test_the_check_catches_a_page_that_is_sent_the_enemys_scrap(host, tmp_path, monkeypatch):
    funds = film.funds_of
    monkeypatch.setattr(film, "funds_of", lambda side: (*funds(side), side.foe.scrap))
    with pytest.raises(AssertionError, match="something hidden"):
        for seed in range(8):
            check_page(host, tmp_path, rich_settings(tmp_path, seed=seed, seconds=40))


def on_film(reels, kinds):
    """By key, the id and tile of all that a page would draw at the end of these reels, the enemy's apart."""
    things, seen = {}, set()
    rows = [
        (row[0], order, table, row[1:])
        for reel in reels
        for order, table in enumerate(("born", "moves", "seen", "gone"))
        for row in reel[table]
    ]
    for _, _, table, row in sorted(rows, key=lambda row: row[:2]):
        if table == "born":
            # Flipped into the other frame, the middle of a building falls a grain short of its tile.
            nudge = kinds[row[2]].size > 0
            things[row[0]] = [row[1], row[3] + nudge, row[4] + nudge]
        elif table == "moves":
            for key, dx, dy in zip(row[::3], row[1::3], row[2::3], strict=True):
                things[key][1:] = things[key][1] + dx, things[key][2] + dy
        elif table == "seen":
            seen ^= set(row)
        else:
            del things[row[0]]
    return {key: (id, x // GRAIN, y // GRAIN) for key, (id, x, y) in things.items()}, seen


@pytest.mark.parametrize("colour", COLOURS)
def test_the_film_shows_what_the_view_holds_in_the_sides_own_frame_and_ids(tmp_path, colour):
    shot, side, met = film.SideFilm(colour), COLOURS.index(colour), 0
    engine = Engine(
        new_record("seat", "seat", rich_settings(tmp_path, "proving-grounds", seconds=40)),
        observers=[shot.see],
    )
    rng = Random(1)
    while not engine.over:
        view = engine.seats[colour].view()
        things, seen = on_film(shot.reels, list(view.kinds.values()))
        own = [unit for unit in view.units if unit.order != "aboard"] + view.buildings
        enemies = view.enemies + [building for building in view.enemy_buildings if building.in_sight]
        expected = {
            2 * it.id + owner: (it.id, it.x + it.kind.size // 2, it.y + it.kind.size // 2)
            for owner, group in ((side, own), (1 - side, enemies))
            for it in group
        }
        assert {key: it for key, it in things.items() if key % 2 == side or key in seen} == expected
        assert all(key % 2 != side for key in seen), "it must not be told what the enemy sees"
        met += len(enemies)
        for each in engine.waiting_for():
            take_turn(
                engine.seats[each], random_orders(engine.seats[each].view(), rng, 12), rng, observing=False
            )
        engine.play_round()
    assert met
