"""Battle Drones for llm."""
