import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from arena_core.drills import drill_record
from arena_core.players.specs import read_seat
from arena_core.records.replay import check
from arena_core.records.store import RecordFile, read_record
from arena_server.http.host import Host
from support.people import PageCalls
from support.serving import eventually, held, http, post, status


@pytest.fixture
def battle(host, tmp_path):
    with held(host, tmp_path, blue="human", red="seat", seed=918273645) as battle:
        yield battle


@pytest.fixture
def blue(battle):
    return PageCalls(battle.urls.play["blue"])


def red_ends(battle, round, **more):
    post(battle.urls.seats["red"], "end_round", round=round, wait=False, **more)


def test_a_person_leaves_an_ordinary_record_with_only_the_orders_that_stood(host, tmp_path):
    with held(host, tmp_path, blue="scripted", red="human:Ada", max_seconds=10) as battle:
        red = PageCalls(battle.urls.play["red"])
        red.play(0, {"opener": "airwing"}, {"opener": "blitz"})
        assert red.give(1, {"build": "turret"}, {"produce": "goliath"}) == ["Needs a gantry."]
        red.post("take-back", round=1, names=[red.state()["orders"][0]["name"]])
        red.play(1, {"produce": "stinger"}, radio="Here I come.")
        assert red.play(2)["end"] == {"winner": None, "why": "time ran out"}
        battle.wait()
    record = read_record(battle.path)
    assert (record.seats["red"].kind, record.seats["red"].player, check(record)) == (
        "human",
        "human:Ada",
        None,
    )
    given = [entry.orders for entry in record.log if entry.side == "red"]
    assert given == [[{"opener": "blitz"}], [{"produce": "stinger"}], []]
    assert record.radio == [(0, "red", "Here I come.")]
    assert [path.name for path in tmp_path.iterdir()] == [battle.path.name]


def test_a_round_that_is_ended_many_times_at_once_is_played_once(host, tmp_path):
    with held(host, tmp_path, blue="human", red="scripted") as battle:
        blue = PageCalls(battle.urls.play["blue"])
        blue.play(0)
        with ThreadPoolExecutor(6) as pool:
            list(pool.map(blue.end, [1] * 6 + [0, 3]))
        blue.until(lambda state: state["round"] > 1)
        blue.end(1)
        assert blue.give(1, {"produce": "stinger"}) == ["That round has ended already."]
        assert [blue.state()[key] for key in ("round", "open", "orders")] == [2, True, []]


def test_the_menu_says_why_in_the_words_of_the_refusal(battle, blue):
    red_ends(battle, 0)
    blue.play(0, {"opener": "blitz"})
    blue.give(1, {"build": "tech-lab"})
    menu = blue.state()["menu"]
    assert (menu["stinger"]["why"], menu["mortar"]["locked"], menu["airpad"]["locked"]) == ("", True, False)
    for name in ("mortar", "airpad", "wasp"):
        assert blue.give(1, {"produce": name}) == [menu[name]["why"]]


def test_a_building_goes_where_its_ghost_is_legal(battle, blue):
    red_ends(battle, 0)
    blue.play(0)
    plots = blue.post("plots", kind="depot").json()["plots"]
    spot = next([x, y] for x, y, obstacle in plots if not obstacle)
    blue.give(1, {"build": "depot", "at": spot})
    assert blue.state()["sites"][0]["at"] == spot
    assert [*spot, "is taken"] in blue.post("plots", kind="depot").json()["plots"]


def test_the_page_is_sent_no_seed_no_id_and_nothing_that_the_enemy_wrote_or_spent(battle, blue):
    post(battle.urls.control, "red/spend", round=0, input=7654321, cost=12.345)
    for round in range(3):
        red_ends(battle, round, notes="secret notes", radio="secret radio")
        blue.play(round)
    sent = "".join([blue.post("state").text, http.get(blue.url).text, http.get(blue.url + "play.js").text])
    others = [token for role, token in battle.tokens.by_role.items() if role != "blue"]
    secrets = ["918273645", battle.path.stem, "secret notes", "secret radio", "7654321", "12.345", *others]
    assert [secret for secret in secrets if secret in sent] == []


def test_a_random_map_does_not_name_its_seed_to_the_page(host, tmp_path):
    with held(host, tmp_path, blue="human", red="seat", map="random", seed=918273645) as battle:
        assert "918273645" not in PageCalls(battle.urls.play["blue"]).post("state").text


def test_the_replay_opens_only_once_the_battle_is_over(battle, blue):
    assert http.get(blue.url + "replay").status_code == 403
    red_ends(battle, 0)
    assert blue.play(0, {"resign": True})["end"] == {"winner": 1, "why": "blue resigned"}
    assert '<script id="film"' in http.get(blue.url + "replay").text


