"""Typed arithmetic, for feature maps and numbers. The text is parsed, and never run as Python."""
