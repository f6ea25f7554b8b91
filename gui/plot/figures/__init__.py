"""Paints a project and its solution with no window, for the Export menu and the command line."""
