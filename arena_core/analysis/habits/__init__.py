"""How a side tends to play. It is all worked out from that side's own views, so it may be told to it."""

from arena_core.analysis.habits.figures import Habits, habits_of
from arena_core.analysis.habits.words import habit_rows, usual_habits

__all__ = ["Habits", "habit_rows", "habits_of", "usual_habits"]
