"""What one side knows."""
