"""The `arena` commands, one to a module."""
