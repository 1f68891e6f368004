"""A staged position with a goal, as a drill's record holds it."""
