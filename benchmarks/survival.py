"""Show that neither a failing provider nor `kill -9` changes a battle. Exits 1 if one does.

The same battle between two fake models is played three times: undisturbed, with a third of the requests
failing, and killed and resumed at twenty random moments. A number after the command seeds the mishaps.
"""

import os
import random
import sys
import tempfile
import threading
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.model_battles import finish, start
from support.provider import DROP, HANG, Cut, Failure, Provider, Reply, end_round, rush

KILLS = 20
BATTLE = ["run", "--blue=fake,context=last:2", "--red=fake-responses", "--seed=1", "--max-time=5:00"]


def player(request):
    """Blue's orders turn on the round before, so that a history lost in a kill would change the battle."""
    if request.model != "fake":
        idle = request.round % 5 == 2
        return Reply([("wait", {"rounds": 2})]) if idle else end_round({"produce": "stinger"})
    if not request.fresh:
        return end_round(notes=f"I was shown {len(request.said)} messages.")
    return Reply([("orders", {"orders": rush(request).calls[0][1]["orders"]})])


def failing(provider, folder, rng):
    failed = []

    def script(request):
        reply = player(request)
        if rng.random() > 1 / 3:
            return reply
        errors = [Failure(status, client_retries=rng.random() < 0.5) for status in (500, 503, 529)]
        failed.append(
            rng.choice([*errors, Failure(429, retry_after=0.1), DROP, HANG, Cut(reply), Cut(reply, True)])
        )
        return failed[-1]

    provider.script, provider.count = script, 0
    battle = finish(start(*BATTLE, "--request-timeout", 2, "--out", folder), timeout=None)
    return battle, f"{len(failed)} of {provider.count} requests failed"


def killed(provider, folder, rng):
    asked = threading.Semaphore(0)
    provider.script, provider.count = lambda request: asked.release() or player(request), 0
    command = [*BATTLE, "--out", folder]
    for _ in range(KILLS):
        with start(*command) as process:
            for _ in range(rng.randint(2, 8)):
                if not asked.acquire(timeout=120):
                    process.kill()
                    sys.exit(f"The battle stopped by itself:\n{process.stderr.read()}")
            time.sleep(rng.uniform(0, 0.2))
            process.kill()
        while asked.acquire(blocking=False):
            pass
        command = ["resume", *folder.glob("*.json")]
    battle = finish(start(*command), timeout=None)
    responses = sum(usage["responses"] for usage in battle.record["usage"].values())
    [(logged,)], unknown = battle.query("select count(*) from thinking"), len(battle.record["possibly_spent"])
    # A kill can come after a response is counted and before it is logged, but never the other way round.
    if not logged <= responses <= provider.count <= responses + unknown:
        sys.exit("The record, the log and the provider disagree on what was spent.")
    counts = f"{responses} are counted as spent and {unknown} as possibly spent"
    return battle, f"killed {KILLS} times; of {provider.count} requests, {counts}"


def main(seed):
    with tempfile.TemporaryDirectory() as folder, Provider(player, keep_requests=False) as provider:
        os.environ.update(provider.install(Path(folder, "llm")), LLM_LOAD_PLUGINS="llm-tools-battledrones")
        steady = finish(start(*BATTLE, "--out", folder), timeout=None)
        print(f"Undisturbed: {steady.record['end']}, {provider.count} requests")
        for mishap in (failing, killed):
            battle, how = mishap(provider, Path(folder, mishap.__name__), random.Random(seed))
            if battle.status != 0 or battle.story() != steady.story():
                sys.exit(f"The battle changed ({how}):\n{battle.said}")
            print(f"The same hashes, orders and notes: {how}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1)
