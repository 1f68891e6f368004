"""What one side knows, as data and as text."""
