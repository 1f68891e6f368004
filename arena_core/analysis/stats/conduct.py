"""How one player played, over all its battles: orders, faults, spending and forces."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Final

from arena_core.analysis.figures import Figures, Mistake, own_entries, own_samples
from arena_core.records.schema import Colour, RecordWithLog
from arena_core.text import TICKS_PER_SECOND, one_line

MINUTE: Final = 60 * TICKS_PER_SECOND
_MOST_MISTAKES: Final = 500  # kinds kept for each player; a babbling model can invent them without end


@dataclass(slots=True)
class Forces:
    """Sums over the battles that lasted until one minute."""

    battles: int = 0
    army: int = 0
    scrap: int = 0
    income: int = 0
    uplinks: int = 0
    units: Counter[str] = field(default_factory=Counter)


class Conduct:
    def __init__(self) -> None:
        self.battles: list[Figures] = []
        self.faults: Counter[str] = Counter()
        self.mistakes: Counter[str] = Counter()  # by the refusal's wording, figures aside
        self.examples: dict[str, Mistake] = {}
        self.longest_round = 0.0
        self.minutes: dict[int, Forces] = defaultdict(Forces)

    def add(self, record: RecordWithLog, colour: Colour, figures: Figures) -> None:
        self.battles.append(figures)
        for entry in own_entries(record, colour):
            self.faults.update(map(one_line, entry.faults))
            self.longest_round = max(self.longest_round, entry.usage.seconds if entry.usage else 0)
            for mistake in filter(None, map(Mistake.of, entry.results)):
                self._note(mistake)
        for sample in own_samples(record):
            if sample.tick and sample.tick % MINUTE == 0:
                standing = sample.blue if colour == "blue" else sample.red
                forces = self.minutes[sample.tick // MINUTE]
                forces.battles += 1
                forces.army += standing.army
                forces.scrap += standing.scrap
                forces.income += standing.income
                forces.uplinks += standing.uplinks
                forces.units.update(standing.units)

    def _note(self, mistake: Mistake) -> None:
        wording = mistake.wording
        if wording in self.mistakes or len(self.mistakes) < _MOST_MISTAKES:
            self.mistakes[wording] += 1
            self.examples[wording] = min(mistake, self.examples.get(wording, mistake))
