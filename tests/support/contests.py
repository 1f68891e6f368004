"""Running the commands that play or read many battles, in this process."""

import json
import shlex
from pathlib import Path

from click.testing import CliRunner

from arena_server.cli import main


def command(line, status=0, group=main, columns=120):
    done = CliRunner().invoke(group, shlex.split(line), catch_exceptions=False, env={"COLUMNS": str(columns)})
    assert done.exit_code == status, done.output
    return done


def answer(line, status=0, group=main):
    return json.loads(command(f"{line} --json", status, group).stdout)


def records_in(folder):
    return [json.loads(path.read_bytes()) for path in sorted(Path(folder).glob("*.json"))]


def quitter(round):
    """A seat that resigns in this round, and so loses to any that resigns later."""
    Path(f"quits-{round}.json").write_text(json.dumps({str(round): [{"resign": True}]}))
    return f"scripted:quits-{round}.json"
