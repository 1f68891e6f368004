"""What drills are made of, and how one is dealt."""
