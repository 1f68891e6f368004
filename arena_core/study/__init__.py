"""What can be learned from records, and plans for making more."""
