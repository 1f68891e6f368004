"""A battle in play: its settings, rounds and seats."""
