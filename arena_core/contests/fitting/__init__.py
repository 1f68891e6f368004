"""Fitting and checking what ships in `arena_core/fitted/`."""
