"""The steps of `arena refit`."""
