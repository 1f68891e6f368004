"""The rules file, mutators and maps, and the models that validate them."""
