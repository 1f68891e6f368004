"""Series and tournaments: which battles to play, and playing those that are not yet on disk."""
