"""The widgets round the open lens."""
