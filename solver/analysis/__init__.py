"""What is derived from a solution for drawing and explaining it."""
