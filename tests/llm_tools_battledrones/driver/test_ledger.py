from arena_core.battle.new import new_record
from arena_core.records.schema import Spend
from llm_tools_battledrones.driver.ledger import Charge, CostLedger

WORST, SPENT = Spend(input=900, output=100, cost=1), Spend(input=200, output=10, cost=0.25)


def test_a_reply_takes_no_more_disk_than_was_kept_for_it(tmp_path):
    ledger = CostLedger(tmp_path / "ledger")
    first = ledger.add(Charge(round=1, side="red", worst=WORST))
    second = ledger.add(Charge(round=1, side="blue", worst=WORST), room=2000)
    kept = ledger.path.stat().st_size
    ledger.settle(first, Charge(round=1, side="red", spend=SPENT))
    ledger.settle(second, Charge(round=1, side="blue", spend=SPENT, reply="né\n" * 300))
    assert ledger.path.stat().st_size <= kept
    assert list(CostLedger(ledger.path)) == list(ledger)
    assert CostLedger(ledger.path).reply(1, "blue").reply == "né\n" * 300


def test_half_a_line_is_no_request_and_is_written_over(tmp_path):
    (path := tmp_path / "ledger").write_text('{"round": 1, "side": "blue", "wor')
    CostLedger(path).add(charge := Charge(round=2, side="red", worst=WORST))
    assert list(CostLedger(path)) == [charge]


def test_only_what_a_record_lacks_is_unrecorded_though_the_ledger_was_lost_on_the_way(tmp_path):
    record = new_record("seat", "seat")
    record.spends.append((0, "blue", SPENT))
    ledger = CostLedger(tmp_path / "ledger")
    ledger.adopt(record)
    news = [Charge(round=1, side="blue", spend=SPENT), Charge(round=1, side="red", worst=WORST)]
    for charge in news:
        ledger.add(charge)
    assert ledger.unrecorded(record) == news
