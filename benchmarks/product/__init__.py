"""The window and the command line, as users meet them."""
