"""The cards that ship with an edition, which `arena refit baselines` writes."""

from typing import Any

from arena_core.contests.bench.card import ReportCard
from arena_core.fitted import FOLDER, fitted


def baselines() -> list[ReportCard]:
    """There are none until they have been played under the edition's rules."""
    if not (FOLDER / "baselines.json").exists():
        return []
    return [ReportCard.model_validate(card) for card in fitted("baselines")["cards"].values()]


def as_baseline(card: ReportCard, label: str) -> dict[str, Any]:
    """What is stored of a card. `label` says what the player is. The records do not ship."""
    battles = [battle.model_copy(update={"record": None}) for battle in card.battles]
    stored = card.model_copy(update={"baseline": label, "battles": battles, "records": []})
    return stored.model_dump(mode="json")
