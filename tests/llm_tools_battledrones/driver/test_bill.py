"""Whatever fails and whenever a command is killed, the provider's bill is within the cap and on record."""

import json
import multiprocessing
import random
import threading

import pytest

from arena_core.records.store import read_record
from llm_tools_battledrones.driver.ledger import LEDGER, CostLedger
from support.model_battles import battledrones_in_child
from support.provider import DROP, HANG, Cut, Failure, Provider, Reply, Rubbish

pytestmark = pytest.mark.slow

INPUT, OUTPUT = 2, 40  # dollars a million tokens
PRICE = f"price={INPUT}/{OUTPUT}"
BATTLE = f"--max-output-tokens 2000 --max-time 0:15 --blue fake,{PRICE} --red fake-responses,{PRICE}"
SERIES = f"--max-output-tokens 2000 --max-time 0:05 --maps riverlands --a fake,{PRICE} --b fake-b,{PRICE}"
LINES = [f"run {BATTLE}", f"series {SERIES} --seeds 2 --parallel 3", f"series {SERIES} --playbook"]
CAPPED_COMMANDS = 4


@pytest.fixture(scope="module")
def processes():
    """Forked from one that has made the imports, so that many can be killed in little time."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(
        ["llm.cli", "llm_tools_battledrones.commands.driver", "uvicorn", "genai_prices"]
    )
    return context


class Mishaps:
    """A script that bills for all but a refusal, at a token for every two bytes."""

    def __init__(self, seed, rate):
        self.seed, self.rate = seed, rate
        self.cost = self.tokens = 0
        self.process = None
        self._lock = threading.Lock()

    def __call__(self, request):
        rng = random.Random(f"{self.seed} {request.number}")
        tool = "observe" if request.fresh and rng.random() < 0.3 else "end_round"
        reply = Reply(
            [(tool, {})] if request.tools else [],
            text="A lesson.",
            input=len(json.dumps(request.body)) // 2,
            output=rng.choice([request.cap, 10, 300]),
        )
        mishap = rng.choice(["refusal", "loss", "zeros", "kill"]) if rng.random() < self.rate else None
        if mishap == "refusal":
            return Failure(rng.choice([401, 429, 500, 503]), client_retries=True)
        with self._lock:
            self.tokens += reply.input + reply.output
            self.cost += (INPUT * reply.input + OUTPUT * reply.output) / 1e6
        if mishap == "kill":
            threading.Timer(rng.choice([0, 0.003, 0.01, 0.03]), self.process.kill).start()
        if mishap == "loss":
            return rng.choice([DROP, HANG, Cut(reply), Cut(reply, torn=True), Rubbish("{}")])
        return Reply(reply.calls, reply.text, input=0, output=0) if mishap == "zeros" else reply


def on_record(folder, with_ledgers):
    """Dollars spent, and dollars possibly spent."""
    spent, possibly = [], []
    for path in folder.glob("*.json"):
        record = read_record(path)
        charges = CostLedger(path.with_suffix(LEDGER)).unrecorded(record) if with_ledgers else []
        spent += [spend for _, _, spend in record.spends] + [c.spend for c in charges if c.spend]
        possibly += [worst for _, _, worst in record.possibly_spent] + [c.worst for c in charges if c.worst]
    return sum(spend.cost or 0 for spend in spent), sum(worst.cost for worst in possibly)


@pytest.mark.parametrize("seed", range(6))
def test_the_bill_is_never_above_the_cap_nor_above_what_is_on_record(processes, tmp_path, seed):
    rng, out, bill = random.Random(seed), tmp_path / "battles", 0

    def command(script, flags):
        line = f"{LINES[seed % len(LINES)]} --out {out}"
        if line.startswith("run") and (begun := list(out.glob("*.json"))):
            line = f"resume {begun[0]}"
        with Provider(script) as provider:
            environment = provider.install(tmp_path / "llm")
            script.process = processes.Process(
                target=battledrones_in_child, args=(f"{line} {flags}".split(), environment)
            )
            script.process.start()
            script.process.join()
        return script.process.exitcode

    for number in range(CAPPED_COMMANDS):
        script = Mishaps(f"{seed} {number}", rate=0.35)
        cost, tokens = rng.choice(
            [(round(rng.uniform(0.1, 1.2), 2), 10**9), (100, rng.randint(25, 200) * 1000)]
        )
        assert command(script, f"--max-cost {cost} --max-tokens {tokens} --request-timeout 1") in (0, 3, -9)
        assert script.cost <= cost and script.tokens <= tokens
        bill += script.cost
        assert bill <= sum(on_record(out, with_ledgers=True)) + 1e-9

    calm = Mishaps(seed, rate=0)
    assert command(calm, "--request-timeout 100") == 0
    spent, possibly = on_record(out, with_ledgers=False)
    assert 0 < spent - 1e-9 <= bill + calm.cost <= spent + possibly + 1e-9
