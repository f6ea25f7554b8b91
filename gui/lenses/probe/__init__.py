"""The lens “Probe”."""
