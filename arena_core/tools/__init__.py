"""The six tools and the briefing."""
