"""A model writes a bot, reads how it fared in practice, and revises it."""
