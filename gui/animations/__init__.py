"""Animations: what each one shows, and the painting of its frames as figures."""
