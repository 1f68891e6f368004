"""A player's page in a real browser, worked only with the mouse and the keyboard."""

import asyncio
import re
import ssl
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx2
import mcp
import pytest
from playwright.sync_api import expect

from arena_core.orders.registry import ORDERS
from arena_core.records.replay import check
from arena_core.records.store import RecordFile, read_record
from arena_server.http.host import Host
from support.people import Hand
from support.proxy import caddy
from support.serving import Served, held, post
from support.watching import MARKUP

EVERYTHING = """
start.scrap = 5000
start.buildings = ["hq", "fab-plant", "airpad"]
start.units = ["harvester", "trooper", "stinger", "goliath", "condor", "condor", "condor"]
openers.blitz = { buildings = [], units = ["zapper"] }
fog.enabled = false
calldowns.emp.meter = 0
units.goliath.anchor.seconds = 1
units.goliath.anchor.pack_seconds = 1

[units.zapper]
cost = 123
hp = 321
armour = "light"
speed = 2
sight = 5
moves = "hover"
built_at = "fab-plant"
seconds = 5
weapons.coil = { hits = ["air"], dps = 17, range = 3, every = 1, damage = "laser" }
"""


@pytest.fixture
def join(page, host, tmp_path):
    """Holds a battle, and opens its first person's page with rounds set to play out at once."""

    @contextmanager
    def join(blue="human", red="scripted", **settings):
        with held(
            host, tmp_path, blue, red, **{"map": "proving-grounds", "max_seconds": 600} | settings
        ) as battle:
            hand = Hand(page, next(iter(battle.urls.play.values())))
            hand.click("Instant")
            yield battle, hand
            page.close()  # First, or it would log the loss of its battle.

    return join


def ignore_lost_requests(errors):
    errors[:] = [error for error in errors if not error.startswith("Failed to load resource")]


def orders_of(battle, colour="blue"):
    entries = [entry for entry in read_record(battle.path).log if entry.side == colour]
    assert [result.message for entry in entries for result in entry.results if not result.ok] == []
    return [order for entry in entries for order in entry.orders]


