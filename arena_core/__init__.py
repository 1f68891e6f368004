"""The game and its battles: no HTTP, no llm, no terminal."""
