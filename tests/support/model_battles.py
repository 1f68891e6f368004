"""Running `llm battledrones` against the fake provider, and reading what it wrote."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from click.testing import CliRunner


@dataclass
class Played:
    status: int
    said: str  # on standard error
    path: Path | None

    @cached_property
    def record(self):
        return json.loads(self.path.read_bytes())

    def entries(self, side="blue"):
        return [entry for entry in self.record["log"] if entry["side"] == side]

    def query(self, sql):
        with closing(sqlite3.connect(self.path.with_suffix(".logs.db"))) as db:
            return db.execute(sql).fetchall()

    def tool_calls(self):
        return [json.loads(line) for line in self.path.with_suffix(".tools.jsonl").read_text().splitlines()]

    def story(self):
        """All of a battle that faults, pauses and kills must leave as it would have been."""
        log = [
            {name: value for name, value in entry.items() if name != "usage"} for entry in self.record["log"]
        ]
        log.sort(key=lambda entry: (entry["round"], entry["side"]))
        return log, *(self.record[name] for name in ("hashes", "turns", "radio", "end"))


def played(status, stdout, stderr):
    outcome = Played(status, stderr, Path(json.loads(stdout)["record"]) if stdout else None)
    if outcome.path:
        outcome.record  # noqa: B018 - Read now, since a later command may change the file.
    return outcome


def battledrones(*arguments):
    """Run a command in this process."""
    from llm.cli import cli

    done = CliRunner().invoke(cli, ["battledrones", *map(str, arguments), "--json"], catch_exceptions=False)
    return played(done.exit_code, done.stdout, done.stderr)


def battledrones_in_child(arguments, environment):
    """The target of a forked process, which exits with the command's status."""
    from llm.cli import cli

    os.environ.update(environment)
    cli(["battledrones", *arguments])


def start(*arguments, **popen):
    """Start a command in a process of its own."""
    command = [sys.executable, "-m", "llm", "battledrones", *map(str, arguments), "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen(command, **pipes, **popen)


def finish(process, timeout=300):
    stdout, stderr = process.communicate(timeout=timeout)
    return played(process.returncode, stdout, stderr)