def test_a_whole_battle_is_won_against_an_easy_commander(join, page):
    with join(red="ai:balanced:easy", max_seconds=1200) as (battle, hand):
        hand.click("Open with Industry")
        hand.rest(1)
        hand.click("Repeat Harvester")
        hand.click("Repeat Stinger")
        enemy = page.evaluate("game.setup.battlefield.starts[1]")
        hand.end_round()
        while not (state := hand.state)["end"]:
            kinds = [own["kind"] for own in state["own"]]
            coming = [site["kind"] for site in state["sites"]] + state["savings"]
            if kinds.count("harvester") >= 16 and "harvester" in state["repeats"]:
                hand.click("Repeat Harvester")
            if not coming and kinds.count("fab-plant") < min(4, kinds.count("harvester") // 4):
                hand.click("Build Fab plant")
                hand.press("Enter")
            if not coming and kinds.count("stinger") > 5 * (1 + kinds.count("flak-crawler")):
                hand.click("Make Flak crawler")
            if kinds.count("stinger") >= 24 and state["round"] % 4 == 0:
                hand.press("Escape", "f", "a")
                hand.on_minimap(enemy["x"], enemy["y"])
            hand.end_round()
        expect(page.get_by_role("alert")).to_contain_text("Victory")
        page.wait_for_url(re.compile("/replay"))
        expect(page.locator(".team.red .name")).to_have_text("ai:balanced:easy")
    record = read_record(battle.path)
    assert (record.end.winner, record.end.reason, check(record)) == ("blue", "hq", None)


def test_every_order_has_a_control_and_a_users_own_unit_a_tooltip(join, page, tmp_path):
    (tmp_path / "rules.toml").write_text(EVERYTHING)
    with join(rules_file=tmp_path / "rules.toml") as (battle, hand):
        mouse = page.mouse

        def one(kind, side=0):
            return hand.things(kind, side)[0]

        hand.click("Open with Blitz")
        hand.rest(1)
        hand.button("Make Zapper").hover(force=True)
        expect(page.get_by_role("tooltip")).to_contain_text(
            re.compile("123 scrap.*air only.*17 laser damage a second at air.*321")
        )
        hand.button("Make Mortar").hover(force=True)
        expect(page.get_by_role("tooltip")).to_contain_text("Needs a tech-lab.")
        hand.click("Make Zapper", modifiers=["Shift"])
        hand.click("Repeat Scout")
        hand.click("Build Turret")
        mouse.click(*hand.pixel(5.5, 44.5))
        hand.click("Call down EMP")
        hand.on_minimap(30.5, 20.5)
        hand.select(one("fab-plant"))
        hand.on_minimap(20.5, 30.5, "right")
        page.locator("button.queued").nth(4).wait_for()
        # A box round everything takes the units that are not harvesters. Its chips then narrow it.
        field = page.locator(".stage").bounding_box()
        mouse.move(field["x"] + 5, field["y"] + field["height"] - 5)
        mouse.down()
        mouse.move(field["x"] + field["width"] - 5, field["y"] + 5)
        mouse.up()
        hand.press("Control+1")
        expect(page.locator(".chips button")).to_have_count(5)
        for name, keys, place in [
            ("Stinger", "m", (12, 36)),
            ("Goliath", "m", (10, 43)),
            ("Trooper", "m", (4, 37)),
            ("Zapper", "h", None),
        ]:
            hand.press("Escape", "1")
            hand.click(f"Select only {name}")
            hand.press(keys)
            if place:
                hand.on_minimap(*place)
        hand.end_round()

        hand.select(one("fab-plant"))
        page.locator("button.queued").last.click(force=True)
        hand.click("Repeat Scout")
        hand.select(one("stinger"))
        page.get_by_label("Shoot first").select_option("harvester")
        hand.press("a")
        hand.on_minimap(14.5, 34.5)
        hand.select(one("harvester"))
        hand.on_minimap(5.5, 27.5, "right")
        hand.select(one("goliath"))
        hand.press("n", "Enter")
        condors = hand.things("condor")
        hand.select(one("trooper"))
        mouse.click(*hand.pixel_of(condors[0]), button="right")
        hand.end_round()

        hand.select(one("goliath"))
        hand.click("Pack up")
        hand.select(one("airpad"))
        hand.click("Sell")
        hand.select(one("harvester"))
        hand.press("s")
        hand.end_round()

        (laden,) = [own["id"] for own in hand.state["own"] if own["cargo"]]
        hand.select(*(condor for condor in hand.things("condor") if condor["id"] == laden))
        hand.press("u")
        hand.on_minimap(10.5, 30.5)
        hand.select(*(condor for condor in hand.things("condor") if condor["id"] != laden))
        hand.press("l")
        mouse.click(*hand.pixel_of(one("goliath")))
        hand.select(one("stinger"))
        hand.press("o")
        mouse.click(*hand.pixel_of(one("hq", 1)), button="right")
        hand.click("Resign")
        hand.button("Give up the battle").click(force=True)
        expect(page.get_by_role("alert")).to_contain_text("Defeat")
    given = orders_of(battle)
    assert {next(iter(order)) for order in given} == set(ORDERS)
    assert {key for order in given for key in list(order)[1:]} == {
        key for order in ORDERS.values() for key in order.keys
    }
    assert {"build": "turret", "at": [5, 44]} in given
    assert {"calldown": "emp", "at": [30, 20]} in given


def test_red_plays_in_its_own_frame_and_the_enemys_words_stay_text(join, page):
    with join(blue="seat", red="human", open_radio=True) as (battle, hand):
        hand.click("Open with Blitz")
        expect(page.get_by_role("status")).to_contain_text("seat is thinking")
        post(battle.urls.seats["blue"], "end_round", round=0, radio=MARKUP, wait=False)
        hand.rest(1)
        expect(page.get_by_role("status")).to_contain_text(MARKUP)
        (hq,) = hand.things("hq", 1)
        assert (hq["x"], hq["y"], hand.things("hq", 0)) == (6.5, 40.5, [])
        hand.press("f")
        page.mouse.click(*hand.pixel(12.5, 37.5), button="right")
        expect(page.locator(".orders li")).to_contain_text("Move")
        assert hand.state["orders"][0]["order"]["to"] == [12, 37]
        hand.press("z")
        expect(page.locator(".orders li")).to_contain_text("None yet")


def test_a_round_plays_out_and_keep_going_stops_at_a_key_or_an_alert(join, page):
    with join() as (battle, hand):
        hand.click("Open with Blitz")
        hand.rest(1)
        hand.click("1\N{MULTIPLICATION SIGN}")
        hand.press("k")
        page.locator('body[data-phase="playing"]').wait_for()
        hand.press("Space")  # It stops the going on, and does nothing else.
        stopped = hand.state["round"]
        hand.press("v", "Space")
        hand.rest()
        assert page.evaluate("game.rounds.going") is False
        assert stopped <= battle.state.round <= stopped + 1
        hand.click("Instant")
        hand.press("k")
        expect(page.get_by_role("status")).to_contain_text("Scrap is piling up")
        expect(page.locator("button.going")).to_have_attribute("aria-pressed", "false")
        assert battle.state.round == hand.state["round"] > stopped + 1


def test_reloads_tabs_lost_answers_and_resuming_lose_nothing_and_end_no_round_twice(page, errors, tmp_path):
    with Host() as host, held(host, tmp_path, "human", "scripted", map="proving-grounds") as battle:
        hand = Hand(page, battle.urls.play["blue"])
        hand.click("Instant")
        hand.click("Open with Blitz")
        hand.rest(1)
        hand.click("Make Stinger")
        expect(page.locator(".orders li")).to_have_text("Make Stinger")
        page.reload()
        expect(page.locator(".orders li")).to_have_text("Make Stinger")
        second = Hand(page.context.new_page(), battle.urls.play["blue"])
        second.click("Make Harvester")
        expect(page.locator(".orders li")).to_have_text(["Make Stinger", "Make Harvester"])
        second.page.close()

        def lose_the_answer(route):
            route.fetch()
            route.abort()

        for call in ("give", "end"):
            page.route(f"**/{call}", lose_the_answer, times=1)
        hand.click("Make Stinger")
        hand.end_round()
        hand.click("Make Harvester")
        expect(page.locator(".orders li")).to_have_text("Make Harvester")
        assert battle.state.round == 2
    expect(page.get_by_role("status")).to_contain_text("The server is not answering")
    hand.click("Repeat Stinger")
    with Host(host.port) as host, RecordFile.open(battle.path) as file, host.hold(file) as battle:
        expect(page.locator(".orders li")).to_have_text(["Make Harvester", "Make Stinger on repeat"])
        hand.end_round()
        page.close()
    made = [order["produce"] for order in orders_of(battle)[1:]]
    assert (made, file.record.tick) == (["stinger", "harvester", "stinger", "harvester", "stinger"], 100)
    ignore_lost_requests(errors)


def test_a_round_that_was_ended_as_the_server_stopped_is_played_after_resume(page, errors, tmp_path):
    with Host() as host, held(host, tmp_path, "human", "scripted", map="proving-grounds") as battle:
        hand = Hand(page, battle.urls.play["blue"])
        hand.click("Instant")
        hand.click("Open with Blitz")
        hand.rest(1)
        page.route("**/end", lambda route: route.fulfill(json={"refusals": []}), times=1)
        with page.expect_response("**/end"):
            hand.press("Space")
    expect(page.get_by_role("status")).to_contain_text("The server is not answering")
    with Host(host.port) as host, RecordFile.open(battle.path) as file, host.hold(file):
        hand.rest(2)
        page.close()
    assert file.record.tick == 50
    ignore_lost_requests(errors)


def test_a_stray_key_neither_forfeits_the_opener_nor_ends_the_round_after_the_one_it_would_skip(join, page):
    press_as_it_stops = """() => new Promise((done) => {
        const advance = game.rounds.advance;
        game.rounds.advance = (elapsed) => {
            const moved = advance.call(game.rounds, elapsed);
            if (moved && !game.rounds.playing) {
                dispatchEvent(new KeyboardEvent("keydown", { key: " " }));
                done(game.rounds.open);
            }
            return moved;
        };
        dispatchEvent(new KeyboardEvent("keydown", { key: " " }));
    })"""
    with join() as (battle, hand):
        hand.press("Space", "k")
        expect(page.locator("button.end")).to_be_disabled()
        hand.click("Open with Airwing")
        hand.rest(1)
        hand.click("4\N{MULTIPLICATION SIGN}")
        assert page.evaluate(press_as_it_stops) is True
        assert (battle.state.round, read_record(battle.path).openers["blue"]) == (2, "airwing")


def test_the_page_spells_out_the_rules_a_clock_and_what_an_empty_producer_waits_for(join, page):
    with join(clock=600) as (_, hand):
        expect(page.locator(".sheet")).to_contain_text("closes after 600 seconds")
        hand.click("Open with Blitz")
        hand.rest(1)
        for name, words in [
            ("Make Harvester", "Mines ore"),
            ("Build Tech lab", "Unlocks Mortar, "),
            ("Call down Hammer", "260 damage to units"),
        ]:
            hand.button(name).hover(force=True)
            expect(page.get_by_role("tooltip")).to_contain_text(words)
        hand.click("Repeat Stinger")
        hand.select(*hand.things("fab-plant"))
        expect(page.locator(".card")).to_contain_text("On repeat, as scrap allows: Stinger.")
        hand.select(*hand.things("hq"))
        expect(page.locator(".card")).to_contain_text("Its queue is empty")


def test_a_browser_and_an_mcp_client_finish_a_battle_through_a_proxy(page, errors, tmp_path, monkeypatch):
    async def agent(url):
        async with mcp.Client(url) as client:
            said = ""
            for round in range(3):
                orders = [{"produce": "harvester"} if round else {"opener": "blitz"}]
                said = (
                    (await client.call_tool("end_round", {"round": round, "orders": orders})).content[0].text
                )
            return said

    with caddy(tmp_path) as proxy:
        monkeypatch.setenv("SSL_CERT_FILE", str(proxy.certificate))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        outside = httpx2.Client(verify=ssl.create_default_context(cafile=proxy.certificate), trust_env=False)
        flags = [
            "--public-url",
            proxy.url,
            "--port",
            str(proxy.port),
            "--map",
            "proving-grounds",
            "--max-time",
            "0:10",
        ]
        with (
            ThreadPoolExecutor(1) as pool,
            Served(tmp_path, "play", "--red", "seat", "--no-open", *flags) as served,
        ):
            urls = served.json
            assert urls["local"] == f"http://127.0.0.1:{proxy.port}"
            private = [
                f"{urls['control']}/state",
                f"{urls['control']}/record",
                urls["watch"],
                f"{urls['watch']}film",
            ]
            paths = ["/", *(httpx2.URL(url).path for url in private)]
            assert [outside.get(url).status_code for url in private] == [200] * 4
            assert [outside.get(proxy.url + path).status_code for path in paths] == [404] * 5

            result = pool.submit(asyncio.run, agent(urls["mcp"]["red"]))
            hand = Hand(page, urls["play"]["blue"])
            hand.click("Instant")
            hand.click("Open with Blitz")
            hand.rest(1)
            for _ in range(2):
                hand.click("Make Stinger")
                hand.end_round()
            assert "draw" in result.result(60).lower()
            page.get_by_role("link", name="Open the replay now").click(force=True)
            expect(page.locator(".mind.red")).to_contain_text("Outside player")
            assert page.url.startswith(proxy.url)
        assert outside.get(urls["play"]["blue"]).status_code == 502
    record = read_record(served.record)
    assert [len(entry.orders) for entry in record.log] == [1] * 6
    assert '"status":502' in proxy.log.read_text()
    assert not re.search("(blue|red|control|watch)-[0-9a-f]{10}", proxy.log.read_text())


def test_a_first_time_player_who_follows_the_coach_passes_every_lesson(page, host, tmp_path):
    def told(words):
        expect(page.locator(".coach")).to_contain_text(words)

    def passed(link):
        expect(page.get_by_role("alert")).to_contain_text("Well doneYou scored 100")
        page.get_by_role("link", name=link).click(force=True)

    with held(host, tmp_path, "human", "scripted", map="proving-grounds") as battle:
        hand = Hand(page, battle.urls.play["blue"], welcome="Learn the controls")
        told("Drag a box")
        hand.click("Instant")
        hand.press("f")
        told("Right-click a red Trooper")
        page.mouse.click(*hand.pixel_of(hand.things("trooper", 1)[0]), button="right")
        told("Press Space")
        hand.end_round()
        hand.end_round()
        passed("Next drill")

        told("Click Fab plant")
        hand.click("Build Fab plant")
        page.mouse.click(*hand.pixel(7, 19))
        told("Press Space")
        hand.end_round()
        told("little arrows")
        hand.click("Repeat Stinger")
        told("Press Space")
        hand.end_round()
        told("Select your")
        page.reload()
        told("Select your")
        hand.press("f")
        told("Press A")
        hand.press("a")
        page.mouse.click(*hand.pixel(14.5, 17.5))
        told("Press K")
        hand.press("k")
        expect(page.get_by_role("status")).to_contain_text("A fight began")
        hand.press("k")
        passed("Next drill")

        told("Click Hammer")
        hand.click("Call down Hammer")
        page.mouse.click(*hand.pixel(17.5, 19.5))
        told("Uplink")
        hand.press("f")
        page.mouse.click(*hand.pixel(11, 13), button="right")
        for _ in range(3):
            hand.end_round()
        passed("On to the battle")
        expect(page.get_by_role("heading", name="Pick your opener")).to_be_visible()
        assert (battle.state.round, len(list(tmp_path.glob("*.json")))) == (0, 1)
        page.close()
