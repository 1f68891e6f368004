"""The built-in commander: personalities are data, and each behaviour is a module."""

from arena_core.players.commander.commander import Commander
from arena_core.players.commander.personalities import DIFFICULTIES, PERSONALITIES

__all__ = ["DIFFICULTIES", "PERSONALITIES", "Commander"]
