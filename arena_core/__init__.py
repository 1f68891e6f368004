"""The game and the match: no HTTP, no llm, no terminal."""
