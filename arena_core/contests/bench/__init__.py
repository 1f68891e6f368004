"""The bench: one player against the commanders, for its par and its report card."""
