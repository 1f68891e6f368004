"""What can be learned from records: the chronicle, stats and ratings."""
