"""What happened in any number of battles, added up one record at a time."""

from arena_core.analysis.stats.tables import Row, Stats

__all__ = ["Row", "Stats"]
