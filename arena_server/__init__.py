"""The seat server, the viewer and the `arena` command."""
