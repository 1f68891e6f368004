from support.tables import Table


def test_the_json_observation_holds_what_bots_rely_on():
    table = Table()
    table.stage("scout", "radar", at=(44, 8), side=1)
    table.end([{"produce": "harvester"}, {"build": "airpad"}])
    data = table.data()
    assert (data["round"], data["tick"], data["construction"], data["enemy_start"]) == (
        2,
        50,
        "airpad",
        [49, 5],
    )
    assert data["buildings"][0] == {"id": 1, "kind": "hq", "x": 4, "y": 48, "hp": 100, "queue": ["harvester"]}
    assert all({"id", "kind", "x", "y", "hp", "order"} <= set(unit) for unit in data["units"])
    assert {"id", "kind", "x", "y", "hp"} <= set(data["enemies"][0])
    assert [(link["x"], link["y"], link["owner"]) for link in data["uplinks"]][1] == (27, 27, None)


def test_a_target_in_the_fog_is_not_named():
    table = Table(red="seat")
    table.stage("scout", at=(47, 10), side=1)
    (scout,) = table.data()["enemies"]
    table.stage("flak-crawler", at=(2, 54))
    table.red.call("orders", {"orders": [{"move": "all scout", "to": [5, 50]}]})
    seen = table.end([{"attack": "all flak-crawler", "target": scout["id"]}])
    assert "flak-crawler x1 attack, target dead or out of sight" in seen


def test_an_enemy_building_shows_its_health_only_while_in_sight():
    table = Table()
    (scout,) = table.stage("scout", at=(44, 12))
    assert "49,5 100%" in table.blue.observation()
    table.end([{"move": scout, "to": [5, 50]}])
    assert " 49,5\n" in table.end()


def test_a_unit_that_fights_or_is_shot_at_is_told_from_one_at_peace():
    table = Table()
    table.stage("mastodon", at=(44, 1), side=1)
    table.stage("mastodon", at=(15, 52))
    table.stage("mender", at=(30, 30))
    table.stage("flak-crawler", at=(24, 24), side=1)
    seen = table.end()
    assert "mastodon x1 idle, fighting: " in seen
    assert "mender x1 idle, under fire: " in seen


def test_strikes_and_drops_are_shown_in_the_sides_own_frame():
    table = Table(red="seat")
    table.stage(side=1, meter=100)
    table.red.call("orders", {"orders": [{"calldown": "barrage", "at": [50, 6]}]})
    assert "STRIKES ENEMY barrage lands on 5,49 in 3s" in table.end()
    table.end(tool="wait", rounds=10)
    while "DROPS" not in table.end():
        pass
    one, other = table.data()["drops"]
    assert (one["x"] + other["x"], one["y"] + other["y"]) == (55, 55)


def test_a_stunned_thing_says_for_how_long():
    table = Table(red="seat", round_seconds=1)
    table.stage(side=1, meter=100)
    table.red.call("orders", {"orders": [{"calldown": "emp", "at": [50, 6]}]})
    assert "ENEMY emp lands on 5,49 as this round starts" in table.end()
    assert "#1 hq 4,48 stunned 3s" in table.end()


def test_a_close_up_marks_things_and_fog_and_stops_at_the_edge():
    lines = Table().say("look", x=3, y=50, r=6).splitlines()
    assert " 49 ....AAA..." in lines
    assert lines[2].startswith(" 44 ")
    assert "#1 hq 4,48 100%" in lines
    assert set(Table().say("look", x=49, y=6, r=1).splitlines()[-1][-3:]) == {"?"}
