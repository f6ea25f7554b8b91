"""The two exceptions that are part of normal use."""


class InputError(ValueError):
    """Input that cannot be used. The message names the cause, and is shown to the user as it is."""


class CancelledError(Exception):
    """Raised by a checkpoint, to stop work that is no longer wanted."""
