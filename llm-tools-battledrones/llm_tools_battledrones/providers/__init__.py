"""All that differs between llm's provider plugins."""
