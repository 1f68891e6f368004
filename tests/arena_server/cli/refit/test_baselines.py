import json
from pathlib import Path

import pytest

from arena_core.contests.bench.card import ReportCard
from arena_core.contests.fitting.basis import current_basis
from arena_server.cli.refit import baselines
from support.benches import record_of
from support.contests import command, quitter


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.slow
def test_baselines_are_stored_with_their_labels_and_basis_and_a_given_card_is_checked(monkeypatch):
    monkeypatch.setattr(baselines, "FREE", {quitter(1): "a script that gives up"})
    command(f"bench {quitter(2)} --battles 2 --no-drills --no-review --out given")
    line = "refit baselines --battles 10 --into figures --card given 'another script'"
    command(line)
    stored = json.loads(Path("figures/baselines.json").read_bytes())
    assert stored["basis"] == current_basis()
    cards = [ReportCard.model_validate(card) for card in stored["cards"].values()]
    assert [(card.player, card.baseline, len(card.battles), card.records) for card in cards] == [
        ("scripted:quits-1", "a script that gives up", 10, []),
        ("scripted:quits-2", "another script", 2, []),
    ]
    record_of("given", 1).unlink()
    assert "battle 1 of the edition's plan is missing" in command(line, 2).stderr


@pytest.mark.parametrize("rest", ["habits --card . label", "--check --card . label", "--card . ' '"])
def test_a_card_that_would_not_be_stored_or_labelled_is_refused(rest):
    assert "--card" in command(f"refit {rest} --into figures", 2).stderr
