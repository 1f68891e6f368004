"""What a player wrote, turned into commands or a reason."""
