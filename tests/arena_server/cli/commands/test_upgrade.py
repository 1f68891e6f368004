import json
from pathlib import Path

import pytest

from arena_core.build import version
from support.contests import answer, command, quitter

SCRIPT = {"1": [{"build": "turret"}], "9": [{"resign": True}]}


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def played(blue, *flags):
    return Path(
        answer(f"run --blue {blue} --red scripted --seed 1 --max-time 1:00 {' '.join(flags)}")["record"]
    )


def load(path):
    return json.loads(Path(path).read_bytes())


def placements(record):
    return [tick for tick, _, commands in record["turns"] for given in commands if given["do"] == "place"]


def test_under_the_same_rules_an_upgrade_is_the_same_battle():
    old = played("ai:boom:hard")
    [done] = answer(f"upgrade {old}")
    new = load(done["record"])
    assert placements(new)
    assert [new[field] for field in ("turns", "hashes", "end")] == [
        load(old)[f] for f in ("turns", "hashes", "end")
    ]


def test_an_upgrade_repeats_none_of_what_was_paid():
    old, paid = played(quitter(1)), [[1, "blue", {"input": 9, "cost": 0.5}]]
    old.write_text(json.dumps(load(old) | {"spends": paid, "possibly_spent": paid}))
    [done] = answer(f"upgrade {old}")
    assert load(done["record"])["spends"] == load(done["record"])["possibly_spent"] == []


def test_an_upgrade_stands_beside_the_old_record_and_places_buildings_anew():
    Path("script.json").write_text(json.dumps(SCRIPT))
    Path("old.toml").write_text("[buildings.turret]\nseconds = 2\n")
    old, current = played("scripted:script.json", "--rules old.toml"), played(quitter(1))
    before = old.read_bytes()
    [done] = answer("upgrade battles")
    new = load(done["record"])
    assert (old.read_bytes(), Path(done["record"]).parent) == (before, old.parent)
    assert new["sim"] == load(current)["sim"] != new["upgrade"]["sim"]
    assert new["end"] == new["upgrade"]["end"] == load(old)["end"]
    [early], [late] = placements(load(old)), placements(new)
    assert late - early == 10 * (new["rules"]["buildings"]["turret"]["seconds"] - 2)
    command(f"replay {done['record']} --mirror")
    assert answer("upgrade battles") == [done]
    assert "Left out 1 battle: upgraded" in command("ratings battles").stdout


def test_if_no_hq_falls_under_the_new_rules_the_battle_goes_on_with_standing_orders():
    Path("script.json").write_text('{"0": {"opener": "blitz"}, "1": {"attack_move": "army", "to": [41, 6]}}')
    Path("old.toml").write_text("[buildings.hq]\nhp = 1\n")
    old = played("scripted:script.json", "--rules old.toml --map proving-grounds")
    [done] = answer(f"upgrade {old}")
    assert (done["original_end"]["reason"], done["end"]["reason"], done["end"]["tick"]) == ("hq", "time", 600)
    command(f"replay {done['record']}")


def test_a_battle_that_needs_an_opener_which_is_gone_is_refused():
    Path("script.json").write_text('{"0": {"opener": "mine"}, "1": {"resign": true}}')
    Path("old.toml").write_text("[openers.mine]\nscrap = 5\n")
    old = played("scripted:script.json", "--rules old.toml")
    assert 'no opener "mine"' in command(f"upgrade {old}", status=2).stderr
    assert len(answer(f"upgrade {old} --rules old.toml")) == 1


def test_only_a_record_that_replays_is_pinned():
    good, bad = played(quitter(1)), played(quitter(2))
    tampered = load(bad)
    tampered["hashes"][-1][1] = "0"
    bad.write_text(json.dumps(tampered))
    before = load(good)
    assert "not pinned" in command("pin battles", status=1).stdout
    assert load(good)["pin"]["version"] == version()
    assert load(good) | {"pin": None} == before
    assert load(bad) == tampered


def test_a_pinned_record_that_diverges_names_the_version_that_replayed_it():
    path = played(quitter(1))
    command(f"pin {path}")
    path.write_text(json.dumps(load(path) | {"seed": 2, "hashes": []}))
    assert f"it replayed under version {version()}" in command(f"replay {path}", status=1).stdout
