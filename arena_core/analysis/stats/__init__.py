"""What happened in any number of battles, added up one record at a time."""
