"""The rules file and mutators, and the models that validate them."""
