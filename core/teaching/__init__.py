"""Worked solutions, exercises and lessons, with no Qt and no files."""
