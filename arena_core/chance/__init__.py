"""How a position stands. It sees through the fog, so no seat is ever shown it."""
