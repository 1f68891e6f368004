"""Maps: the built-in ones, files of a user's own, and random ones."""
