"""Seats that the arena plays itself: commanders, scripts and bots."""
