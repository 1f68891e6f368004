"""Holds the code to the versions that `arena_core/editions.py` declares."""

import json

import pytest

from arena_core.editions import EDITION, RELEASED, SIM_REVISION
from arena_core.records.versions import editions
from arena_core.rules.load import load_rules
from support import pins
from support.phrases import SPEAKERS, phrases
from support.transcripts import SCENES


def test_the_pins_are_those_of_the_declared_edition():
    assert pins.pinned_edition() == pins.current_edition(), pins.advice("EDITION")
    assert RELEASED.get(EDITION) in (None, editions()[EDITION]), pins.advice("EDITION")
    assert load_rules().revision == SIM_REVISION


@pytest.mark.parametrize("battle", pins.BATTLES)
def test_the_sim_behaves_as_pinned(battle):
    change = pins.sim_change(battle)
    assert not change, change


@pytest.mark.parametrize("battle", pins.BATTLES)
def test_the_commanders_play_as_pinned(battle):
    change = pins.commander_change(battle)
    assert not change, change


@pytest.mark.parametrize("scene", SCENES)
def test_a_player_reads_what_is_pinned(scene):
    change = pins.prompt_change(scene)
    assert not change, change


def test_the_transcripts_show_every_phrase_that_a_player_can_read():
    shown = "".join(map(pins.stored_transcript, SCENES)).lower()
    spoken = [phrase.lower() for phrase in phrases(*SPEAKERS)]
    missing = [phrase for phrase in spoken if phrase not in shown and json.dumps(phrase)[1:-1] not in shown]
    assert len(spoken) > 300
    assert not missing, (
        f"Show these in a scene of tests/support/transcripts.py. {pins.advice('PROMPT_VERSION')}"
    )
