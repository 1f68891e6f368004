import csv
import io
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from arena_core.contests.balance.duels import Duel, Niche
from arena_core.contests.balance.measures import Measure
from arena_core.text import clock
from arena_server.cli.terminal.balance import show_duels, show_measures
from arena_server.cli.terminal.formats import CsvConsole, MarkdownConsole
from arena_server.cli.terminal.tables import length
from support.contests import answer, command
from support.results import mirror_pairs, save

AWKWARD = "=a|b *c* <i>_d_ [e](f) `g`"


@pytest.fixture(autouse=True)
def _battles(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save(Path("battles"), mirror_pairs(AWKWARD, "plain", 2, 1))


def rendered(markdown):
    return MarkdownIt("commonmark").enable("table").render(markdown)


@pytest.mark.parametrize("name", ["ratings", "stats"])
def test_a_name_stays_text_in_a_markdown_table(name):
    html = rendered(command(f"{name} battles --markdown").stdout)
    assert "<td>=a|b *c* &lt;i&gt;_d_ [e](f) `g`</td>" in html
    assert '<td style="text-align:right">3-0-1</td>' in html


def test_a_bare_address_is_escaped_so_that_it_becomes_no_link():
    save(Path("linked"), mirror_pairs("https://a.test", "WWW.b.test", 1, 1))
    printed = command("ratings linked --markdown").stdout
    assert (r"https\://a.test" in printed, r"WWW\.b.test" in printed) == (True, True)
    assert "<td>https://a.test</td>" in rendered(printed)


def test_ratings_as_csv_hold_what_the_json_does():
    rows = list(csv.DictReader(io.StringIO(command("ratings battles --csv").stdout)))
    said = answer("ratings battles")
    assert [list(row) for row in rows] == [list(row) for row in said]
    assert [(row["player"], float(row["rating"])) for row in rows] == [
        (f"'{AWKWARD}", said[0]["rating"]),
        ("plain", said[1]["rating"]),
    ]


@pytest.mark.parametrize(
    ("line", "headings"),
    [
        ("maps", "map,size,Uplinks,about"),
        ("series --a scripted --b ai:rush:easy", "map,wins,draws,losses,score,median_seconds"),
        ("tournament scripted ai:rush:easy", "player,points,wins,draws,losses,points v "),
    ],
    ids=["maps", "series", "tournament"],
)
def test_standard_output_holds_only_the_table(line, headings):
    line += "" if line == "maps" else " --maps proving-grounds --max-time 0:05 --parallel 1 --out played"
    printed = command(f"{line} --csv").stdout
    assert printed.startswith(headings)
    assert len({len(row) for row in csv.reader(io.StringIO(printed))}) == 1
    assert rendered(command(f"{line} --markdown").stdout).count("<table>") == 1


def test_the_tables_of_balance_have_whole_names_and_plain_numbers_in_csv(capsys):
    def printed(screen):
        show_measures(screen, [Measure("draws", "share", 0.125, (0.05, 0.25), (0, 0.1), 40)])
        niches = [Niche("stinger", [], ["wasp"]), Niche("wasp", ["stinger"], [])]
        show_duels(screen, [Duel("stinger", "wasp", 0.5, 0, 100)], niches)
        return capsys.readouterr().out

    assert printed(CsvConsole()).split("\n\n")[:2] == [
        "measure,unit,result,low,high,target_low,target_high,battles,met\n"
        "draws,share,0.125,0.05,0.25,0,0.1,40,False",
        "unit,stinger,wasp\nstinger,,50\nwasp,-50,",
    ]
    assert rendered(printed(MarkdownConsole())).count("<table>") == 3


def test_a_battles_length_in_a_table_is_what_its_clock_showed():
    assert length(731.8) == clock(7318) == "12:11"


@pytest.mark.parametrize("flags", ["--csv --json", "--markdown --csv", "--json --markdown"])
def test_two_formats_are_refused(flags):
    assert "only one of" in command(f"stats battles {flags}", status=2).stderr
