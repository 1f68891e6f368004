"""The world and the tick that advances it. Integers only; each side lives in its own frame."""
