"""The lenses “Worked solution” and “Practice”."""
