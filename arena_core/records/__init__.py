"""The record of a battle: its schema, its file, its replay and its summary."""
