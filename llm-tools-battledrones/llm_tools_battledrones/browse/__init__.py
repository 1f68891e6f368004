"""Battles and their logs in Datasette."""
