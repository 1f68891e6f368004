"""Rounds, waits, the record and its replay."""
