"""Measuring whether a set of rules makes a fair game with no one trick."""
