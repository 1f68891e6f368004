import pytest

from arena_core.analysis.prices import Prices, load_prices
from arena_core.errors import BadInput
from arena_core.records.schema import Spend

SPEND = Spend(input=1_000_000, cached=500_000, cache_write=100_000, output=10_000)


def prices_in(tmp_path, text):
    path = tmp_path / "prices.toml"
    path.write_bytes(text.encode())
    return load_prices(path)


def test_a_listed_model_is_found_with_or_without_its_plugin():
    spend = Spend(input=100_000, cached=50_000, cache_write=10_000, output=1000)
    for model in ("claude-sonnet-4-5", "anthropic/claude-sonnet-4-5"):
        assert Prices().cost(model, spend) == pytest.approx(0.12 + 0.015 + 0.0375 + 0.015)


def test_an_unknown_price_is_none():
    assert Prices().cost("my-model", SPEND) is None
    assert Prices().cost("my-plugin/gpt-4o", SPEND) is None


def test_a_file_supplies_and_overrides_prices(tmp_path):
    prices = prices_in(
        tmp_path,
        '\ufeff["My-1.5"]\r\nInput = 2\r\noutput = 100\r\n\r\n'
        "[claude-sonnet-4-5]\r\ninput = 1\r\noutput = 0\r\ncached = 0.1\r\ncache_write = 2\r\n",
    )
    assert prices.cost("my-1.5", SPEND) == 3
    assert prices.cost("anthropic/claude-sonnet-4-5", SPEND) == pytest.approx(0.4 + 0.05 + 0.2)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[gpt-5.4]\ninput = 1\noutput = 2", "in quotes"),
        ("input = 1", "in quotes"),
        ("[a]\ninput = 1", "output: Field required"),
        ("[a]\ninput = -1\noutput = 1", "input"),
        ("[a]\ninput = nan\noutput = 1", "input"),
        ("[a]\ninput = 1\noutput = 1\ncahced = 1", "cahced"),
        ('{"a": {}}', "not TOML"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, text, cause):
    with pytest.raises(BadInput, match=cause):
        prices_in(tmp_path, text)
