"""Plays model seats: asks each model, carries out its calls, and keeps the logs and the accounts."""
