"""The lens “Your line”."""
