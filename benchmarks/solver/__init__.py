"""The solver alone, against its peers."""
