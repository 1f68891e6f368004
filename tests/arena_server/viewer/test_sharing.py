"""`export` and `site`, and the reasoning that they leave out."""

import base64
import gzip
import re

import pytest
from playwright.sync_api import expect

from support.model_battles import finish, start
from support.provider import Provider, Reply
from support.serving import plain_environment
from support.watching import MARKUP, TOKEN, arena, reach, saved, show, skirmish

THOUGHT = f"They will come by the bridge. {MARKUP}"


def contents(page):
    """An exported page, and the film that is packed in it."""
    text = page.read_text(encoding="utf-8")
    packed = re.search(r'id="film"[^>]*>([^<]+)', text)[1]
    return text + gzip.decompress(base64.b64decode(packed)).decode()


@pytest.fixture(scope="module")
def thoughtful(tmp_path_factory):
    """A record and log database made by `llm battledrones run`, with a fake provider that reasons."""
    folder = tmp_path_factory.mktemp("thoughtful")

    def reply(request):
        calls = [("end_round", {"notes": "Hold."})]
        return Reply(calls, reasoning=f"Round {request.round}. {THOUGHT}", input=2000, output=100)

    with Provider(reply) as provider:
        environment = plain_environment(**provider.install(folder / "llm"))
        flags = ["--blue", "scripted", "--red", "claude-sonnet-5", "--max-time", "0:10", "--out", folder]
        played = finish(start("run", *flags, env=environment))
    assert played.status == 0, played.said
    return played.path


def test_an_export_plays_from_disk_and_keeps_markup_as_text(page, record, tmp_path, mode):
    out = tmp_path / "shared" / "a battle.html"
    assert arena("export", record, "-o", out).exit_code == 0
    assert TOKEN not in contents(out)
    show(page, f"{out.as_uri()}?{mode}#r3")
    reach(page, 100)
    assert page.evaluate("viewer.scene.flatBecause") == (None if mode == "3d" else "asked")
    expect(page).to_have_title(f"Ada vs {MARKUP} | Battle Drones")
    expect(page.locator(".mind.blue .turn").first).to_contain_text(f"blue plan 3 {MARKUP}")
    page.keyboard.press("Space")
    page.wait_for_function("() => viewer.playhead.tick > 100")


def test_an_export_holds_no_source_and_no_flags(record, tmp_path):
    private = skirmish()
    private.seats["blue"].source, private.driver = "my secret bot", {"prices": "/home/ada/secret.toml"}
    arena("export", saved(private, record), "-o", tmp_path / "out.html")
    assert not re.search("secret bot|secret.toml", contents(tmp_path / "out.html"))


def test_an_export_holds_no_token_that_was_cut_short(record, tmp_path):
    careless = skirmish()
    entry = next(entry for entry in careless.log if entry.round == 1)
    # The panel's line for an order is cut, here one digit before the token's end.
    entry.orders[0] = {"produce": TOKEN.rjust(61, "/")}
    entry.notes = f"{TOKEN.upper()} or just {TOKEN[5:]}"
    careless.radio.append((0, "blue", TOKEN[5:-2]))
    arena("export", saved(careless, record), "-o", tmp_path / "out.html")
    assert TOKEN[5:15] not in contents(tmp_path / "out.html").lower()


def test_the_viewer_shows_reasoning_and_cost_from_beside_the_record(page, thoughtful, url_of):
    show(page, f"{url_of(thoughtful)}?2d#r2")
    expect(page.locator(".mind.red .reasoning p")).to_have_text([f"Round {n}. {THOUGHT}" for n in (2, 0)])
    expect(page.locator(".mind.red .spending")).to_have_text(re.compile(r"6\.3K tokens · \$0\.0\d+"))
    expect(page.locator(".mind.blue .reasoning")).to_have_count(0)


def test_an_export_has_reasoning_only_when_asked(page, thoughtful, tmp_path):
    arena("export", thoughtful, "-o", tmp_path / "plain.html")
    assert "by the bridge" not in contents(tmp_path / "plain.html")
    arena("export", thoughtful, "-o", tmp_path / "full.html", "--reasoning")
    show(page, f"{(tmp_path / 'full.html').as_uri()}?2d#r1")
    expect(page.locator(".mind.red .reasoning p").first).to_have_text(f"Round 1. {THOUGHT}")


def test_a_site_has_ratings_and_battles_that_play_from_disk(page, record, tmp_path):
    won = skirmish()
    won.end.winner, won.seed = "blue", 2
    saved(won, record.with_name("Skirmish!.json"))
    record.with_name("junk.json").write_text("[]")
    done = arena("site", record.parent, "-o", tmp_path / "site")
    assert done.exit_code == 0 and "junk.json" in done.stderr and "2 battles" in done.stdout

    page.goto((tmp_path / "site" / "index.html").as_uri())
    expect(page.locator("tbody th")).to_have_text(["seat:Ada", f"seat:{MARKUP}"])
    expect(page.locator("tbody tr").first).to_contain_text("1-1-0")
    expect(page.locator(".scatter")).to_have_count(0)  # Nobody has a price.
    assert page.locator("img").count() == 0
    page.set_viewport_size({"width": 360, "height": 640})
    assert page.locator(".scroll").first.evaluate("(table) => table.scrollWidth <= table.clientWidth")
    expect(page.locator("tbody tr").first.get_by_text("1-1-0")).to_be_visible()
    page.set_viewport_size({"width": 1000, "height": 560})
    addresses = page.locator(".battle").evaluate_all("(cards) => cards.map((card) => card.href)")
    assert len(set(addresses)) == 2
    show(page, f"{addresses[0]}?2d#r2")
    reach(page, 50)
    page.get_by_title("All battles").click()
    expect(page.locator(".battle")).to_have_count(2)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("export RECORD -o RECORD", "ends in .html"),
        ("export nowhere.json", "nowhere.json"),
        ("watch nowhere.json", "nowhere.json"),
        ("site RECORD -o RECORD", "is a file"),
    ],
)
def test_bad_input_gets_a_sentence_and_harms_nothing(record, tmp_path, monkeypatch, arguments, words):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", "")
    before = record.read_bytes()
    done = arena(*(record if word == "RECORD" else word for word in arguments.split()))
    assert (done.exit_code, done.stderr.count("\n")) == (2, 1) and words in done.stderr
    assert record.read_bytes() == before and list(tmp_path.iterdir()) == [record.parent]