def test_a_persons_token_opens_only_the_page_and_no_other_token_opens_that(battle, blue):
    tokens = battle.tokens.by_role
    assert post(blue.url.replace("/play/", "/seat/").rstrip("/"), "observe").status_code == 404
    for role in ("red", "control", "watch"):
        assert PageCalls(blue.url.replace(tokens["blue"], tokens[role])).post("state").status_code == 404
    assert http.get(blue.url.rstrip("/"), follow_redirects=True).url == blue.url


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("give", '{"round": 0, "orders": {"a": {"opener": "\\ud800"}}}'),
        ("give", '{"round": 0, "orders": {"a": {"move": [1], "to": [1e999, 0]}}}'),
        ("give", json.dumps({"round": 0, "orders": {"a": {"move": [1] * 3000}}})),
        ("give", json.dumps({"round": 0, "orders": {str(name): {} for name in range(11)}})),
        ("give", '{"round": 0, "orders": {"a": {"move": ' + "[" * 400 + "]" * 400 + "}}}"),
        ("end", "{}"),
        ("state", '{"reel": -1}'),
        ("plots", '{"kind": "stinger"}'),
    ],
    ids=range(8),
)
def test_a_bad_request_gets_a_sentence_and_changes_nothing(blue, name, body):
    before = blue.state()
    answer = http.post(blue.url + name, content=body)
    assert (answer.status_code, answer.text.count("\n")) == (400, 0)
    assert blue.state() == before


def test_the_clock_closes_a_round_with_the_orders_so_far(host, tmp_path):
    with held(host, tmp_path, blue="human", red="seat", clock=0.2, max_seconds=5) as battle:
        blue = PageCalls(battle.urls.play["blue"])
        blue.give(0, {"opener": "airwing"})
        assert blue.state()["secondsLeft"] is None, "reading the page must not start the clock"
        status(battle.urls.seats["red"])
        battle.wait()
    assert read_record(battle.path).openers["blue"] == "airwing"


@pytest.mark.parametrize("ended", [False, True])
def test_a_resumed_battle_has_the_same_film_and_the_open_rounds_orders(tmp_path, ended):
    with Host() as host, held(host, tmp_path, blue="human", red="seat") as battle:
        blue = PageCalls(battle.urls.play["blue"])
        for round in range(3):
            red_ends(battle, round)
            blue.play(round)
        blue.give(3, {"produce": "stinger"})
        if ended:
            blue.end(3)
        before = blue.state()
    with Host() as host, RecordFile.open(battle.path) as file, host.hold(file) as battle:
        blue = PageCalls(battle.urls.play["blue"])
        assert blue.state() == before
        blue.end(3)
        red_ends(battle, 3)
        eventually(lambda: battle.state.round == 4)
    assert [entry.orders for entry in file.record.log if entry.side == "blue"][3:] == [
        [{"produce": "stinger"}]
    ]


def test_rounds_that_run_on_unattended_are_stopped_by_what_would_wake_a_wait(host, tmp_path):
    with held(host, tmp_path, red="scripted", max_seconds=120) as battle:
        post(battle.urls.seats["blue"], "end_round", round=0)
        woken = post(battle.urls.seats["blue"], "wait", round=1, rounds=50)
    with held(host, tmp_path, blue="human", red="scripted", max_seconds=120) as battle:
        blue = PageCalls(battle.urls.play["blue"])
        blue.play(0)
        state = blue.play(1)
        while not state["alerts"]:
            state = blue.play(state["round"], unattended=True)
    assert state["round"] == int(woken.headers["Battle-Round"]) > 2
    assert f"WOKEN EARLY {'; '.join(state['alerts'])}\n" in woken.text


def test_a_drill_shows_its_goal_takes_only_its_orders_and_ends_with_a_score(host, tmp_path):
    record = drill_record("hammer", 1, read_seat("human"))
    with RecordFile.create(record, tmp_path) as file, host.hold(file) as battle:
        blue = PageCalls(battle.urls.play["blue"])
        state = blue.state()
        assert (state["setup"]["drill"]["goal"], state["score"]) == (record.drill.goal, None)
        assert list(state["setup"]["orders"]) == ["calldown", "resign"]
        assert blue.give(1, {"build": "turret"})[0].startswith("This drill takes only")
        while not state["end"]:
            state = blue.play(state["round"])
    assert (state["score"], state["result"][:8]) == (0, "0 of 100")


def test_a_lesson_is_apart_from_its_battle_and_starts_afresh_only_once_it_is_over(battle, blue):
    lesson = PageCalls(blue.url + "lessons/1/")
    lesson.play(1)
    http.get(lesson.url)
    assert lesson.play(2)["end"]
    http.get(lesson.url)
    assert (lesson.state()["round"], lesson.state(reel=4)["reload"], battle.state.round) == (1, True, 0)
    assert [http.get(f"{blue.url}lessons/{number}/").status_code for number in (0, 4, "x")] == [404] * 3
