"""What `tests/versions/` stores of the current edition, and how the code has moved from it."""

import difflib
import gzip
import json
from pathlib import Path

from arena_core.battle.engine import Engine
from arena_core.battle.new import new_record
from arena_core.battle.settings import Settings
from arena_core.editions import EDITION, RELEASED
from arena_core.records.replay import check
from arena_core.records.store import parse_record
from arena_core.records.versions import editions
from support.transcripts import SCENES, transcript

FOLDER = Path(__file__).parents[1] / "versions"
# Every personality and difficulty, on land, over water and with no HQ.
BATTLES = {
    "riverlands": ("ai:balanced:normal", "ai:ironclad:normal", {}),
    "archipelago": ("ai:skyforce:hard", "ai:swarm:normal", {"map": "archipelago"}),
    "random": ("ai:boom:hard", "ai:rush:hard", {"map": "random", "seed": 5}),
    "armada": ("ai:swarm:easy", "ai:balanced:easy", {"map": "ashlands", "mutators": ("armada",)}),
}


def advice(version):
    return (
        f"If that is meant, raise {version} in arena_core/editions.py, unless it has been raised since the "
        "last release. Then run `uv run python tests/pin.py`."
    )


def pinned_edition():
    return json.loads((FOLDER / "edition.json").read_bytes())


def current_edition():
    return {"edition": EDITION, **editions()[EDITION]._asdict()}


def read(name):
    return parse_record(gzip.decompress((FOLDER / f"{name}.json.gz").read_bytes()), name)


def write(name, record):
    """With no date or commit, so that pinning again changes only what has moved."""
    undated = record.model_copy(update={"id": Path(name).name, "created": "", "commit": None})
    path = FOLDER / f"{name}.json.gz"
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(gzip.compress(undated.model_dump_json().encode(), mtime=0))


def sim_change(battle):
    divergence = check(read(f"battles/{battle}"))
    return divergence and f"The sim has changed: {battle} {divergence.message}. {advice('SIM_REVISION')}"


def commander_change(battle):
    """The battle is played again under its own rules, so that tuning a figure is no change of commander."""
    old = read(f"battles/{battle}")
    blank = {"tick": 0, "end": None, "openers": {}}
    new = old.model_copy(update=blank | {key: [] for key in ("turns", "hashes", "radio", "log", "timeline")})
    Engine(new).play_out()
    if (new.turns, new.hashes) != (old.turns, old.hashes):
        return sim_change(battle) or f"A commander plays {battle} differently. {advice('COMMANDER_VERSION')}"
    return None


def stored_transcript(scene):
    return (FOLDER / "transcripts" / f"{scene}.txt").read_text(encoding="utf-8")


def prompt_change(scene):
    old, new = stored_transcript(scene), transcript(scene, read(f"starts/{scene}"))
    if old == new:
        return None
    lines = list(difflib.unified_diff(old.splitlines(), new.splitlines(), n=0, lineterm=""))[2:12]
    differs = f"A player reads something different in {scene}. {advice('PROMPT_VERSION')}"
    return next(filter(None, map(sim_change, BATTLES)), "\n".join([differs, *lines]))


def objections():
    """The changes that may not be pinned, since their version is still one that was released."""
    now = editions()[EDITION]
    if RELEASED.get(EDITION, now) != now:
        yield f"Edition {EDITION} was released with other rules or versions. {advice('EDITION')}"
    for version, change, folder in (
        ("sim", sim_change, "battles"),
        ("commander", commander_change, "battles"),
        ("prompt", prompt_change, "starts"),
    ):
        if getattr(now, version) in [getattr(edition, version) for edition in RELEASED.values()]:
            stored = [path.name.removesuffix(".json.gz") for path in FOLDER.glob(f"{folder}/*")]
            yield from filter(None, map(change, stored))


def pin():
    for path in FOLDER.glob("[!_]*/*"):
        path.unlink()
    for name, (blue, red, settings) in BATTLES.items():
        engine = Engine(new_record(blue, red, Settings(max_seconds=600, **settings)))
        engine.play_out()
        write(f"battles/{name}", engine.record)
    (FOLDER / "transcripts").mkdir(exist_ok=True)
    for name, (start, _) in SCENES.items():
        write(f"starts/{name}", start())
        text = transcript(name, read(f"starts/{name}"))
        (FOLDER / "transcripts" / f"{name}.txt").write_text(text, encoding="utf-8", newline="\n")
    (FOLDER / "edition.json").write_text(json.dumps(current_edition(), indent=2) + "\n", newline="\n")
