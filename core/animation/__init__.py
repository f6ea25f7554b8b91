"""Animations with no Qt and no files: their limits, their words and their view."""
