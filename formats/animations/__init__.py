"""Painted frames as a GIF, or as a web page with a slider."""
